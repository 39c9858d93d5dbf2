// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/group_by.h"

#include <limits>

namespace corehours {

/// Returns `measures` over all runs in `context`, as one row.
inline ResultTable queryTotals(const QueryContext& context, const QStringList& measures)
{
    return groupBy(context, {{}, measures});
}

inline double queryTotal(const QueryContext& context, const QString& measure)
{
    return queryTotals(context, {measure})[measure].numbers.front();
}

/// Counts the runs in `context` with a known value in the non-negative column `key`.
inline double countRunsWithKnownValue(const QueryContext& context, const QString& key)
{
    const ResultTable table = groupBy(context, {{}, {"runs"}, {{key, {0, std::numeric_limits<double>::infinity()}}}});
    return table.rowCount() == 0 ? 0 : table["runs"].numbers.front();
}

} // namespace corehours
