// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"

#include <QSet>

namespace corehours {

/// The filters on one key, preprocessed for matching many values.
class FilterMatcher {
public:
    FilterMatcher(const std::vector<Filter>& filters, const QString& key);

    bool isEmpty() const { return m_conditions.empty(); }

    /// Returns true if a value with the aliases `names` passes every filter.
    bool matches(const QStringList& names) const;

    /// Overload for a node or a partition, whose `name` a filter may qualify with `cluster`.
    bool matches(const QString& cluster, const QString& name) const
    {
        return isEmpty() || matches({name, qualifyName(cluster, name)});
    }

    /// The filters on the key.
    const std::vector<Filter>& filters() const { return m_filters; }

    /// Converts `value` to its form in the data. For the key `state`, accepts every spelling that sacct accepts.
    static QString normalizeValue(const QString& key, const QString& value);

    static QString qualifyName(const QString& cluster, const QString& name)
    {
        return cluster.isEmpty() || name.isEmpty() ? name : cluster + '/' + name;
    }

private:
    struct Condition {
        QSet<QString> values;
        bool exclude = false;
    };

    std::vector<Condition> m_conditions;
    std::vector<Filter> m_filters;
};

} // namespace corehours
