// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/source_windows.h"

#include "model/data/calendar_days.h"

#include <set>

namespace corehours {
namespace {

struct SourceTimeBounds {
    Time earliest = unknown<Time>;
    Time latest = 0;
    Time earliestEnd = unknown<Time>;
    Time latestSubmit = 0;
    std::set<Code> clusters;
};

[[gnu::always_inline]] inline TimeRange getRunningInterval(const RunColumns& runs, Row row)
{
    const std::uint64_t wallTime = std::uint64_t(valueOr(runs.elapsed[row], 0)) + valueOr(runs.suspended[row], 0);
    return {runs.start[row], Time(std::min<std::uint64_t>(runs.start[row] + wallTime, TimeRange::maxTime - 1))};
}

SourceTimeBounds computeSourceTimeBounds(const RunColumns& runs, Row first, Row last)
{
    SourceTimeBounds bounds;
    for (Row row = first; row < last; ++row) {
        const Time start = runs.start[row];
        const Time submit = valueOr(runs.submit[row], start);
        const Time end = isKnown(start) ? getRunningInterval(runs, row).to : valueOr(submit, runs.end[row]);
        bounds.earliest = std::min({bounds.earliest, submit, start, end});
        bounds.latest = std::max({bounds.latest, valueOr(submit, 0), valueOr(end, 0)});
        bounds.earliestEnd = std::min(bounds.earliestEnd, runs.end[row]);
        bounds.latestSubmit = std::max(bounds.latestSubmit, valueOr(submit, 0));
        if (row == first || runs.cluster[row] != runs.cluster[row - 1])
            bounds.clusters.insert(runs.cluster[row]);
    }
    return bounds;
}

bool containsHalfOfCpuTime(const Dataset& data, Row first, Row last, TimeRange window)
{
    double cpuSecondsInWindow = 0;
    double totalCpuSeconds = 0;
    for (Row row = first; row < last; ++row) {
        const TimeRange running = getRunningInterval(data.runs, row);
        const double cpuCount =
            valueOr(data.tres[toIndex(data.runs.allocTres[row])].cpuCount, valueOr(data.runs.cpuCount[row], 1));
        cpuSecondsInWindow += cpuCount * running.intersected(window).length();
        totalCpuSeconds += cpuCount * running.length();
    }
    return 2 * cpuSecondsInWindow >= totalCpuSeconds;
}

} // namespace

void deriveCoverage(Dataset& data)
{
    TimeRange extent = {TimeRange::maxTime, 0};
    // Only premerged runs can form several row ranges per source, and their sources already have windows.
    for (Row first = 0, last = 0; first < data.size();) {
        const Count sourceIndex = data.runs.source[first];
        while (last < data.size() && data.runs.source[last] == sourceIndex)
            ++last;
        SourceInfo& source = data.sources[sourceIndex];
        const SourceTimeBounds bounds = computeSourceTimeBounds(data.runs, first, last);
        if (isKnown(bounds.earliest)) {
            extent = {std::min(extent.from, bounds.earliest), std::max(extent.to, bounds.latest + 1)};
            if (!source.window) {
                const QTimeZone zone = source.zone.isEmpty() ? data.zone : QTimeZone(source.zone);
                const bool hasInnerWindow = isKnown(bounds.earliestEnd) && bounds.latestSubmit > 0;
                const TimeRange innerWindow =
                    hasInnerWindow ? expandToFullDays(bounds.earliestEnd, bounds.latestSubmit, zone) : TimeRange{0, 0};
                const bool isInnerWindowValid =
                    !innerWindow.isEmpty() && containsHalfOfCpuTime(data, first, last, innerWindow);
                // A run that ends at midnight does not extend the window into the next day.
                const Time lastSecond = std::max({bounds.earliest + 1, bounds.latestSubmit + 1, bounds.latest}) - 1;
                source.window = isInnerWindowValid ? innerWindow : expandToFullDays(bounds.earliest, lastSecond, zone);
            }
        }
        for (const Code cluster : bounds.clusters) {
            Coverage& coverage = data.coverage[data.dictionaries->cluster.text(cluster)];
            if (source.window)
                coverage.add(*source.window);
        }
        first = last;
    }
    data.extent = extent.isEmpty() ? TimeRange() : extent;
}

void clipCoverageToDatabases(Dataset& data)
{
    if (!data.includesAllUsers())
        return;
    for (auto& [cluster, coverage] : data.coverage) {
        Coverage completeCoverage;
        for (const SourceInfo& source : data.sources) {
            if (!source.includesAllUsers || !source.window)
                continue;
            for (const TimeRange range : coverage.ranges())
                completeCoverage.add(range.intersected(*source.window));
        }
        coverage = completeCoverage;
    }
}

} // namespace corehours
