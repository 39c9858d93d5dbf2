// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

class QBoxLayout;
class QVBoxLayout;
class QWidget;

namespace corehours {

/// Returns a vertical layout for `parent`. `margin` and `spacing` are in grid steps.
QVBoxLayout* makeColumnLayout(QWidget* parent, int margin, int spacing);

/// Fills `parent` with a vertical scroll area, and returns its layout, which is spaced for panels.
QVBoxLayout* makeScrollableColumnLayout(QWidget& parent);

/// Moves `widget` to `index` in `row` if `isInRow`, otherwise to index 1 of its parent's vertical layout.
void moveToRowOrBelow(QWidget& widget, bool isInRow, QBoxLayout& row, int index);

} // namespace corehours
