// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"

#include <QWidget>

class QPushButton;

namespace corehours {

/// One chip for each filter, brush and non-default range of the view; a click removes it. Hidden while there are none.
class FilterChips : public QWidget {
    Q_OBJECT

public:
    explicit FilterChips(QWidget* parent = nullptr);

    /// No chip is shown for a range that equals `defaultRange`.
    void displayView(const ViewState& view, TimeRange defaultRange);

signals:
    void viewRequested(const corehours::ViewState& view);
    void clearRequested();

private:
    void addChip(const QString& text, const ViewState& viewAfterRemoval);
};

} // namespace corehours
