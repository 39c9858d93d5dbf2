// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/group_sums.h"

namespace corehours {

/// Computes the nearest-rank quantile for each of `fractions` in each group that has known values. The quantiles are
/// returned in GroupSums::sums.
GroupSums computeQuantilesByGroup(const QueryContext& context, const GroupQuery& query, const Field& column,
                                  Timing timing, const std::vector<double>& fractions);

} // namespace corehours
