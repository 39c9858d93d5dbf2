// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/query_plan.h"
#include "model/query/execution/sum_accumulator.h"

namespace corehours {

/// Returns the CPU seconds by group that sreport charges beyond those of the runs: each association's share of unused
/// reservations, and the difference between the recorded suspensions and suspension spread evenly over each run.
GroupSums sumChargeAdjustments(const QueryContext& context, const QueryPlan& plan);

} // namespace corehours
