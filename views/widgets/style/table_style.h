// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

class QTableView;

namespace corehours {

/// Sets fixed row heights and row selection, and hides the grid and the row numbers.
void applyTableStyle(QTableView& table);

} // namespace corehours
