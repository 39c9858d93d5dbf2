// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/paged_model.h"

#include "model/presentation/tables/cell_data.h"

namespace corehours {

void PagedModel::setSource(TableSource source, std::size_t initialRowCount)
{
    beginResetModel();
    m_source = std::move(source);
    m_visibleRowCount = std::min(initialRowCount, m_source.rowCount);
    m_header = m_source.read ? m_source.read(0, 0) : ResultTable();
    m_pages.clear();
    endResetModel();
}

bool PagedModel::showMoreRows(std::size_t count)
{
    count = std::min(count, m_source.rowCount - m_visibleRowCount);
    if (count == 0)
        return false;
    beginInsertRows({}, int(m_visibleRowCount), int(m_visibleRowCount + count - 1));
    m_visibleRowCount += count;
    endInsertRows();
    return true;
}

int PagedModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_visibleRowCount);
}

int PagedModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_header.columns.size());
}

QVariant PagedModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const int pageStartRow = index.row() - index.row() % rowsPerPage;
    if (!m_pages.contains(pageStartRow)) {
        const std::size_t count = std::min<std::size_t>(rowsPerPage, m_source.rowCount - pageStartRow);
        m_pages.insert(pageStartRow, new ResultTable(m_source.read(pageStartRow, count)));
    }
    // The column's other pages are not loaded, so hours always use the two decimals that short runs need.
    const ResultColumn& column = m_pages[pageStartRow]->columns[index.column()];
    return getCellData(column, index.row() - pageStartRow, role, m_source.zone,
                       column.unit == Unit::Hours ? std::optional(2) : std::nullopt);
}

QVariant PagedModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return getWrappedHeaderData(m_header, section, orientation, role);
}

} // namespace corehours
