// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/node_events.h"

namespace corehours {

void addNodeEvent(const EventRow& row, ClusterMetadata& metadata)
{
    const bool isOngoing = row.end == 0 || !isKnown(row.end);
    const TimeRange range{row.start, isOngoing ? TimeRange::maxTime : row.end};
    if (!row.node.isEmpty()) {
        metadata.outages.push_back({.cluster = row.cluster,
                                    .node = row.node,
                                    .range = range,
                                    .tres = parseTres(row.tres),
                                    .reason = row.reason,
                                    .state = row.state});
    } else if (row.state == 0) {
        metadata.events.push_back({row.cluster, range, parseTres(row.tres), row.clusterNodes});
    } else {
        metadata.controllerOutages.push_back({row.cluster, range, parseTres(row.tres), {}});
    }
}

} // namespace corehours
