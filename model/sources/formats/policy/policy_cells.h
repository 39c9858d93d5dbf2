// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/scheduling_policy.h"
#include "model/sources/formats/nodes/text_table.h"

#include <set>

namespace corehours {

/// Whether `columnNames` include a limit that only a QoS or an association has.
bool hasLimitColumn(const QStringList& columnNames);

/// Warns of rows that name the same association, as those of a user's partitions do without a Partition column.
class RepeatedAssociationCheck {
public:
    /// `names` are the cluster, account, user and partition of `row`.
    void addRow(const TextTable::Row& row, const QStringList& names, SourceInfo& source);

private:
    std::set<QStringList> m_names;
};

/// Parses the optional cells of one row of sacctmgr or sshare. A truncated or malformed cell is reported in `source`
/// and yields an unknown or empty value.
class PolicyCellParser {
public:
    using ColumnNames = std::initializer_list<const char*>;

    PolicyCellParser(const TextTable::Row& row, SourceInfo& source) : m_row(row), m_source(source) {}

    Count parseCount(ColumnNames columnNames) const;
    double parseDouble(ColumnNames columnNames) const;
    double parseLargeCount(ColumnNames columnNames) const;
    Seconds parseWallTime(ColumnNames columnNames) const;

    /// Splits a comma-separated cell. Omits a truncated last item.
    QStringList parseList(ColumnNames columnNames) const;

    /// Returns the complete `name=value` items of a TRES list, in sacct's letter case.
    QString parseTresList(ColumnNames columnNames) const;

    Limits parseLimits() const;

private:
    void reportCell(const QString& cell, ColumnNames columnNames) const;

    const TextTable::Row& m_row;
    SourceInfo& m_source;
};

} // namespace corehours
