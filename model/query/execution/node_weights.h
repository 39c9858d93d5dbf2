// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/query_plan.h"
#include "model/query/execution/sum_accumulator.h"

namespace corehours {

using EqualSplitSummer = std::function<GroupSums(const std::vector<const Amount*>&)>;

/// Sums `amounts` by group. If `plan` tells nodes apart, the runs that have Amount::readNodeWeights are split by those
/// weights; `sumWithEqualSplit` sums everything else.
GroupSums sumWithNodeWeights(const QueryContext& context, const QueryPlan& plan,
                             const std::vector<const Amount*>& amounts, const EqualSplitSummer& sumWithEqualSplit);

} // namespace corehours
