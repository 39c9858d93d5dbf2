// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"
#include "model/data/source_info.h"

#include <span>

namespace corehours {

/// Separates the metadata of a load's sources, so that the newest export takes precedence in whichever order they are
/// read. A source without an export time counts as newer than those read before it.
class MetadataHistory {
public:
    /// Takes the lists that `source` added to `metadata`, other than the nodes, and counts them in `source`.
    void takeFromSource(ClusterMetadata& metadata, SourceInfo& source);

    /// Likewise for a workspace that was made from `sources`.
    void takeFromWorkspace(ClusterMetadata& metadata, std::span<const SourceInfo> sources);

    /// Returns the lists that takeFromSource() took for `source`.
    ClusterMetadata& getSourceMetadata(const SourceInfo& source);

    /// Returns the lists to `metadata`, oldest source first, for ClusterMetadata::mergeDuplicates().
    void restoreInOrder(ClusterMetadata& metadata) &&;

private:
    struct Snapshot {
        ClusterMetadata metadata;
        Time exportTime = unknown<Time>;
        bool isComplete = true; ///< false for a subset, which has shortened ancestries and redacted names
        Time sortTime = 0;
        const SourceInfo* source = nullptr; ///< null for a workspace
    };

    void takeSnapshot(ClusterMetadata& metadata, Time exportTime, bool isComplete);
    void alignWithDatabases();
    void removeSupersededReservations();

    std::vector<Snapshot> m_snapshots;
    Time m_latestTime = 0;
    bool m_hasUndatedShareSamples = false;
};

} // namespace corehours
