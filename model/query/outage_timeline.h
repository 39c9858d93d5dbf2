// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <list>
#include <span>

namespace corehours {

/// A list without StateRaw shows a partial drain only by its TRES: a whole node has both CPUs and memory.
bool isPartialDrain(const Outage& outage);

/// The outages of one node as sorted, disjoint intervals, so that downtime counts once regardless of how many sources
/// report it. Outages of the whole node take precedence, the earliest first; concurrent partial drains add up.
class OutageTimeline {
public:
    struct Interval {
        TimeRange range;
        const Tres* tres = nullptr;
        bool isPartial = false;
        bool isPlanned = false;
    };

    /// `outages` must be sorted by start, and must outlive the timeline.
    explicit OutageTimeline(std::span<const Outage> outages);
    OutageTimeline(const OutageTimeline&) = delete;
    OutageTimeline& operator=(const OutageTimeline&) = delete;

    const std::vector<Interval>& intervals() const { return m_intervals; }

private:
    void addPartialDrains(const std::vector<const Outage*>& drains);

    std::vector<Interval> m_intervals;
    std::list<Tres> m_drainSums;
};

/// Returns the elements of the sorted, disjoint `intervals` whose member `range` overlaps `range`.
template <class Interval>
std::span<const Interval> findOverlappingIntervals(const std::vector<Interval>& intervals, TimeRange range)
{
    const auto first = std::partition_point(intervals.begin(), intervals.end(),
                                            [&](const Interval& interval) { return interval.range.to <= range.from; });
    return {first, std::partition_point(first, intervals.end(),
                                        [&](const Interval& interval) { return interval.range.from < range.to; })};
}

} // namespace corehours
