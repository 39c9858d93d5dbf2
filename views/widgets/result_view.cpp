// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/result_view.h"

#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/table_style.h"
#include "views/widgets/table_actions.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

#include <numeric>

namespace corehours {

ResultView::ResultView(const QString& accessibleName, QWidget* parent) : QTableView(parent)
{
    setAccessibleName(accessibleName);
    setModel(&m_model);
    applyTableStyle(*this);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setResizeContentsPrecision(50);
    setSortingEnabled(true);
    connect(&m_model, &ResultModel::modelReset, this, &ResultView::updateRowHeights);
}

void ResultView::fitHeightToRows(int maxRowCount)
{
    m_maxVisibleRowCount = maxRowCount;
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setVerticalScrollMode(ScrollPerPixel);
    horizontalHeader()->setStretchLastSection(true);
}

void ResultView::setTable(ResultTable table, const QTimeZone& zone)
{
    m_zone = zone;
    m_model.setTable(std::move(table), zone);
    ensurePolished();
    m_preferredWidths.resize(std::max(0, m_model.columnCount() - (horizontalHeader()->stretchLastSection() ? 1 : 0)));
    for (int column = 0; column < m_preferredWidths.size(); ++column) {
        const int preferredWidth = std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column));
        setColumnWidth(column, m_preferredWidths[column] = std::min(preferredWidth + gridStep, 48 * gridStep));
    }
    updateRowHeights();
}

QSize ResultView::sizeHint() const
{
    if (m_maxVisibleRowCount == 0)
        return QTableView::sizeHint();
    int height = 2 * frameWidth() + horizontalHeader()->sizeHint().height();
    for (int row = 0; row < std::min(m_maxVisibleRowCount, m_model.rowCount()); ++row)
        height += rowHeight(row);
    if (horizontalScrollBar()->maximum() > 0)
        height += horizontalScrollBar()->sizeHint().height();
    return {40 * gridStep, height};
}

void ResultView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copyTable(this, TableSource::fromTable(m_model.table(), m_zone));
    else
        QTableView::keyPressEvent(event);
}

void ResultView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        updateRowHeights();
}

/// Shrinks the widest of the other columns, so that the last one gets `minWidth`.
void ResultView::reserveLastColumnWidth()
{
    constexpr int minWidth = 20 * gridStep;
    const auto widestColumn = std::ranges::max_element(m_preferredWidths);
    if (widestColumn == m_preferredWidths.end() || *widestColumn <= minWidth)
        return;
    const int spareWidth =
        viewport()->width() - minWidth - std::reduce(m_preferredWidths.begin(), m_preferredWidths.end());
    setColumnWidth(int(widestColumn - m_preferredWidths.begin()),
                   std::clamp(*widestColumn + spareWidth, minWidth, *widestColumn));
}

void ResultView::updateRowHeights()
{
    constexpr int maxWrappedRowCount = 100;
    if (m_maxVisibleRowCount == 0)
        return;
    reserveLastColumnWidth();
    for (int row = 0; row < std::min(maxWrappedRowCount, m_model.rowCount()); ++row)
        setRowHeight(row, std::max(verticalHeader()->defaultSectionSize(), sizeHintForRow(row) + gridStep));
    updateGeometry();
}

} // namespace corehours
