// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/zones/clock_changes.h"

#include "model/data/utc_offset_cache.h"
#include "model/slurm/utc_converter.h"
#include "model/support/time_zone_names.h"

#include <cstdlib>

namespace corehours {
namespace {

/// A run's Start and End, and the time that really passed between them.
struct TimedRun {
    Time start, end;
    Seconds duration;

    std::int64_t getExcess() const { return std::int64_t(end) - start - duration; }
    bool isOffByAnHour() const { return std::abs(getExcess()) == secondsPerHour; }
};

template <class Visit>
[[gnu::flatten]] void forEachTimedRun(const RunColumns& runs, const std::vector<SourceSpan>& spans, Visit visit)
{
    for (const SourceSpan& span : spans) {
        for (Row row = span.firstRun; row < span.endRun; ++row) {
            const Seconds elapsed = runs.elapsed[row];
            const TimedRun run{runs.start[row], runs.end[row], sumKnown(elapsed, runs.suspended[row])};
            if (isKnown(run.start) && isKnown(run.end) && isKnown(elapsed) && elapsed > 0)
                visit(run);
        }
    }
}

/// Returns the times within `margin` of a clock change of one of `zones` during `range`.
Coverage findClockChanges(const std::vector<QTimeZone>& zones, TimeRange range, Seconds margin)
{
    Coverage changes;
    for (const QTimeZone& zone : zones) {
        for (const QTimeZone::OffsetData& transition :
             zone.transitions(toDateTime(range.from, QTimeZone::utc()).addSecs(-qint64(margin)),
                              toDateTime(range.to, QTimeZone::utc()).addSecs(margin))) {
            const qint64 time = transition.atUtc.toSecsSinceEpoch();
            if (time > margin && time + margin < TimeRange::maxTime)
                changes.add({Time(time - margin), Time(time + margin)});
        }
    }
    return changes;
}

/// Counts the `localRuns` whose Start and End, read in `zone`, can be their duration apart.
std::size_t countConsistentRuns(const std::vector<TimedRun>& localRuns, const QTimeZone& zone)
{
    UtcConverter converter(zone);
    return std::size_t(std::ranges::count_if(localRuns, [&](const TimedRun& run) {
        const UtcConverter::UtcTime start = converter.toUtc(run.start);
        const UtcConverter::UtcTime end = converter.toUtc(run.end);
        const std::int64_t excess = TimedRun{start.time, end.time, run.duration}.getExcess();
        return excess == 0 || excess == start.ambiguityOffset || -excess == end.ambiguityOffset;
    }));
}

} // namespace

ClockChangeEvidence inferZoneFromClockChanges(const RunColumns& runs, const std::vector<SourceSpan>& spans,
                                              const QTimeZone& readZone)
{
    TimeRange extent = {TimeRange::maxTime, 0};
    std::size_t mismatchCount = 0;
    bool hasNegativeExcess = false;
    forEachTimedRun(runs, spans, [&](const TimedRun& run) {
        extent = {std::min(extent.from, run.start), std::max(extent.to, run.end)};
        if (run.isOffByAnHour()) [[unlikely]] {
            ++mismatchCount;
            hasNegativeExcess |= run.getExcess() < 0;
        }
    });
    if (extent.isEmpty())
        return {readZone};

    std::vector<QTimeZone> zones = {readZone};
    for (const char* id : commonTimeZoneIds) {
        if (mismatchCount > 0 && readZone.id() != id)
            zones.emplace_back(id);
    }
    // Only the runs near a clock change can tell the zones apart. A local time is up to a day from UTC.
    const Coverage changes = findClockChanges(zones, extent, mismatchCount > 0 ? 2 * secondsPerDay : 1);
    if (changes.isEmpty())
        return {readZone};
    std::vector<TimedRun> localRuns;
    UtcOffsetCache offsets(readZone);
    forEachTimedRun(runs, spans, [&](const TimedRun& run) {
        if (changes.countCoveredSeconds({run.start, std::max(run.start + 1, run.end)}) > 0)
            localRuns.push_back({run.start + Time(offsets.getOffset(run.start)),
                                 run.end + Time(offsets.getOffset(run.end)), run.duration});
    });

    std::vector<std::size_t> counts;
    counts.reserve(zones.size());
    for (const QTimeZone& zone : zones)
        counts.push_back(countConsistentRuns(localRuns, zone));
    auto best = std::ranges::max_element(counts);
    // One run that lasts an hour longer than its Elapsed may have been suspended.
    if (*best == counts.front() + 1 && !hasNegativeExcess)
        best = counts.begin();
    const QTimeZone& zone = zones[std::size_t(best - counts.begin())];
    const bool showsClockChange = *best > countConsistentRuns(localRuns, QTimeZone::utc());
    return {zone, showsClockChange && (best == counts.begin() || std::ranges::count(counts, *best) == 1)};
}

} // namespace corehours
