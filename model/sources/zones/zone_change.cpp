// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/zones/zone_change.h"

#include "model/data/utc_offset_cache.h"
#include "model/slurm/utc_converter.h"
#include "model/sources/formats/sacct_text/repeated_hour.h"

#include <array>

namespace corehours {
namespace {

/// Converts a timestamp that was read in one zone to another. Not thread-safe.
class ZoneChange {
public:
    ZoneChange(const QTimeZone& oldZone, const QTimeZone& newZone) : m_oldOffsets(oldZone), m_newZone(newZone) {}

    UtcConverter::UtcTime convert(Time time)
    {
        if (time < 2 * secondsPerDay || time > TimeRange::maxTime - 4 * secondsPerDay)
            return {time, 0};
        DayShift& day = m_days[time / secondsPerDay % m_days.size()];
        if (day.dayNumber != time / secondsPerDay) [[unlikely]]
            day = computeDayShift(time / secondsPerDay);
        return day.isConstant ? UtcConverter::UtcTime{time + day.shift, 0} : convertUncached(time);
    }

    /// Converts a record's times, and uses `duration` to resolve ambiguous ones. Returns whether one before End was.
    bool convert(sacct::RecordTimes& times, Seconds duration)
    {
        std::array<Seconds, 4> repeatOffsets{};
        for (std::size_t i = 0; i < times.size(); ++i) {
            const UtcConverter::UtcTime converted = convert(times[i]);
            times[i] = converted.time;
            repeatOffsets[i] = converted.ambiguityOffset;
        }
        if (repeatOffsets != std::array<Seconds, 4>())
            times = sacct::resolveRepeatedHour(times, repeatOffsets, duration);
        return repeatOffsets[0] + repeatOffsets[2] > 0;
    }

private:
    struct DayShift {
        Count dayNumber = unknown<Count>;
        Time shift = 0; ///< modulo 2^32
        bool isConstant = false;
    };

    [[gnu::noinline]] DayShift computeDayShift(Count dayNumber)
    {
        // Compares the ends of the day with a margin, since the hours on both sides of a clock change are special.
        const Time first = dayNumber * secondsPerDay - 3 * secondsPerHour;
        const Time last = first + secondsPerDay + 6 * secondsPerHour;
        const Time shift = convertUncached(first).time - first;
        return {dayNumber, shift,
                convertUncached(last).time - last == shift &&
                    m_oldOffsets.getOffset(first) == m_oldOffsets.getOffset(last)};
    }

    [[gnu::noinline]] UtcConverter::UtcTime convertUncached(Time time)
    {
        const int offset = m_oldOffsets.getOffset(time);
        // A local time that the old zone skips was read as the time an hour later, so this may be either.
        if (m_oldOffsets.getOffset(time - secondsPerHour) + int(secondsPerHour) == offset) [[unlikely]] {
            const Time earlier = m_newZone.toUtc(time + Time(offset) - secondsPerHour).time;
            return {earlier, m_newZone.toUtc(time + Time(offset)).time - earlier};
        }
        return m_newZone.toUtc(time + Time(offset));
    }

    std::vector<DayShift> m_days = std::vector<DayShift>(2048);
    UtcOffsetCache m_oldOffsets;
    UtcConverter m_newZone;
};

[[gnu::flatten]] void changeRunZone(RunColumns& runs, const SourceSpan& span, ZoneChange change)
{
    for (Row row = span.firstRun; row < span.endRun; ++row) {
        sacct::RecordTimes times = {runs.submit[row], runs.eligible[row], runs.start[row], runs.end[row]};
        const Seconds elapsed = runs.elapsed[row];
        const bool isAmbiguous =
            change.convert(times, isKnown(elapsed) ? sumKnown(elapsed, runs.suspended[row]) : elapsed);
        runs.submit.set(row, times[0]);
        runs.eligible.set(row, times[1]);
        runs.start.set(row, times[2]);
        runs.end.set(row, times[3]);
        runs.hasAmbiguousTime.set(row, isAmbiguous ? Flag::Yes : Flag::No);
    }
}

/// Requires the runs to be converted: a step does not start before its run, which can resolve its own times.
[[gnu::flatten]] void changeStepZone(StepColumns& steps, const RunColumns& runs, const SourceSpan& span,
                                     ZoneChange change)
{
    for (Row row = span.firstStep; row < span.endStep; ++row) {
        const UtcConverter::UtcTime start = change.convert(steps.start[row]);
        const UtcConverter::UtcTime end = change.convert(steps.end[row]);
        sacct::RecordTimes times = {unknown<Time>, runs.start[steps.run[row]], start.time, end.time};
        if (start.ambiguityOffset + end.ambiguityOffset > 0)
            times = sacct::resolveRepeatedHour(times, {0, 0, start.ambiguityOffset, end.ambiguityOffset},
                                               steps.elapsed[row]);
        steps.start.set(row, times[2]);
        steps.end.set(row, times[3]);
    }
}

void changeMetadataZone(ClusterMetadata& metadata, ZoneChange change)
{
    forEachMetadataList(
        [&](auto& items) {
            for ([[maybe_unused]] auto& item : items) {
                if constexpr (requires { item.range; })
                    item.range = {change.convert(item.range.from).time, change.convert(item.range.to).time};
                if constexpr (requires { item.forcedStart; })
                    item.forcedStart = change.convert(item.forcedStart).time;
            }
        },
        metadata);
}

} // namespace

void changeSourceZone(DatasetBuilder& builder, const SourceSpan& span, ClusterMetadata& metadata, const QTimeZone& zone)
{
    const ZoneChange change(QTimeZone(span.source->zone), zone);
    changeRunZone(builder.runs(), span, change);
    changeStepZone(builder.steps(), builder.runs(), span, change);
    changeMetadataZone(metadata, change);
    span.source->zone = zone.id();
}

} // namespace corehours
