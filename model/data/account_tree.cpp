// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/account_tree.h"

namespace corehours {

AccountTree::AccountTree(const std::vector<Association>& associations)
{
    for (const Association& association : associations) {
        if (association.user.isEmpty() && !association.parent.isEmpty())
            m_parents.emplace(std::pair(association.cluster, association.account), association.parent);
    }
}

QStringList AccountTree::getAncestry(const QString& cluster, const QString& account) const
{
    QStringList accounts = {account};
    while (true) {
        const auto parent = m_parents.find({cluster, accounts.last()});
        // Association lists exported at different times can form a cycle.
        if (parent == m_parents.end() || accounts.contains(parent->second))
            return accounts;
        accounts.append(parent->second);
    }
}

} // namespace corehours
