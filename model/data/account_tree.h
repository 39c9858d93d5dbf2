// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <map>

namespace corehours {

/// The parent of each account, by cluster.
class AccountTree {
public:
    AccountTree() = default;
    explicit AccountTree(const std::vector<Association>& associations);

    /// Returns `account` followed by its ancestors, nearest first. An account with no known parent is returned alone.
    QStringList getAncestry(const QString& cluster, const QString& account) const;

private:
    std::map<std::pair<QString, QString>, QString> m_parents;
};

} // namespace corehours
