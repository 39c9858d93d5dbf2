// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

namespace corehours {

/// A row of slurmdbd's event table, from the database or from `sacctmgr show event`.
struct EventRow {
    QString cluster;
    QString node; ///< empty for an event of the whole cluster
    Time start = 0;
    Time end = 0;            ///< zero or unknown while the event is ongoing
    std::uint32_t state = 0; ///< StateRaw
    std::string tres;        ///< in sacct's format
    QString clusterNodes;
    QString reason;
};

/// Adds `row` to `metadata` as a cluster event, a node outage or a controller outage.
void addNodeEvent(const EventRow& row, ClusterMetadata& metadata);

} // namespace corehours
