// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/capacity.h"
#include "model/query/execution/group_sums.h"

// Measures that divide sums by time or capacity. Each function returns one value per element of `groups`, which must be
// sorted.
namespace corehours {

/// Returns the number of covered seconds of the view's range that each group spans.
std::vector<double> computeCoveredDurations(const QueryContext& context, const QueryPlan& plan,
                                            const std::vector<GroupKey>& groups);

/// True if sumWithinCoverage() equals the plain sum.
bool isRangeCoveredOnAllClusters(const QueryContext& context);

/// Sums the part of `amount` that lies within the coverage of each run's cluster.
std::vector<double> sumWithinCoverage(const QueryContext& context, const GroupQuery& query, const QueryPlan& plan,
                                      const std::vector<GroupKey>& groups, const Amount& amount);

std::vector<CapacityTotals> computeGroupCapacities(const QueryContext& context, const QueryPlan& plan,
                                                   const std::vector<GroupKey>& groups, Resource resource);

/// `measure.kind` must be Allocation, Downtime or PlannedDowntime.
std::vector<double> computeCapacityShares(const QueryContext& context, const GroupQuery& query, const QueryPlan& plan,
                                          const std::vector<GroupKey>& groups, const Measure& measure);

/// `measure.kind` must be StrandedGpuShare or StrandedGpuHours.
std::vector<double> computeStrandedGpuValues(const QueryContext& context, const QueryPlan& plan,
                                             const std::vector<GroupKey>& groups, const Measure& measure);

} // namespace corehours
