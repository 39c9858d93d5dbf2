// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/column_fitter.h"

#include "views/widgets/style/grid_step.h"

#include <QEvent>
#include <QHeaderView>

namespace corehours {

ColumnFitter::ColumnFitter(QAbstractItemView& view, QHeaderView& header)
    : QObject(&view), m_view(view), m_header(header)
{
    view.viewport()->installEventFilter(this);
}

int ColumnFitter::measureCellWidth(const QModelIndexList& rows, int column) const
{
    // Text layout is slow, so the widest cell is selected by the sum of its character advances.
    const QFontMetricsF metrics(m_view.font());
    QModelIndex widestCell;
    qreal maxWidth = -1;
    for (const QModelIndex& row : rows) {
        const QModelIndex cell = row.siblingAtColumn(column);
        const QString text = cell.data().toString();
        qreal width = 0;
        for (const QChar character : text)
            width += metrics.horizontalAdvance(character);
        if (width > maxWidth)
            std::tie(maxWidth, widestCell) = std::pair(width, cell);
    }
    return widestCell.isValid() ? m_view.sizeHintForIndex(widestCell).width() : 0;
}

/// QHeaderView's size hint reserves width for a sort indicator beside the title, but the style draws it above the
/// title.
int ColumnFitter::measureHeaderWidth(int column) const
{
    QFont font = m_header.font();
    font.setWeight(QFont::DemiBold);
    const QString title = m_header.model()->headerData(column, Qt::Horizontal).toString();
    return QFontMetrics(font).size(0, title).width() + 5 * gridStep / 2;
}

void ColumnFitter::fitColumns(const std::vector<int>& cellWidths, bool allowShrink)
{
    recordUserResizedWidths();
    m_widths.resize(cellWidths.size());
    for (std::size_t column = 0; column < m_widths.size(); ++column) {
        int& requiredWidth = m_widths[column].required;
        requiredWidth = std::max(
            {cellWidths[column] + gridStep / 2, measureHeaderWidth(int(column)), allowShrink ? 0 : requiredWidth});
    }
    distributeWidth();
}

bool ColumnFitter::eventFilter(QObject*, QEvent* event)
{
    // Skip while the user resizes a column, which may show a scroll bar and so resize the viewport.
    if (event->type() == QEvent::Resize && !m_header.underMouse()) {
        recordUserResizedWidths();
        distributeWidth();
    }
    return false;
}

void ColumnFitter::recordUserResizedWidths()
{
    const int resizableColumnCount =
        std::min(int(m_widths.size()), m_header.count() - (m_header.stretchLastSection() ? 1 : 0));
    for (int column = 0; column < resizableColumnCount; ++column) {
        if (const int size = m_header.sectionSize(column); size != m_widths[column].assigned)
            m_widths[column] = {size, size};
    }
}

void ColumnFitter::distributeWidth()
{
    const int columnCount = std::min(int(m_widths.size()), m_header.count());
    int remainingWidth = m_view.viewport()->width();
    int fittingColumnCount = 0;
    for (; fittingColumnCount < columnCount && m_widths[fittingColumnCount].required <= remainingWidth;
         ++fittingColumnCount)
        remainingWidth -= m_widths[fittingColumnCount].required;
    for (int column = 0; column < columnCount; ++column) {
        const int extraWidth = fittingColumnCount < columnCount && column < fittingColumnCount
                                   ? remainingWidth / (fittingColumnCount - column)
                                   : 0;
        remainingWidth -= extraWidth;
        m_header.resizeSection(column, m_widths[column].assigned = m_widths[column].required + extraWidth);
    }
}

} // namespace corehours
