// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/query_plan.h"
#include "model/query/execution/stripes.h"

namespace corehours {

/// A block of runs that pass a plan's filters, each split into one segment per time slice that it overlaps.
struct RunSegmentBatch {
    /// A segment that covers only part of its run.
    struct PartialSegment {
        Count segmentIndex = 0;
        Seconds seconds = 0;
        Seconds totalSeconds = 0; ///< zero if the run has no duration to distribute and only makes its group appear
    };

    std::vector<Row> rows;
    std::vector<std::uint64_t> cells;
    std::vector<PartialSegment> partialSegments;

    /// Writes each segment's portion of `amount` to `values`; negative zero for segments with no duration to
    /// distribute.
    void readAmounts(const QueryEngine& engine, const NumberReader& amount, std::vector<double>& values) const;
};

/// Returns true if amounts with `timing` are split across time, nodes and GPU types.
constexpr bool isDistributed(Timing timing)
{
    return timing == Timing::WhileRunning || timing == Timing::WhileWaiting;
}

/// Calls `visit` for each block of one stripe, in order.
void scanStripe(const QueryContext& context, const QueryPlan& plan, Timing timing, std::size_t stripe,
                const std::function<void(const RunSegmentBatch&)>& visit);

/// Returns the segments of `rows` only.
RunSegmentBatch splitIntoSegments(const QueryContext& context, const QueryPlan& plan, Timing timing,
                                  std::span<const Row> rows);

} // namespace corehours
