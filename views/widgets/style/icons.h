// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/render/theme.h"

#include <QIcon>

namespace corehours {

/// Returns resources/icons/`name`.svg, drawn in the `color` member of the theme that is current at paint time.
QIcon loadThemedIcon(const QString& name, QColor Theme::* color = &Theme::mutedText);

QIcon loadApplicationIcon();

} // namespace corehours
