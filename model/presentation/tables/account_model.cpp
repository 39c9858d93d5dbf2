// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/account_model.h"

#include "model/presentation/tables/cell_data.h"
#include "model/presentation/tables/row_sort.h"

#include <numeric>

namespace corehours {
namespace {

ResultColumn makeEntryNameColumn(const std::vector<AccountEntry>& entries)
{
    const bool hasSeveralClusters = !entries.empty() && entries.front().cluster != entries.back().cluster;
    ResultColumn names{"name", "Account or user"};
    for (const AccountEntry& entry : entries) {
        QString name = entry.user.value_or(entry.account);
        if (name.isEmpty())
            name = entry.user ? "Unknown user" : "Unknown account";
        const bool needsClusterPrefix =
            hasSeveralClusters && entry.parent == AccountEntry::noParent && !entry.cluster.isEmpty();
        names.texts.append(needsClusterPrefix ? entry.cluster + u'/' + name : name);
    }
    return names;
}

} // namespace

void AccountModel::setTable(AccountTable table)
{
    beginResetModel();
    m_table = std::move(table);
    m_displayTable.columns = {makeEntryNameColumn(m_table.entries)};
    std::copy_if(m_table.metrics.columns.begin(), m_table.metrics.columns.end(),
                 std::back_inserter(m_displayTable.columns),
                 [](const ResultColumn& column) { return column.unit != Unit::Text; });
    m_decimals.resize(m_displayTable.columns.size());
    std::ranges::transform(m_displayTable.columns, m_decimals.begin(), chooseDecimalCount);
    rebuildTree();
    endResetModel();
}

ResultTable AccountModel::getSortedTable() const
{
    std::vector<std::size_t> order;
    for (std::vector<std::size_t> stack(m_children[0].rbegin(), m_children[0].rend()); !stack.empty();) {
        order.push_back(stack.back());
        stack.pop_back();
        const std::vector<std::size_t>& children = m_children[order.back() + 1];
        stack.insert(stack.end(), children.rbegin(), children.rend());
    }
    return m_table.metrics.selectRows(order);
}

int AccountModel::findColumnIndex(const QString& key) const
{
    const auto found = std::find_if(m_displayTable.columns.begin(), m_displayTable.columns.end(),
                                    [&](const ResultColumn& column) { return column.key == key; });
    return found == m_displayTable.columns.end() ? -1 : int(found - m_displayTable.columns.begin());
}

QModelIndex AccountModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, quintptr(getChildren(parent)[row])) : QModelIndex();
}

QModelIndex AccountModel::parent(const QModelIndex& child) const
{
    const int parent = child.isValid() ? entryAt(child).parent : AccountEntry::noParent;
    return parent == AccountEntry::noParent ? QModelIndex() : createIndex(m_siblingRows[parent], 0, quintptr(parent));
}

int AccountModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : int(getChildren(parent).size());
}

int AccountModel::columnCount(const QModelIndex&) const
{
    return int(m_displayTable.columns.size());
}

QVariant AccountModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    return getCellData(m_displayTable.columns[index.column()], index.internalId(), role, {},
                       m_decimals[index.column()]);
}

QVariant AccountModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return getWrappedHeaderData(m_displayTable, section, orientation, role);
}

void AccountModel::sort(int column, Qt::SortOrder order)
{
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    m_sortColumn = column;
    m_sortOrder = order;
    rebuildTree();
    for (const QModelIndex& oldIndex : persistentIndexList())
        changePersistentIndex(
            oldIndex, createIndex(m_siblingRows[oldIndex.internalId()], oldIndex.column(), oldIndex.internalId()));
    emit layoutChanged({}, VerticalSortHint);
}

const std::vector<std::size_t>& AccountModel::getChildren(const QModelIndex& parent) const
{
    return m_children[parent.isValid() ? parent.internalId() + 1 : 0];
}

void AccountModel::rebuildTree()
{
    std::vector<std::size_t> order(m_table.entries.size());
    std::ranges::iota(order, 0);
    if (m_sortColumn >= 0 && m_sortColumn < columnCount())
        sortRows(order, m_displayTable.columns[m_sortColumn], m_sortOrder);
    m_children.assign(order.size() + 1, {});
    m_siblingRows.resize(order.size());
    for (const std::size_t entryIndex : order) {
        std::vector<std::size_t>& siblings = m_children[m_table.entries[entryIndex].parent + 1];
        m_siblingRows[entryIndex] = int(siblings.size());
        siblings.push_back(entryIndex);
    }
}

} // namespace corehours
