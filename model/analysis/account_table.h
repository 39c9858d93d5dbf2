// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

#include <map>

namespace corehours {

/// Cluster, account and user.
using AccountKey = std::tuple<QString, QString, std::optional<QString>>;

/// An account with all its descendants, or one user's usage of one account.
struct AccountEntry {
    static constexpr int noParent = -1;

    QString cluster;
    QString account;
    std::optional<QString> user;
    int parent = noParent;           ///< the index of an earlier entry
    double shares = unknown<double>; ///< for fair-share scheduling

    AccountKey key() const { return {cluster, account, user}; }

    /// Returns the filters that select only this entry's runs.
    DrillDown makeDrillDown(const Dataset& data) const;
};

/// The layout of `sreport cluster AccountUtilizationByUser`: each account, its members, then its subaccounts.
struct AccountTable {
    std::vector<AccountEntry> entries;
    ResultTable metrics;      ///< a row for each entry: `cluster`, `account`, `user`, then the measures
    QStringList usageCaveats; ///< what the measured usage and the allocations in `metrics` rest on
};

/// Includes members and accounts without runs, with zero values, if a source lists them and they pass the filters. With
/// a filter on accounts, those accounts are the roots.
AccountTable buildAccountTable(const QueryContext& context, const QStringList& measures);

/// Maps the key of each entry to its index.
std::map<AccountKey, int> indexEntries(const std::vector<AccountEntry>& entries);

/// Maps each `gpu_type` that was used to the GPU hours of each of `entries`.
std::map<QString, std::vector<double>> computeGpuHoursByType(const QueryContext& context,
                                                             const std::vector<AccountEntry>& entries);

} // namespace corehours
