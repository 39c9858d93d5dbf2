// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/query_context.h"

#include "model/query/calendar.h"
#include "model/query/capacity.h"
#include "model/query/filter_matcher.h"

namespace corehours {

TimeRange QueryContext::boundedRange() const
{
    const TimeRange extent = data().extent;
    if (extent.isUnbounded())
        return view.range.from > 0 && view.range.to < TimeRange::maxTime ? view.range : TimeRange();
    Coverage totalCoverage = data().computeTotalCoverage();
    for (const SourceInfo& source : data().sources) {
        if (source.subsetOrigin)
            totalCoverage.add(source.subsetOrigin->bounds);
    }
    const TimeRange covered = totalCoverage.isEmpty() ? extent : totalCoverage.bounds();
    TimeRange range = view.range;
    if (range.from == 0)
        range.from = std::min({extent.from, covered.from, range.to});
    if (range.to == TimeRange::maxTime)
        range.to = std::max({extent.to, covered.to, range.from});
    return range;
}

Period QueryContext::period() const
{
    return view.period == Period::Automatic ? chooseAutomaticPeriod(boundedRange()) : view.period;
}

Coverage QueryContext::coverage() const
{
    Coverage combined;
    const FilterMatcher clusterMatcher(view.filters, "cluster");
    for (const auto& [cluster, covered] : data().coverage) {
        for (const TimeRange range : clusterMatcher.matches({cluster}) ? covered.ranges() : std::vector<TimeRange>())
            combined.add(range);
    }
    return combined;
}

bool QueryContext::isOutsideCoverage() const
{
    const Coverage covered = coverage();
    if (!covered.isEmpty())
        return covered.countCoveredSeconds(view.range) == 0;
    // A subset that was exported for a range outside the coverage has timestamps but no coverage.
    return !data().extent.isUnbounded() && data().computeTotalCoverage().isEmpty();
}

bool QueryContext::includesFullLoad() const
{
    // Partitions can share nodes, so a partition's jobs may be only part of the load on its nodes.
    const auto preservesLoad = [this](const Filter& filter) {
        if (filter.key == "partition")
            return engine.capacity().hasDisjointPartitions();
        return filter.key == "cluster" || filter.key == "node";
    };
    return engine.includesAllUsers() && view.brushes.empty() && std::ranges::all_of(view.filters, preservesLoad);
}

ViewState makeInitialView(const Dataset& data)
{
    ViewState view;
    // A bounded range would exclude the runs that have no timestamps.
    bool allRunsHaveTimestamps = true;
    for (Row row = 0; row < data.size() && allRunsHaveTimestamps; ++row)
        allRunsHaveTimestamps =
            isKnown(data.runs.submit[row]) || isKnown(data.runs.start[row]) || data.derived.wallTime[row] == 0;
    if (allRunsHaveTimestamps)
        view.range = data.computeTotalCoverage().bounds();
    view.zone = data.zone;
    return view;
}

} // namespace corehours
