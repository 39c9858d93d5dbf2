// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/style/table_style.h"

#include "views/widgets/style/grid_step.h"

#include <QHeaderView>
#include <QTableView>

namespace corehours {

void applyTableStyle(QTableView& table)
{
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.setAlternatingRowColors(true);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.verticalHeader()->hide();
    table.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 3 * gridStep / 2);
    table.horizontalHeader()->setHighlightSections(false);
}

} // namespace corehours
