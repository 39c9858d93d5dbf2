// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/filter_matcher.h"

#include "model/slurm/job_state.h"

namespace corehours {

FilterMatcher::FilterMatcher(const std::vector<Filter>& filters, const QString& key)
{
    for (const Filter& filter : filters) {
        if (filter.key != key)
            continue;
        Condition& condition = m_conditions.emplace_back(Condition{{}, filter.exclude});
        m_filters.push_back(filter);
        for (const QString& value : filter.values)
            condition.values.insert(normalizeValue(key, value));
    }
}

QString FilterMatcher::normalizeValue(const QString& key, const QString& value)
{
    return key == "state" ? QString::fromStdString(canonicalizeState(value.toStdString())) : value;
}

bool FilterMatcher::matches(const QStringList& names) const
{
    return std::ranges::all_of(m_conditions, [&](const Condition& condition) {
        const auto isListed = [&](const QString& name) { return condition.values.contains(name); };
        return std::ranges::any_of(names, isListed) != condition.exclude;
    });
}

} // namespace corehours
