// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/group_sums.h"

namespace corehours {

/// The sum of one amount in each cell. Scans with the same plan and timing produce the same cells in the same order.
struct CellSums {
    std::shared_ptr<const std::vector<std::uint64_t>> cells;
    std::vector<double> sums;

    std::size_t byteCount() const { return 2 * sums.size() * sizeof(double); }
};

using CellSumsList = std::vector<std::shared_ptr<const CellSums>>;

/// The half-open range [`first`, `end`) of stripe indexes.
struct StripeRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Merges the cached sums of subranges of `stripes`, so that a new time range scans only the stripes at its boundaries.
CellSumsList getCellSums(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts,
                         StripeRange stripes);

/// Copies `sums`, adding `firstCell` to each cell index.
GroupSums toGroupSums(const CellSumsList& sums, std::uint64_t firstCell = 0);

/// Partitions `stripes` and sums the results of `convert(sums, firstCell)` for the cell sums of each part. `convert`
/// must return keys below `keyCount`.
GroupSums sumOverStripes(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts,
                         StripeRange stripes, std::uint64_t keyCount,
                         const std::function<GroupSums(const CellSumsList&, std::uint64_t)>& convert);

} // namespace corehours
