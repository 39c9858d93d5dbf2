// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/query/result_table.h"

namespace corehours {

/// Returns the CPU hours in the range of each reservation name, as `sreport reservation utilization` counts them, with
/// the most unused first. The columns are `reservation`, `used_hours`, `unused_hours` and `maintenance_hours`; the last
/// two are disjoint. Filters on accounts and users keep the reservations that are open to them.
ResultTable buildReservationTable(const QueryContext& context);

} // namespace corehours
