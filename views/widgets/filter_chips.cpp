// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/filter_chips.h"

#include "model/presentation/tables/plain_tool_tip.h"
#include "model/query/value_format.h"
#include "views/widgets/controls.h"
#include "views/widgets/flow_layout.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"

#include <QPushButton>

namespace corehours {

FilterChips::FilterChips(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Active filters"));
    new FlowLayout(this);
}

void FilterChips::displayView(const ViewState& view, TimeRange defaultRange)
{
    // Use deleteLater(), because the chip that requested this view is still in its click handler.
    while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    if (view.range != defaultRange) {
        ViewState viewAfterRemoval = view;
        viewAfterRemoval.range = defaultRange;
        addChip(view.range.isUnbounded() ? tr("All dates") : formatRange(view.range, view.zone), viewAfterRemoval);
    }
    for (const Filter& filter : view.filters) {
        ViewState viewAfterRemoval = view;
        std::erase(viewAfterRemoval.filters, filter);
        addChip(describeFilter(filter), viewAfterRemoval);
    }
    for (const Brush& brush : view.brushes) {
        ViewState viewAfterRemoval = view;
        std::erase(viewAfterRemoval.brushes, brush);
        addChip(describeBrush(brush, view.zone), viewAfterRemoval);
    }
    setVisible(layout()->count() > 0);

    QPushButton* clearButton = makeFlatButton(tr("Clear all"), "link");
    layout()->addWidget(clearButton);
    clearButton->show();
    connect(clearButton, &QPushButton::clicked, this, &FilterChips::clearRequested);
}

void FilterChips::addChip(const QString& text, const ViewState& viewAfterRemoval)
{
    QPushButton* chip = makeFlatButton(fontMetrics().elidedText(text, Qt::ElideRight, 70 * gridStep), "chip");
    chip->setIcon(loadThemedIcon("close"));
    chip->setIconSize({14, 14});
    chip->setAccessibleName(tr("Remove %1").arg(text));
    chip->setToolTip(makePlainToolTip(chip->accessibleName()));
    layout()->addWidget(chip);
    // Show the chip immediately, so that sizeHint() includes it.
    chip->show();
    connect(chip, &QPushButton::clicked, this, [this, viewAfterRemoval] { emit viewRequested(viewAfterRemoval); });
}

} // namespace corehours
