// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <functional>

namespace corehours {

/// Returns the CPU count of a node; unknown if no source gives it.
using NodeCpuLookup = std::function<Count(const QString& cluster, const QString& node)>;

/// Returns the outages of `metadata` and, for each node of each maintenance reservation, a planned one of its share of
/// the reservation's CPUs. Sorted by cluster, node and start. Empty if there is no such reservation.
std::vector<Outage> mergeMaintenanceIntoOutages(const ClusterMetadata& metadata, const NodeCpuLookup& getCpuCount);

} // namespace corehours
