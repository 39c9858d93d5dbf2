// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"

#include <QAbstractTableModel>
#include <QTimeZone>

namespace corehours {

/// Item model for a ResultTable. Sorting is stable, and unknown values sort last in either order.
class ResultModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The current sort order is applied to `table`.
    void setTable(ResultTable table, const QTimeZone& zone);

    /// Returns the table in display order.
    ResultTable table() const { return m_table.selectRows(m_rowOrder); }

    /// Maps a displayed `row` to its index in the table passed to setTable().
    std::size_t sourceRow(int row) const { return m_rowOrder.at(row); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

    /// A negative `column` restores the original order.
    void sort(int column, Qt::SortOrder order = Qt::AscendingOrder) override;

private:
    void updateRowOrder();

    ResultTable m_table;
    QTimeZone m_zone;
    std::vector<std::size_t> m_rowOrder;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace corehours
