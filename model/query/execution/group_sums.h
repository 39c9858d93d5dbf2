// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/query_plan.h"
#include "model/query/execution/sum_accumulator.h"

namespace corehours {

/// All `amounts` must have the same timing; they are summed in one scan.
GroupSums sumByGroup(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts);

/// Aggregates the per-cell sums `cells` into groups. If `appliesShares`, each sum is weighted by its route's share.
GroupSums foldCells(const QueryContext& context, const QueryPlan& plan, const GroupSums& cells, bool appliesShares);

/// Returns an amount whose value is 1 for every run.
Amount makeRunCountAmount(Timing timing);

} // namespace corehours
