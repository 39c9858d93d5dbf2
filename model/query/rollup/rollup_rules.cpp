// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/rollup/rollup_rules.h"

#include "model/data/release_index.h"

namespace corehours {

std::vector<RollupRules> listRollupRules(const Dataset& data, const QString& cluster)
{
    std::vector<ReleaseIndex::Release> releases =
        ReleaseIndex(data).getReleases(data.dictionaries->cluster.find(cluster.toStdString()));
    if (releases.empty()) {
        const bool hasPids = std::ranges::any_of(data.metadata.events, [&](const ClusterEvent& event) {
            return event.cluster == cluster && event.totals.hasPids;
        });
        releases.push_back({QVersionNumber(26, hasPids ? 11 : 5)});
    }
    releases.back().lastSeen = TimeRange::maxTime;
    std::vector<RollupRules> rules;
    rules.reserve(releases.size());
    for (const auto& [version, lastSeen] : releases)
        rules.push_back({.validUntil = lastSeen,
                         .countsWholeWait = version >= QVersionNumber(21, 8, 7),
                         .countsWaitInIgnoreJobsReservation = version >= QVersionNumber(23, 2),
                         .endsReservationAtNextRow = version >= QVersionNumber(26, 11),
                         .usesJobSizeInReservation = version >= QVersionNumber(26, 11)});
    return rules;
}

} // namespace corehours
