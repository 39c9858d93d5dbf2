// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/node_gpus.h"

#include <tuple>

namespace corehours {

Count countUntypedGpus(const std::vector<GpuCount>& gpuTypes)
{
    const auto untyped = std::ranges::find(gpuTypes, std::string(), &GpuCount::type);
    return untyped == gpuTypes.end() ? 0 : untyped->count;
}

void setNodeGpuCount(Node& node, Count gpuCount)
{
    node.gpuCount = gpuCount;
    if (node.gpuTypes.size() == 1 && valueOr(gpuCount, 0) > 0)
        node.gpuTypes.front().count = gpuCount;
    else if (sumGpuCounts(node.gpuTypes) != gpuCount)
        node.gpuTypes.clear();
}

void updateNodeGpus(Node& node, const Node& newerNode)
{
    if (!newerNode.gpuTypes.empty())
        node.gpuTypes = newerNode.gpuTypes;
    setNodeGpuCount(node, valueOr(newerNode.gpuCount, node.gpuCount));
    node.shardCount = valueOr(newerNode.shardCount, node.shardCount);
    node.mpsCount = valueOr(newerNode.mpsCount, node.mpsCount);
    node.hasUnaccountedGpus = node.hasUnaccountedGpus || newerNode.hasUnaccountedGpus;
}

void mergeNodeGpus(Node& node, const Node& other)
{
    const auto getRank = [](const Node& candidate) {
        std::vector<std::pair<std::string, Count>> types;
        types.reserve(candidate.gpuTypes.size());
        for (const GpuCount& gpus : candidate.gpuTypes)
            types.emplace_back(gpus.type, gpus.count);
        const Count total = sumGpuCounts(candidate.gpuTypes);
        return std::tuple(total, total - countUntypedGpus(candidate.gpuTypes), types);
    };
    if (getRank(other) > getRank(node))
        node.gpuTypes = other.gpuTypes;
    setNodeGpuCount(node, maxKnown(node.gpuCount, other.gpuCount));
    node.shardCount = maxKnown(node.shardCount, other.shardCount);
    node.mpsCount = maxKnown(node.mpsCount, other.mpsCount);
    node.hasUnaccountedGpus = node.hasUnaccountedGpus || other.hasUnaccountedGpus;
}

} // namespace corehours
