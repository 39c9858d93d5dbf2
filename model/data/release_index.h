// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <QVersionNumber>

namespace corehours {

/// The Slurm releases that the sources of each cluster state, and when each was in use.
class ReleaseIndex {
public:
    struct Release {
        QVersionNumber version;
        Time lastSeen = 0;
    };

    /// Scans the runs if any source states a release.
    explicit ReleaseIndex(const Dataset& data);

    /// Oldest first.
    const std::vector<Release>& getReleases(Code cluster) const { return m_byCluster[toIndex(cluster)]; }

    /// Returns the oldest release that was still in use at `time`, else the newest. Null if none is known.
    const QVersionNumber* findRelease(Code cluster, Time time) const;

private:
    void addRelease(Code cluster, const QString& text, Time lastSeen);

    std::vector<std::vector<Release>> m_byCluster;
};

/// Sets Outage::isPlanned of each outage with a known state, as the release of its time reports it.
void classifyOutages(Dataset& data);

} // namespace corehours
