// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

class QWidget;

namespace corehours {

void showAboutDialog(QWidget* parent);

} // namespace corehours
