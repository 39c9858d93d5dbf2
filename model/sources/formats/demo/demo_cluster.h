// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"
#include "model/sources/formats/demo/demo_catalogue.h"
#include "model/sources/formats/demo/demo_policy.h"

#include <span>
#include <string>
#include <vector>

namespace corehours::demo {

/// The job count that fills one island (an independently scheduled group of nodes) for a year. A higher count adds
/// islands; a lower count shortens the period.
inline constexpr std::uint64_t jobsPerIslandYear = 50'000;

inline constexpr std::string_view clusterName = "aurelia";

struct User {
    std::string name;
    Count uid = 0;
    const Group* group = nullptr;
    TimeRange activePeriod;
    Count activityPercent = 100;
    Count efficiencyPercent = 100;    ///< relative to the application's achievable efficiency
    Count memoryRequestPercent = 130; ///< requested memory relative to required memory
    Count timeLimitPercent = 150;     ///< requested time limit relative to the typical duration
    Count failurePercent = 3;
};

/// The nodes, users and simulation period, scaled to `jobCount`.
struct Cluster {
    Cluster(std::uint64_t jobCount, std::uint64_t seed);

    TimeRange period;
    Count islandCount = 1;
    std::vector<User> users;
    std::vector<TimeRange> maintenanceWindows; ///< apply to every node
    std::vector<NodeReservation> reservations;
    std::array<std::vector<TimeRange>, nodeTypes.size()>
        failures; ///< indexed by node type and node; most ranges are empty

    Count nodeCount(std::size_t typeIndex) const { return islandCount * nodeTypes[typeIndex].nodesPerIsland; }
    Time getTimeAtPercent(Count percent) const;

    /// Formats ascending zero-based `nodeIndices` as `cn007` or `cn[007-009,012]`.
    std::string formatHostList(std::size_t typeIndex, std::span<const Count> nodeIndices) const;

    ClusterMetadata buildMetadata() const;
};

} // namespace corehours::demo
