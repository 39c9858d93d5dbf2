// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/result_model.h"

#include "model/presentation/tables/cell_data.h"
#include "model/presentation/tables/row_sort.h"

#include <numeric>

namespace corehours {

void ResultModel::setTable(ResultTable table, const QTimeZone& zone)
{
    beginResetModel();
    m_table = std::move(table);
    m_zone = zone;
    updateRowOrder();
    endResetModel();
}

int ResultModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rowOrder.size());
}

int ResultModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.columns.size());
}

QVariant ResultModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? getCellData(m_table.columns[index.column()], m_rowOrder[index.row()], role, m_zone)
                           : QVariant();
}

QVariant ResultModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return getHeaderData(m_table, section, orientation, role);
}

void ResultModel::sort(int column, Qt::SortOrder order)
{
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    updateRowOrder();
    endResetModel();
}

void ResultModel::updateRowOrder()
{
    m_rowOrder.resize(m_table.rowCount());
    std::ranges::iota(m_rowOrder, 0);
    if (m_sortColumn >= 0 && m_sortColumn < columnCount())
        sortRows(m_rowOrder, m_table.columns[m_sortColumn], m_sortOrder);
}

} // namespace corehours
