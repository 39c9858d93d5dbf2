// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/cluster_metadata.h"

#include "model/data/metadata_merging.h"
#include "model/data/node_gpus.h"

namespace corehours {
namespace {

/// An event that is still open in one source may have an end time in another.
constexpr auto keepEarliestEnd = [](auto& event, const auto& other) {
    event.range.to = std::min(event.range.to, other.range.to);
};

} // namespace

void ClusterMetadata::mergeDuplicates()
{
    mergeItemsByKey(
        nodes, [](const Node& node) { return std::tie(node.cluster, node.name); },
        [](Node& node, const Node& other) {
            // Some node lists include specialized cores in the CPU count; accounting excludes them.
            node.cpuCount = std::min(node.cpuCount, other.cpuCount);
            node.memory = maxKnown(node.memory, other.memory);
            mergeNodeGpus(node, other);
            node.threadsPerCore = maxKnown(node.threadsPerCore, other.threadsPerCore);
            node.partitions += other.partitions;
        });
    for (Node& node : nodes) {
        node.partitions.removeDuplicates();
        node.partitions.sort();
    }
    mergeItemsByKey(
        events, [](const ClusterEvent& event) { return std::tie(event.cluster, event.range.from); }, keepEarliestEnd);
    for (std::size_t i = 1; i < events.size(); ++i) {
        if (events[i - 1].cluster == events[i].cluster)
            events[i - 1].range.to = std::min(events[i - 1].range.to, events[i].range.from);
    }
    mergeItemsByKey(
        outages, [](const Outage& outage) { return std::tie(outage.cluster, outage.node, outage.range.from); },
        keepEarliestEnd);
    mergeItemsByKey(
        controllerOutages, [](const ClusterEvent& event) { return std::tie(event.cluster, event.range.from); },
        keepEarliestEnd);
    mergeDuplicatePolicies(*this);
}

} // namespace corehours
