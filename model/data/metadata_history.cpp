// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/metadata_history.h"

#include "model/data/metadata_merging.h"

#include <algorithm>
#include <map>
#include <utility>

namespace corehours {
namespace {

/// Gives each of `items` that equals one of `exactItems`, apart from a zone offset, the range of that one.
template <class Item, class GetKey>
void alignShiftedItems(std::vector<Item>& items, const std::vector<Item>& exactItems, GetKey getKey)
{
    constexpr std::int64_t offsetStep = 15 * std::int64_t(60);
    constexpr Seconds maxOffset = 14 * secondsPerHour;
    using Key = decltype(getKey(items.front()));
    std::map<std::pair<Key, Time>, TimeRange> exactRanges;
    for (const Item& item : exactItems)
        exactRanges[{getKey(item), item.range.from}] = item.range;
    for (Item& item : items) {
        const Key key = getKey(item);
        const TimeRange range = item.range;
        if (exactRanges.contains({key, range.from}))
            continue;
        const auto end = exactRanges.upper_bound({key, narrowOrUnknown<Time>(std::uint64_t(range.from) + maxOffset)});
        for (auto entry = exactRanges.lower_bound({key, range.from - std::min(range.from, maxOffset)}); entry != end;
             ++entry) {
            const TimeRange exact = entry->second;
            if ((std::int64_t(exact.from) - range.from) % offsetStep == 0 &&
                (exact.length() == range.length() || range.to == TimeRange::maxTime))
                item.range = exact;
        }
    }
}

} // namespace

void MetadataHistory::takeFromSource(ClusterMetadata& metadata, SourceInfo& source)
{
    source.metadataCounts = {.eventCount =
                                 metadata.events.size() + metadata.outages.size() + metadata.controllerOutages.size(),
                             .associationCount = metadata.associations.size(),
                             .reservationCount = metadata.reservations.size(),
                             .qosCount = metadata.qos.size(),
                             .configEntryCount = metadata.config.size(),
                             .shareSampleCount = metadata.shareSamples.size()};
    for (ShareSample& sample : metadata.shareSamples)
        sample.time = valueOr(sample.time, source.exportTime);
    if (m_hasUndatedShareSamples && !metadata.shareSamples.empty() && !isKnown(source.exportTime))
        source.addNote(ImportNote::Severity::Notice,
                       "sshare prints no time, so these values replace those of an earlier sshare file");
    takeSnapshot(metadata, source.exportTime, true);
    m_snapshots.back().source = &source;
}

ClusterMetadata& MetadataHistory::getSourceMetadata(const SourceInfo& source)
{
    const auto snapshot = std::ranges::find(m_snapshots, &source, &Snapshot::source);
    Q_ASSERT(snapshot != m_snapshots.end());
    return snapshot->metadata;
}

void MetadataHistory::takeFromWorkspace(ClusterMetadata& metadata, std::span<const SourceInfo> sources)
{
    Time exportTime = unknown<Time>;
    for (const SourceInfo& source : sources)
        exportTime = maxKnown(exportTime, source.exportTime);
    // Undated exports may have been added after the last dated one.
    for (const SourceInfo& source : sources) {
        if (isKnown(exportTime) && source.window && !source.window->isEmpty())
            exportTime = std::max(exportTime, source.window->to - 1);
    }
    takeSnapshot(metadata, exportTime, std::ranges::none_of(sources, [](const SourceInfo& source) {
                     return source.subsetOrigin.has_value();
                 }));
}

void MetadataHistory::takeSnapshot(ClusterMetadata& metadata, Time exportTime, bool isComplete)
{
    m_latestTime = maxKnown(m_latestTime, exportTime);
    m_hasUndatedShareSamples =
        m_hasUndatedShareSamples || std::ranges::contains(metadata.shareSamples, unknown<Time>, &ShareSample::time);
    Snapshot& snapshot = m_snapshots.emplace_back(std::exchange(metadata, {}), exportTime, isComplete,
                                                  valueOr(exportTime, m_latestTime));
    metadata.nodes = std::exchange(snapshot.metadata.nodes, {});
}

/// slurmdbd moves or deletes the row of a reservation that has not started, so only a cluster's newest export says
/// which reservations lie ahead.
void MetadataHistory::removeSupersededReservations()
{
    std::map<QString, Time> latestTimeByCluster;
    for (const Snapshot& snapshot : m_snapshots) {
        const auto addClusters = [&](const auto& items) {
            for (const auto& item : items)
                latestTimeByCluster[item.cluster] = maxKnown(latestTimeByCluster[item.cluster], snapshot.exportTime);
        };
        if (snapshot.isComplete) {
            addClusters(snapshot.metadata.reservations);
            addClusters(snapshot.metadata.associations);
        }
    }
    for (Snapshot& snapshot : m_snapshots) {
        std::erase_if(snapshot.metadata.reservations, [&](const Reservation& reservation) {
            return reservation.range.from > snapshot.exportTime &&
                   latestTimeByCluster[reservation.cluster] > snapshot.exportTime;
        });
    }
}

/// A database has no zone to get wrong, so its times replace those of lists that were read in another zone.
void MetadataHistory::alignWithDatabases()
{
    for (const Snapshot& database : m_snapshots) {
        if (!database.source || !database.source->includesAllUsers)
            continue;
        for (Snapshot& snapshot : m_snapshots) {
            if (snapshot.source && snapshot.source->includesAllUsers)
                continue;
            alignShiftedItems(snapshot.metadata.reservations, database.metadata.reservations,
                              [](const Reservation& reservation) { return reservation.name; });
            alignShiftedItems(snapshot.metadata.outages, database.metadata.outages,
                              [](const Outage& outage) { return outage.node; });
            alignShiftedItems(snapshot.metadata.controllerOutages, database.metadata.controllerOutages,
                              [](const ClusterEvent& outage) { return outage.cluster; });
        }
    }
}

void MetadataHistory::restoreInOrder(ClusterMetadata& metadata) &&
{
    alignWithDatabases();
    removeSupersededReservations();
    std::ranges::stable_sort(
        m_snapshots, {}, [](const Snapshot& snapshot) { return std::pair(snapshot.isComplete, snapshot.sortTime); });
    for (Snapshot& snapshot : m_snapshots)
        appendMetadata(metadata, std::move(snapshot.metadata));
}

} // namespace corehours
