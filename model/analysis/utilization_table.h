// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/query/result_table.h"

namespace corehours {

/// The coverage that is inferred from an export's jobs misses first or last days without submissions. Returns true if
/// only so little of the range is uncovered; buildUtilizationTable() then reports all of it, unless `period` splits it.
bool hasSmallUncoveredMargins(const QueryContext& context, Period period);

/// Returns the figures of `sreport cluster utilization`: a row for each cluster, period and TRES of known capacity.
/// With Period::Automatic, the whole range is one period and has no column. Throws UsageError for a filter that selects
/// jobs instead of hardware.
ResultTable buildUtilizationTable(const QueryContext& context, Period period);

/// Returns a sentence for each reason why the split of the capacity may differ from sreport's.
QStringList listUtilizationCaveats(const QueryContext& context);

/// Like listUtilizationCaveats(), for the figures that depend on reservations.
QStringList listReservationCaveats(const QueryContext& context);

} // namespace corehours
