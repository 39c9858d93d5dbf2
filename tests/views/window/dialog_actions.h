// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/views/window/window_driver.h"

#include <QMessageBox>

namespace corehours::test {

/// Triggers the enabled action with `actionText` in any of the window's menus.
void triggerMenuAction(WindowDriver& driver, const QString& actionText);

/// Accepts the open file dialog with `path`.
void chooseFile(WindowDriver& driver, const QString& path);

void clickMessageBoxButton(WindowDriver& driver, QMessageBox::StandardButton button);
void pinCard(WindowDriver& driver, const QString& chartId);

} // namespace corehours::test
