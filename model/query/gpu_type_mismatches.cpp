// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/gpu_type_mismatches.h"

#include "model/data/node_gpus.h"
#include "model/data/run_gpus.h"

#include <absl/container/flat_hash_set.h>

namespace corehours {

GpuTypeMismatches findGpuTypeMismatches(const Dataset& data, const Capacity& capacity)
{
    const std::vector<Node>& nodes = capacity.nodes();
    std::vector<const Coverage*> coverageByCluster(data.dictionaries->cluster.size());
    for (const auto& [cluster, covered] : data.coverage)
        coverageByCluster[toIndex(data.dictionaries->cluster.find(cluster.toStdString()))] =
            &capacity.getClusterCoverage(cluster);

    GpuTypeMismatches mismatches = {std::vector<bool>(nodes.size())};
    QSet<QString> clustersWithUnplacedUntypedRuns;
    absl::flat_hash_set<std::pair<Count, std::size_t>> visited;
    for (Row row = 0; row < data.size(); ++row) {
        if (!isGpuRun(data, row))
            continue;
        const Coverage* const covered = coverageByCluster[toIndex(data.runs.cluster[row])];
        const Time start = data.runs.start[row];
        const TimeRange span = {start,
                                narrowOrUnknown<Time>(std::uint64_t(start) + valueOr(data.derived.wallTime[row], 0))};
        if (!covered || covered->countCoveredSeconds(span) == 0 ||
            !visited.emplace(data.derived.placement[row], getGpuTypeCode(data, row)).second)
            continue;
        const std::vector<Count>& hosts = data.placements[data.derived.placement[row]].hostIndexes;
        const bool areAllListed = std::ranges::all_of(getGpuTypes(data, row), [&](const GpuCount& gpus) {
            return std::ranges::any_of(hosts, [&](Count host) {
                return std::ranges::contains(nodes[host].gpuTypes, gpus.type, &GpuCount::type);
            });
        });
        for (const Count host : hosts)
            mismatches.hasUnlistedTypesByNode[host] = mismatches.hasUnlistedTypesByNode[host] || !areAllListed;
        if (countUntypedGpus(getGpuTypes(data, row)) > 0) {
            const QString cluster = data.dictionaries->cluster.text(data.runs.cluster[row]);
            mismatches.clustersWithUntypedRuns.insert(cluster);
            if (hosts.empty())
                clustersWithUnplacedUntypedRuns.insert(cluster);
        }
    }
    // An untyped run without a node list may have been on any node.
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (clustersWithUnplacedUntypedRuns.contains(nodes[index].cluster) &&
            countUntypedGpus(nodes[index].gpuTypes) == 0)
            mismatches.hasUnlistedTypesByNode[index] = true;
    }
    return mismatches;
}

} // namespace corehours
