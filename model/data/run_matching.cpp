// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/run_matching.h"

#include <cstdlib>

namespace corehours {
namespace {

/// The evidence that two records describe the same run, from weakest to strongest.
enum class MatchStrength {
    None,
    OneUnfinished,
    SameState,
    SameOutcome,
    ShiftedByZone,
    AmbiguousDstHour,
    SameTimestamp
};

// Prevents quadratic time when a corrupt file repeats one id many times.
constexpr std::size_t maxComparedRunCount = 256;

/// Returns `a - b` in seconds, by Submit if both have it, otherwise by Start.
std::optional<std::int64_t> computeTimeOffset(const Run& a, const Run& b)
{
    if (isKnown(a.submit) && isKnown(b.submit))
        return std::int64_t(a.submit) - b.submit;
    if (isKnown(a.start) && isKnown(b.start))
        return std::int64_t(a.start) - b.start;
    return std::nullopt;
}

bool isEqualOrUnknown(auto a, auto b)
{
    return a == b || !isKnown(a) || !isKnown(b);
}

bool hasExplicitUtcOffsets(const Dataset& data, const Run& run)
{
    return data.sources[run.source].zone.isEmpty();
}

MatchStrength matchByTimeOffset(const Dataset& data, const Run& a, const Run& b, std::int64_t offset)
{
    constexpr std::int64_t zoneGranularitySeconds = 900;
    constexpr std::int64_t maxZoneDifference = 26 * secondsPerHour;
    if (offset == 0)
        return MatchStrength::SameTimestamp;
    if (std::abs(offset) == secondsPerHour && (a.hasAmbiguousTime == Flag::Yes || b.hasAmbiguousTime == Flag::Yes))
        return MatchStrength::AmbiguousDstHour;
    const bool hasDifferentZone = data.sources[a.source].zone != data.sources[b.source].zone;
    const bool isZoneOffset = offset % zoneGranularitySeconds == 0 && std::abs(offset) <= maxZoneDifference;
    return hasDifferentZone && isZoneOffset ? MatchStrength::ShiftedByZone : MatchStrength::None;
}

MatchStrength computeMatchStrength(const Dataset& data, const SourceRecord& first, const SourceRecord& second)
{
    const Run& a = first.run;
    const Run& b = second.run;
    const bool isSameSource = a.source == b.source;
    const bool areBothPendingArrays = a.idKind == IdKind::PendingArrayTasks && b.idKind == IdKind::PendingArrayTasks;
    const bool hasDifferentTasks = areBothPendingArrays && a.idText != b.idText &&
                                   first.isFinished + second.isFinished > 0 &&
                                   (isKnown(a.rawId) && isKnown(b.rawId) ? a.rawId != b.rawId : isSameSource);
    const bool areIdsComparable = data.sources[a.source].anonymization == data.sources[b.source].anonymization;
    if (!isEqualOrUnknown(a.cluster, b.cluster) || hasDifferentTasks || !areIdsComparable)
        return MatchStrength::None;

    const bool isSameOutcome = isEqualOrUnknown(a.state, b.state) && isEqualOrUnknown(a.elapsed, b.elapsed);
    const bool isOneUnfinished = !first.isFinished || !second.isFinished;
    // Up to Slurm 22.05, the records of a resized job share their Start and differ only in Submit.
    if (isSameSource && !isKnown(a.submit) && !isOneUnfinished && !isEqualOrUnknown(a.state, b.state))
        return MatchStrength::None;
    if (const auto offset = computeTimeOffset(a, b)) {
        const MatchStrength timeMatch = matchByTimeOffset(data, a, b, *offset);
        return timeMatch == MatchStrength::ShiftedByZone && !isSameOutcome && !isOneUnfinished ? MatchStrength::None
                                                                                               : timeMatch;
    }
    if (isSameOutcome)
        return MatchStrength::SameOutcome;
    if (isSameSource)
        return MatchStrength::None;
    return a.state == b.state ? MatchStrength::SameState
           : isOneUnfinished  ? MatchStrength::OneUnfinished
                              : MatchStrength::None;
}

void alignTimestamps(Dataset& data, Run& run, const Run& reference, MatchStrength match)
{
    const std::int64_t offset = computeTimeOffset(run, reference).value_or(0);
    if (match == MatchStrength::AmbiguousDstHour) {
        (isKnown(run.submit) && isKnown(reference.submit) ? run.submit : run.start) -= Time(offset);
    } else if (match == MatchStrength::ShiftedByZone) {
        for (Time Run::* member : {&Run::submit, &Run::eligible, &Run::start, &Run::end}) {
            Time& time = run.*member;
            if (!isKnown(time))
                continue;
            time -= Time(offset);
            // The offset differs by an hour if the clocks changed since Submit.
            if (isKnown(reference.*member) && std::abs(std::int64_t(time) - reference.*member) == secondsPerHour)
                time = reference.*member;
        }
        data.sources[run.source].addNote(ImportNote::Severity::Warning,
                                         "Another source has this run with shifted timestamps: check the time zone");
    }
}

} // namespace

bool areDistinctRuns(const RunColumns& runs, const std::vector<Row>& rows)
{
    Time previousSubmit = 0;
    return std::ranges::all_of(rows, [&](Row row) {
        const Time submit = runs.submit[row];
        return isKnown(submit) && submit > std::exchange(previousSubmit, submit) &&
               runs.hasAmbiguousTime[row] == Flag::No && runs.source[row] == runs.source[rows.front()];
    });
}

std::vector<std::vector<SourceRecord>> groupRecordsByRun(Dataset& data, std::vector<SourceRecord> records)
{
    // The most complete records come first and start the groups; equally complete records are ordered by time.
    std::ranges::stable_sort(records, {}, [&](const SourceRecord& record) {
        const Run& run = record.run;
        return std::tuple(!isKnown(run.cluster), !isKnown(run.submit), !hasExplicitUtcOffsets(data, run),
                          valueOr(run.submit, run.start));
    });

    std::vector<std::vector<SourceRecord>> runs;
    for (SourceRecord& record : records) {
        MatchStrength bestMatch = MatchStrength::None;
        std::vector<SourceRecord>* bestRun = nullptr;
        // Latest first: without `--duplicates`, that is the run that sacct shows.
        for (std::size_t reverseIndex = 1; reverseIndex <= std::min(runs.size(), maxComparedRunCount); ++reverseIndex) {
            std::vector<SourceRecord>& run = runs[runs.size() - reverseIndex];
            if (const MatchStrength match = computeMatchStrength(data, run.front(), record); match > bestMatch) {
                bestMatch = match;
                bestRun = &run;
            }
        }
        if (bestRun)
            alignTimestamps(data, record.run, bestRun->front().run, bestMatch);
        (bestRun ? *bestRun : runs.emplace_back()).push_back(record);
    }
    return runs;
}

} // namespace corehours
