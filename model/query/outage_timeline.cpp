// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/outage_timeline.h"

#include <map>

namespace corehours {
namespace {

/// The running sum of the partial drains that are in effect.
class DrainSum {
public:
    void add(const Outage& drain, std::int64_t sign)
    {
        m_drainCount += sign;
        m_unplannedCount += drain.isPlanned ? 0 : sign;
        m_cpuCount += sign * valueOr(drain.tres.cpuCount, 0);
        m_memory += sign * valueOr(drain.tres.memory, 0);
        for (const GpuCount& gpus : drain.tres.gpuTypes) {
            if ((m_gpuCountByType[gpus.type] += sign * gpus.count) == 0)
                m_gpuCountByType.erase(gpus.type);
        }
    }

    bool isEmpty() const { return m_drainCount == 0; }
    bool isPlanned() const { return m_unplannedCount == 0; }

    Tres toTres() const
    {
        Tres tres = {.cpuCount = Count(m_cpuCount), .memory = Mebibytes(m_memory)};
        for (const auto& [type, count] : m_gpuCountByType)
            tres.gpuTypes.push_back({type, Count(count)});
        tres.gpuCount = sumGpuCounts(tres.gpuTypes);
        return tres;
    }

private:
    std::int64_t m_drainCount = 0, m_unplannedCount = 0, m_cpuCount = 0, m_memory = 0;
    std::map<std::string, std::int64_t> m_gpuCountByType;
};

} // namespace

bool isPartialDrain(const Outage& outage)
{
    constexpr Count degraded = 1U << 28;
    const Tres& tres = outage.tres;
    const bool hasTres = isKnown(tres.cpuCount) || isKnown(tres.memory) || isKnown(tres.gpuCount);
    return (valueOr(outage.state, 0) & degraded) != 0 || (hasTres && !(isKnown(tres.cpuCount) && isKnown(tres.memory)));
}

OutageTimeline::OutageTimeline(std::span<const Outage> outages)
{
    std::vector<const Outage*> drains;
    for (const Outage& outage : outages) {
        const TimeRange range = {std::max(outage.range.from, m_intervals.empty() ? 0 : m_intervals.back().range.to),
                                 outage.range.to};
        if (range.isEmpty())
            continue;
        if (isPartialDrain(outage))
            drains.push_back(&outage);
        else
            m_intervals.push_back({range, &outage.tres, false, outage.isPlanned});
    }
    addPartialDrains(drains);
}

void OutageTimeline::addPartialDrains(const std::vector<const Outage*>& drains)
{
    if (drains.empty())
        return;
    struct Edge {
        Time time;
        const Outage* drain; ///< null at the edge of an outage of the whole node
        int sign;
    };
    std::vector<Edge> edges;
    for (const Outage* drain : drains)
        edges.insert(edges.end(), {{drain->range.from, drain, 1}, {drain->range.to, drain, -1}});
    for (const Interval& interval : m_intervals)
        edges.insert(edges.end(), {{interval.range.from, nullptr, 1}, {interval.range.to, nullptr, -1}});
    std::ranges::sort(edges, {}, &Edge::time);

    DrainSum sum;
    int wholeOutageCount = 0;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        if (edges[i].drain)
            sum.add(*edges[i].drain, edges[i].sign);
        else
            wholeOutageCount += edges[i].sign;
        const TimeRange range = {edges[i].time, edges[i + 1].time};
        if (!range.isEmpty() && wholeOutageCount == 0 && !sum.isEmpty())
            m_intervals.push_back({range, &m_drainSums.emplace_back(sum.toTres()), true, sum.isPlanned()});
    }
    std::ranges::sort(m_intervals, {}, [](const Interval& interval) { return interval.range.from; });
}

} // namespace corehours
