// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/release_index.h"

#include <absl/container/flat_hash_map.h>
#include <algorithm>

namespace corehours {

ReleaseIndex::ReleaseIndex(const Dataset& data) : m_byCluster(data.dictionaries->cluster.size())
{
    if (std::ranges::all_of(data.sources, &QString::isEmpty, &SourceInfo::slurmRelease))
        return;
    std::vector<absl::flat_hash_map<Code, Time>> lastStartsBySource(data.sources.size());
    absl::flat_hash_map<Code, Time> clusters;
    const RunColumns& runs = data.runs;
    for (Row row = 0; row < data.size();) {
        const Count source = runs.source[row];
        const Code cluster = runs.cluster[row];
        clusters.try_emplace(cluster, 0);
        for (Time& lastStart = lastStartsBySource[source][cluster];
             row < data.size() && runs.source[row] == source && runs.cluster[row] == cluster; ++row)
            lastStart = maxKnown(lastStart, runs.start[row]);
    }

    for (std::size_t index = 0; index < data.sources.size(); ++index) {
        const SourceInfo& source = data.sources[index];
        // A source without runs of its own names no cluster. One that a subset emptied may be of another cluster.
        const bool isOfOnlyCluster =
            lastStartsBySource[index].empty() && clusters.size() == 1 && (source.runCount > 0 || !source.window);
        for (const auto& [cluster, lastStart] : isOfOnlyCluster ? clusters : lastStartsBySource[index])
            addRelease(cluster, source.slurmRelease, valueOr(source.exportTime, lastStart));
    }
    for (std::vector<Release>& releases : m_byCluster)
        std::ranges::sort(releases, std::less(), &Release::version);
}

const QVersionNumber* ReleaseIndex::findRelease(Code cluster, Time time) const
{
    const std::vector<Release>& releases = getReleases(cluster);
    const auto isInUse = [time](const Release& release) { return release.lastSeen >= time; };
    return releases.empty() ? nullptr : &std::find_if(releases.begin(), releases.end() - 1, isInUse)->version;
}

void ReleaseIndex::addRelease(Code cluster, const QString& text, Time lastSeen)
{
    QVersionNumber version = QVersionNumber::fromString(text);
    if (version.isNull())
        return;
    // A database states only the major release, which is taken to have all its fixes.
    if (version.segmentCount() < 3)
        version = {version.majorVersion(), version.minorVersion(), std::numeric_limits<int>::max()};
    std::vector<Release>& releases = m_byCluster[toIndex(cluster)];
    if (const auto found = std::ranges::find(releases, version, &Release::version); found != releases.end())
        found->lastSeen = std::max(found->lastSeen, lastSeen);
    else
        releases.push_back({version, lastSeen});
}

void classifyOutages(Dataset& data)
{
    constexpr Count baseStateMask = 0xf;
    constexpr Count future = 6;
    constexpr Count cloud = 0x80;
    constexpr Count poweredDown = 0x1000;
    std::optional<ReleaseIndex> releases;
    for (Outage& outage : data.metadata.outages) {
        if (!isKnown(outage.state))
            continue;
        outage.isPlanned = outage.isInMaintenance();
        const bool isFuture = (outage.state & baseStateMask) == future;
        if (outage.isPlanned || (!isFuture && (outage.state & poweredDown) == 0))
            continue;
        if (!releases)
            releases.emplace(data);
        const QVersionNumber* const version =
            releases->findRelease(data.dictionaries->cluster.find(outage.cluster.toStdString()), outage.range.from);
        outage.isPlanned = !version || *version >= (isFuture || (outage.state & cloud) != 0 ? QVersionNumber(22, 5)
                                                                                            : QVersionNumber(23, 11));
    }
}

} // namespace corehours
