// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <string_view>
#include <vector>

// The fictional site's reservations, limits and configuration. The scheduler honours what the metadata states.
namespace corehours::demo {

struct Cluster;

/// Standard nodes of the first island, which only jobs of `accounts` may use during `range`.
struct NodeReservation {
    Count id = 0;
    std::string_view name;
    TimeRange range;
    Count firstNodeIndex = 0, nodeCount = 0;
    std::vector<std::string_view> accounts;

    bool containsNode(Count nodeIndex) const { return nodeIndex - firstNodeIndex < nodeCount; }
};

inline constexpr Seconds maxTimeLimit = 5 * secondsPerDay;
inline constexpr Count billingPerGpu = 16;

// Limits for each island.
inline constexpr Count maxStandardCpusPerUser = 768; ///< by the QoS of the partition `compute`
inline constexpr Count maxA100sPerAccount = 20;      ///< by each group's association

/// Returns the reservations that lie within `period`, in order of their start. They do not overlap.
std::vector<NodeReservation> planNodeReservations(TimeRange period);

/// Returns the multifactor priority of a job of `qos` that has been eligible for `age`.
Count computePriority(std::string_view qos, Seconds age);

/// Adds the associations, QoS, configuration and reservations of `cluster` to `metadata`, which has its events.
void addPolicyMetadata(const Cluster& cluster, ClusterMetadata& metadata);

} // namespace corehours::demo
