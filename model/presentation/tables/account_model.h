// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/account_table.h"

#include <QAbstractItemModel>

namespace corehours {

/// Tree model for an AccountTable: a name column followed by the metric columns. Sorting orders each account's
/// children.
class AccountModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    /// The current sort order is applied to `table` if it has the sort column.
    void setTable(AccountTable table);

    /// Returns the metrics in display order, including the cluster, account and user columns.
    ResultTable getSortedTable() const;

    const AccountEntry& entryAt(const QModelIndex& index) const { return m_table.entries.at(index.internalId()); }

    /// Returns -1 if no column has `key`.
    int findColumnIndex(const QString& key) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
    void sort(int column, Qt::SortOrder order = Qt::AscendingOrder) override;

private:
    const std::vector<std::size_t>& getChildren(const QModelIndex& parent) const;
    void rebuildTree();

    AccountTable m_table;
    ResultTable m_displayTable;
    std::vector<std::optional<int>> m_decimals; ///< per displayed column
    std::vector<std::vector<std::size_t>> m_children =
        std::vector<std::vector<std::size_t>>(1); ///< children of the root, then of each entry
    std::vector<int> m_siblingRows;               ///< each entry's row among its siblings
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace corehours
