// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

class QWidget;

namespace corehours {

/// Sets the `role` property, by which the style sheet selects `widget`.
void setStyleRole(QWidget& widget, const char* role);

} // namespace corehours
