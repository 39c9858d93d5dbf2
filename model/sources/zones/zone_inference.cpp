// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/zones/zone_inference.h"

#include "model/data/shared_ids.h"
#include "model/data/utc_offset_cache.h"
#include "model/sources/zones/clock_changes.h"
#include "model/sources/zones/zone_change.h"
#include "model/support/time_zone_names.h"

#include <cstdlib>
#include <map>

namespace corehours {
namespace {

/// For each UTC hour and each offset, the number of runs whose local time had that offset then.
using OffsetSamples = std::map<std::pair<Time, int>, std::size_t>;

/// Returns the timestamps of the rows `a` and `b` by which they can be compared, unless they are different runs.
std::optional<std::pair<Time, Time>> getComparableTimes(const RunColumns& runs, Row a, Row b)
{
    constexpr Seconds clockChangeGranularity = 1800;
    const auto isEqualOrUnknown = [&](const auto& column) {
        return column[a] == column[b] || !isKnown(column[a]) || !isKnown(column[b]);
    };
    if (!isEqualOrUnknown(runs.cluster) || !isEqualOrUnknown(runs.state) || !isEqualOrUnknown(runs.elapsed))
        return std::nullopt;
    const bool hasSubmits = isKnown(runs.submit[a]) && isKnown(runs.submit[b]);
    const bool hasStarts = isKnown(runs.start[a]) && isKnown(runs.start[b]);
    const auto getWait = [&](Row row) { return std::int64_t(runs.start[row]) - runs.submit[row]; };
    if (hasSubmits && hasStarts && (getWait(a) - getWait(b)) % clockChangeGranularity != 0)
        return std::nullopt;
    if (hasSubmits)
        return std::pair(runs.submit[a], runs.submit[b]);
    return hasStarts ? std::optional(std::pair(runs.start[a], runs.start[b])) : std::nullopt;
}

/// Whether the timestamps of `reference` can show that those of `source` were read in the wrong zone.
bool isZoneReference(const SourceInfo& reference, const SourceInfo& source)
{
    return !reference.isZoneGuessed && reference.zone != source.zone && reference.anonymization == source.anonymization;
}

bool hasZoneReference(DatasetBuilder& builder, const SourceSpan& span)
{
    return span.endRun > span.firstRun && std::ranges::any_of(builder.sources(), [&](const SourceInfo& other) {
               return other.runCount > 0 && isZoneReference(other, *span.source);
           });
}

/// Compares the local times of the runs in sources with a guessed zone with the same runs in other sources.
std::map<const SourceInfo*, OffsetSamples> sampleSharedRuns(DatasetBuilder& builder)
{
    constexpr std::int64_t zoneGranularity = 900;
    constexpr std::int64_t maxOffset = 14 * secondsPerHour;
    // Keeps the time linear if a corrupt file repeats one id.
    constexpr std::size_t maxComparedRowCount = 64;
    const RunColumns& runs = builder.runs();
    std::map<const SourceInfo*, OffsetSamples> samples;
    std::map<QByteArray, UtcOffsetCache> offsetsByZone;
    const auto compareRows = [&](Row row, Row referenceRow) {
        const SourceInfo& source = builder.getSourceOfRun(row);
        if (!source.isZoneGuessed || !isZoneReference(builder.getSourceOfRun(referenceRow), source))
            return;
        const auto times = getComparableTimes(runs, row, referenceRow);
        if (!times)
            return;
        if (!offsetsByZone.contains(source.zone))
            offsetsByZone.emplace(source.zone, QTimeZone(source.zone));
        const auto [time, utcTime] = *times;
        const std::int64_t offset = std::int64_t(time) + offsetsByZone.at(source.zone).getOffset(time) - utcTime;
        if (offset % zoneGranularity == 0 && std::abs(offset) <= maxOffset)
            ++samples[&source][{utcTime - utcTime % secondsPerHour, int(offset)}];
    };
    const SharedIds ids(runs);
    for (const CandidateRows* candidates : {&ids.byRawId, &ids.byCompoundId}) {
        forEachSharedId(*candidates, [&](const std::vector<Row>& rows) {
            const std::span comparedRows(rows.data(), std::min(rows.size(), maxComparedRowCount));
            for (const Row row : comparedRows) {
                for (const Row referenceRow : comparedRows)
                    compareRows(row, referenceRow);
            }
        });
    }
    return samples;
}

/// Returns the zone that has the offsets of the most `samples`, or an invalid zone unless that is over half of them.
QTimeZone findZoneWithOffsets(const OffsetSamples& samples, const QTimeZone& preferredZone)
{
    std::size_t totalCount = 0;
    for (const auto& [sample, count] : samples)
        totalCount += count;
    QTimeZone bestZone;
    std::size_t bestCount = totalCount / 2;
    const auto fitsAllSamples = [&](const QTimeZone& zone) {
        UtcOffsetCache offsets(zone);
        std::size_t matchCount = 0;
        for (const auto& [sample, count] : samples)
            matchCount += offsets.getOffset(sample.first) == sample.second ? count : 0;
        if (matchCount > bestCount) {
            bestCount = matchCount;
            bestZone = zone;
        }
        return matchCount == totalCount;
    };
    const auto loadZone = [](const QByteArray& id) { return QTimeZone(id); };
    if (!fitsAllSamples(preferredZone) && std::ranges::none_of(commonTimeZoneIds, fitsAllSamples, loadZone) &&
        !bestZone.isValid())
        std::ignore = std::ranges::any_of(QTimeZone::availableTimeZoneIds(), fitsAllSamples, loadZone);
    return bestZone;
}

} // namespace

ZoneChoice resolveSourceZones(DatasetBuilder& builder, MetadataHistory& metadataHistory, const ZoneChoice& defaultZone,
                              bool hasWorkspace)
{
    const auto applyZone = [&](const SourceSpan& span, const ZoneChoice& choice, const QString& reason) {
        SourceInfo& source = *span.source;
        source.isZoneGuessed = choice.isGuessed;
        if (source.zone == choice.zone.id())
            return;
        changeSourceZone(builder, span, metadataHistory.getSourceMetadata(source), choice.zone);
        if (!reason.isEmpty())
            source.addNote(ImportNote::Severity::Notice, "The times are read in " + source.zone + ", " + reason);
    };
    std::vector<SourceSpan> spans;
    for (const SourceSpan& span : builder.getSourceSpans()) {
        span.source->isZoneGuessed = span.source->isZoneGuessed && !span.source->zone.isEmpty();
        if (span.source->isZoneGuessed)
            spans.push_back(span);
    }

    std::optional<ZoneChoice> sharedRunZone;
    if (std::ranges::any_of(spans, std::bind_front(hasZoneReference, std::ref(builder)))) {
        const auto samplesBySource = sampleSharedRuns(builder);
        for (const SourceSpan& span : spans) {
            const auto samples = samplesBySource.find(span.source);
            if (samples == samplesBySource.end())
                continue;
            const ZoneChoice choice{findZoneWithOffsets(samples->second, sharedRunZone.value_or(defaultZone).zone)};
            if (choice.zone.isValid()) {
                applyZone(span, choice, "where they agree with the same runs in another source");
                sharedRunZone = sharedRunZone.value_or(choice);
            }
        }
        std::erase_if(spans, [](const SourceSpan& span) { return !span.source->isZoneGuessed; });
    }

    // The remaining sources share one zone, since only some of the monthly exports can show a clock change.
    ZoneChoice choice = sharedRunZone.value_or(defaultZone);
    for (const SourceSpan& span : spans)
        applyZone(span, choice, {});
    if (hasWorkspace)
        return choice;
    const ClockChangeEvidence evidence = inferZoneFromClockChanges(builder.runs(), spans, choice.zone);
    if (evidence.zone == choice.zone && !evidence.isConclusive)
        return choice;
    choice = {evidence.zone, !evidence.isConclusive};
    for (const SourceSpan& span : spans)
        applyZone(span, choice, "whose clock changes fit the jobs' Start, End and Elapsed");
    return choice;
}

} // namespace corehours
