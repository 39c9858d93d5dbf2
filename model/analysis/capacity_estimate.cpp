// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/capacity_estimate.h"

#include "model/data/run_gpus.h"
#include "model/query/capacity.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <array>
#include <set>

namespace corehours {
namespace {

/// CPUs, MiB and GPUs.
using AllocatedResources = std::array<std::int64_t, 3>;

/// Returns the allocation of `run` divided by its node count, rounded down; zero if unknown.
AllocatedResources getAllocationPerNode(const Dataset& data, Row run)
{
    const auto nodeCount = std::int64_t(data.placements[data.derived.placement[run]].hostIndexes.size());
    return {valueOr(data.runs.cpuCount[run], 0) / nodeCount, valueOr(data.derived.memory[run], 0) / nodeCount,
            valueOr(data.runs.gpuCount[run], 0) / nodeCount};
}

/// Returns the peak concurrent allocation of each resource by `runs`.
AllocatedResources computePeakAllocation(const Dataset& data, const std::vector<Row>& runs)
{
    AllocatedResources peak = {};
    const auto updatePeak = [&peak](const AllocatedResources& allocated) {
        std::transform(peak.begin(), peak.end(), allocated.begin(), peak.begin(),
                       [](auto a, auto b) { return std::max(a, b); });
    };
    // At equal timestamps, end events sort before start events.
    std::vector<std::tuple<std::uint64_t, int, Row>> events;
    for (const Row run : runs) {
        updatePeak(getAllocationPerNode(data, run));
        // A suspended run releases its CPUs to other runs, and the data does not record when.
        const Time start = data.runs.start[run];
        const Seconds span = data.derived.wallTime[run];
        if (!isKnown(start) || !isKnown(span) || span > data.runs.elapsed[run])
            continue;
        events.emplace_back(start, +1, run);
        events.emplace_back(std::uint64_t(start) + span, -1, run);
    }
    std::sort(events.begin(), events.end());

    AllocatedResources allocated = {};
    for (const auto& [time, sign, run] : events) {
        const AllocatedResources runAllocation = getAllocationPerNode(data, run);
        for (std::size_t i = 0; i < allocated.size(); ++i)
            allocated[i] += sign * runAllocation[i];
        updatePeak(allocated);
    }
    return peak;
}

/// Returns `gpuCount` GPUs of the only type that `runs` held, or an empty list if they held none or several.
std::vector<GpuCount> estimateGpuTypes(const Dataset& data, const std::vector<Row>& runs, Count gpuCount)
{
    std::set<std::string_view> types;
    for (const Row run : runs) {
        for (const GpuCount& gpus : getGpuTypes(data, run))
            types.insert(gpus.type);
    }
    if (types.size() != 1)
        return {};
    return {{std::string(*types.begin()), gpuCount}};
}

/// Estimates the unknown sizes of `node`. Returns true if it changed `node`.
bool estimateNode(Node& node, const Dataset& data, const std::vector<Row>& runs)
{
    const Node original = node;
    const auto [cpus, memory, gpus] = computePeakAllocation(data, runs);
    const auto setIfUnknown = [](Count& size, std::int64_t peak) {
        if (!isKnown(size) && peak > 0)
            size = Count(std::min<std::int64_t>(peak, unknown<Count> - 1));
    };
    setIfUnknown(node.cpuCount, cpus);
    setIfUnknown(node.memory, memory);
    setIfUnknown(node.gpuCount, gpus);
    if (node == original)
        return false;

    node.isEstimate = true;
    if (valueOr(node.gpuCount, 0) > 0 && node.gpuTypes.empty())
        node.gpuTypes = estimateGpuTypes(data, runs, node.gpuCount);
    if (!data.runs.gpuCount.isAllUnknown() &&
        std::ranges::none_of(runs, [&data](Row run) { return isGpuRun(data, run); }))
        node.gpuCount = valueOr(node.gpuCount, 0);
    if (node.partitions.isEmpty()) {
        std::set<Code> partitions;
        for (const Row run : runs)
            partitions.insert(data.runs.partition[run]);
        partitions.erase(Code::None);
        for (const Code partition : partitions)
            node.partitions.append(data.dictionaries->partition.text(partition));
        node.partitions.sort();
    }
    return true;
}

} // namespace

std::vector<Node> estimateNodeCapacities(const QueryEngine& engine, const std::stop_token& stop)
{
    const Dataset& data = engine.data();
    Site site = engine.site();
    std::set<std::pair<QString, QString>> hosts, editedNodes;
    for (const Host& host : data.hosts)
        hosts.emplace(data.dictionaries->cluster.text(host.cluster), host.name);
    std::erase_if(site.nodes,
                  [&](const Node& node) { return node.isEstimate && hosts.contains({node.cluster, node.name}); });
    for (const Node& node : site.nodes)
        editedNodes.emplace(node.cluster, node.name);

    std::vector<std::vector<Row>> runsByPlacement(data.placements.size());
    for (Row run = 0; run < data.size(); ++run)
        runsByPlacement[data.derived.placement[run]].push_back(run);
    std::vector<std::vector<Count>> placementsByHost(data.hosts.size());
    for (Count placement = 0; placement < data.placements.size(); ++placement) {
        for (const Count host : data.placements[placement].hostIndexes)
            placementsByHost[host].push_back(placement);
    }

    const Capacity knownCapacity(data, site);
    std::vector<std::optional<Node>> estimates(data.hosts.size());
    parallelFor(data.hosts.size(), [&](std::size_t host) {
        throwIfStopped(stop);
        Node node = knownCapacity.nodes()[host];
        if (editedNodes.contains({node.cluster, node.name}) ||
            (isKnown(node.cpuCount) && isKnown(node.memory) && isKnown(node.gpuCount)))
            return;
        std::vector<Row> runs;
        for (const Count placement : placementsByHost[host])
            runs.insert(runs.end(), runsByPlacement[placement].begin(), runsByPlacement[placement].end());
        if (estimateNode(node, data, runs))
            estimates[host] = node;
    });
    for (const std::optional<Node>& estimate : estimates) {
        if (estimate)
            site.nodes.push_back(*estimate);
    }
    return std::move(site.nodes);
}

} // namespace corehours
