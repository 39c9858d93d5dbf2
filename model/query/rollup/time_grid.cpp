// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/rollup/time_grid.h"

#include <algorithm>

namespace corehours {

TimeGrid::TimeGrid(const Coverage& coverage, int utcOffset, std::span<const Time> extraEdges)
{
    for (const TimeRange range : coverage.ranges()) {
        m_edges.insert(m_edges.end(), {range.from, range.to});
        const std::int64_t secondsIntoHour = (std::int64_t(range.from) + secondsPerDay + utcOffset) % secondsPerHour;
        for (std::int64_t edge = range.from - secondsIntoHour + secondsPerHour; edge < range.to; edge += secondsPerHour)
            m_edges.push_back(Time(edge));
    }
    if (m_edges.empty())
        m_edges = {0};
    else
        std::ranges::copy_if(extraEdges, std::back_inserter(m_edges),
                             [limits = coverage.bounds()](Time edge) { return limits.contains(edge); });
    std::ranges::sort(m_edges);
    m_edges.erase(std::ranges::unique(m_edges).begin(), m_edges.end());

    for (std::size_t bucket = 0; bucket < size(); ++bucket)
        m_bucketByHour.resize((m_edges[bucket + 1] - 1 - m_edges.front()) / secondsPerHour + 1, Count(bucket));
}

} // namespace corehours
