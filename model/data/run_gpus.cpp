// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/run_gpus.h"

#include "model/data/node_gpus.h"

#include <QHash>

#include <map>
#include <optional>
#include <set>

namespace corehours {
namespace {

bool hasGpuShares(const Tres& tres)
{
    return tres.shardCount > 0 || tres.mpsCount > 0;
}

bool hasNodeGpus(const Node& node)
{
    return valueOr(node.gpuCount, 0) > 0;
}

/// The evidence that a cluster does not account GPUs.
struct GpuAccounting {
    bool isDisabled = false; ///< by its latest configuration
    std::optional<bool> hasGpuGresType;
    bool hasTresParameter = false;
    bool hasListedNodes = false;
    bool hasGpuNodes = false;
    Coverage unaccountedTime;

    /// slurm.conf omits AccountingStorageTRES, whose default has no GPUs. An included file may still set it.
    bool isDisabledByDefault() const { return hasGpuGresType == true && !hasTresParameter; }
};

/// Returns the clusters that have, or may have, GPUs that accounting does not track.
std::map<QString, GpuAccounting> findUnaccountedClusters(const ClusterMetadata& metadata)
{
    std::map<QString, GpuAccounting> clusters;
    for (const Node& node : metadata.nodes) {
        GpuAccounting& cluster = clusters[node.cluster];
        cluster.isDisabled = cluster.isDisabled || node.hasUnaccountedGpus;
        cluster.hasListedNodes = cluster.hasListedNodes || isKnown(node.gpuCount);
        cluster.hasGpuNodes = cluster.hasGpuNodes || hasNodeGpus(node);
    }
    for (const ConfigEntry& entry : metadata.config) {
        GpuAccounting& cluster = clusters[entry.cluster];
        if (entry.key == u"AccountingStorageTRES") {
            cluster.hasTresParameter = true;
            cluster.isDisabled = cluster.isDisabled || !entry.value.contains(u"gres/gpu", Qt::CaseInsensitive);
        } else if (entry.key == u"GresTypes") {
            cluster.hasGpuGresType = entry.value.contains(u"gpu", Qt::CaseInsensitive);
        }
    }
    for (const ClusterEvent& event : metadata.events) {
        if (GpuAccounting& cluster = clusters[event.cluster]; event.totals.gpuCount == 0 && cluster.hasGpuNodes)
            cluster.unaccountedTime.add(event.range);
    }
    std::erase_if(clusters, [](const auto& entry) {
        const GpuAccounting& cluster = entry.second;
        const bool mayHaveGpus = cluster.hasListedNodes ? cluster.hasGpuNodes : cluster.hasGpuGresType.value_or(true);
        return !mayHaveGpus ||
               !(cluster.isDisabled || cluster.isDisabledByDefault() || !cluster.unaccountedTime.isEmpty());
    });
    return clusters;
}

/// What the node lists say about the GPUs of one placement.
struct PlacementGpus {
    bool hasGpus = false;
    std::string onlyType;    ///< empty unless every GPU of the nodes has this type
    double gpusPerShard = 0; ///< the mean over the nodes; NaN if unknown
    double gpusPerMps = 0;
};

class GpuResolver {
public:
    GpuResolver(Dataset& data, const std::map<QString, GpuAccounting>& unaccountedClusters);

    /// Returns the run's index in Dataset::gpuAllocations, or unknown if its record says everything.
    Count resolveRun(Row row);

private:
    void addAccounting(const QString& cluster, GpuAccounting accounting);
    PlacementGpus describePlacement(const Placement& placement) const;
    std::optional<GpuAllocation> makeAllocation(Row row, bool isUnaccounted) const;

    Dataset& m_data;
    std::vector<const Node*> m_nodeByHost;
    std::vector<PlacementGpus> m_placements;
    std::vector<GpuAccounting> m_accountingByCluster;
    absl::flat_hash_map<std::tuple<Count, Code, Count, bool>, Count> m_indexByRunKey;
    std::map<std::tuple<double, std::string, GpuCountGap, bool>, Count> m_indexByAllocation;
};

GpuResolver::GpuResolver(Dataset& data, const std::map<QString, GpuAccounting>& unaccountedClusters)
    : m_data(data), m_accountingByCluster(data.dictionaries->cluster.size())
{
    QHash<std::pair<QString, QString>, const Node*> nodeByName;
    for (const Node& node : data.metadata.nodes)
        nodeByName.insert({node.cluster, node.name}, &node);
    for (const Host& host : data.hosts)
        m_nodeByHost.push_back(nodeByName.value({data.dictionaries->cluster.text(host.cluster), host.name}));
    for (const Placement& placement : data.placements)
        m_placements.push_back(describePlacement(placement));
    for (const auto& [cluster, accounting] : unaccountedClusters)
        addAccounting(cluster, accounting);
}

void GpuResolver::addAccounting(const QString& cluster, GpuAccounting accounting)
{
    // A saved configuration can be older than the runs, so it applies only until a run records a GPU.
    const Code code = m_data.dictionaries->cluster.find(cluster.toStdString());
    Time firstGpuTime = TimeRange::maxTime;
    for (Row row = 0; row < m_data.size(); ++row) {
        if (m_data.runs.cluster[row] == code && valueOr(m_data.runs.gpuCount[row], 0) > 0)
            firstGpuTime = std::min(firstGpuTime, valueOr(m_data.runs.start[row], 0));
    }
    const bool hasNoGpuRun = firstGpuTime == TimeRange::maxTime;
    if (accounting.isDisabled || (accounting.isDisabledByDefault() && hasNoGpuRun)) {
        accounting.unaccountedTime.add({0, firstGpuTime});
        if (hasNoGpuRun)
            m_data.clustersWithoutGpuAccounting.append(cluster);
    }
    m_accountingByCluster[toIndex(code)] = std::move(accounting);
}

PlacementGpus GpuResolver::describePlacement(const Placement& placement) const
{
    static const Node unlistedNode;
    PlacementGpus gpus;
    std::set<std::string_view> types;
    for (const Count host : placement.hostIndexes) {
        const Node& node = m_nodeByHost[host] ? *m_nodeByHost[host] : unlistedNode;
        gpus.hasGpus = gpus.hasGpus || hasNodeGpus(node);
        if (node.gpuCount != 0)
            types.insert(node.gpuTypes.size() == 1 ? std::string_view(node.gpuTypes.front().type) : "");
        const double gpuCount = hasNodeGpus(node) ? node.gpuCount : unknown<double>;
        gpus.gpusPerShard += divideOrUnknown(gpuCount, toDoubleOrNan(node.shardCount));
        gpus.gpusPerMps += divideOrUnknown(gpuCount, toDoubleOrNan(node.mpsCount));
    }
    gpus.onlyType = types.size() == 1 ? *types.begin() : "";
    gpus.gpusPerShard = divideOrUnknown(gpus.gpusPerShard, double(placement.hostIndexes.size()));
    gpus.gpusPerMps = divideOrUnknown(gpus.gpusPerMps, double(placement.hostIndexes.size()));
    return gpus;
}

std::optional<GpuAllocation> GpuResolver::makeAllocation(Row row, bool isUnaccounted) const
{
    const RunColumns& runs = m_data.runs;
    const Tres& tres = m_data.tres[toIndex(runs.allocTres[row])];
    const PlacementGpus& nodes = m_placements[m_data.derived.placement[row]];
    const std::vector<GpuCount> types = {{nodes.onlyType, 1}};
    const Count wholeGpuCount = valueOr(runs.gpuCount[row], 0);
    if (hasGpuShares(tres)) {
        const double count = wholeGpuCount +
                             (tres.shardCount > 0 ? toDoubleOrNan(tres.shardCount) * nodes.gpusPerShard : 0) +
                             (tres.mpsCount > 0 ? toDoubleOrNan(tres.mpsCount) * nodes.gpusPerMps : 0);
        return GpuAllocation{count, types, isKnown(count) ? GpuCountGap::None : GpuCountGap::UnknownShareSize};
    }
    if (wholeGpuCount > 0)
        return nodes.onlyType.empty() ? std::nullopt : std::optional(GpuAllocation{double(wholeGpuCount), types});
    if (isUnaccounted && nodes.hasGpus)
        return GpuAllocation{unknown<double>, types, GpuCountGap::NotAccounted};
    const bool areNodesUnknown = !m_accountingByCluster[toIndex(runs.cluster[row])].hasListedNodes ||
                                 m_data.placements[m_data.derived.placement[row]].hostIndexes.empty();
    return isUnaccounted && areNodesUnknown ? std::optional(GpuAllocation{.gap = GpuCountGap::NotAccounted})
                                            : std::nullopt;
}

Count GpuResolver::resolveRun(Row row)
{
    const RunColumns& runs = m_data.runs;
    const auto intern = [this](const GpuAllocation& allocation) {
        const bool hasType = !allocation.types.empty();
        const auto [entry, isNew] = m_indexByAllocation.try_emplace(
            {valueOr(allocation.count, -1), hasType ? allocation.types.front().type : "", allocation.gap, hasType},
            Count(m_data.gpuAllocations.size()));
        if (isNew)
            m_data.gpuAllocations.push_back(allocation);
        return entry->second;
    };
    const Coverage& unaccountedTime = m_accountingByCluster[toIndex(runs.cluster[row])].unaccountedTime;
    const Time time = valueOr(runs.start[row], valueOr(runs.submit[row], 0));
    const bool isUnaccounted = !unaccountedTime.isEmpty() && unaccountedTime.covers({time, time + 1});
    if (runs.neverStarted[row] == Flag::Yes) // only its request is unknown
        return isUnaccounted || hasGpuShares(m_data.tres[toIndex(runs.reqTres[row])]) ? intern({}) : unknown<Count>;

    const Tres& tres = m_data.tres[toIndex(runs.allocTres[row])];
    const Count gpuCount = valueOr(runs.gpuCount[row], 0);
    const bool lacksType = gpuCount > 0 && (tres.gpuTypes.empty() || countUntypedGpus(tres.gpuTypes) == gpuCount);
    if (!hasGpuShares(tres) && !lacksType && !(isUnaccounted && gpuCount == 0))
        return unknown<Count>;
    const auto [entry, isNew] = m_indexByRunKey.try_emplace(
        {m_data.derived.placement[row], runs.allocTres[row], gpuCount, isUnaccounted}, unknown<Count>);
    if (const auto allocation = isNew ? makeAllocation(row, isUnaccounted) : std::nullopt)
        entry->second = intern(*allocation);
    return entry->second;
}

GpuCountGap findDatasetGpuCountGap(const Dataset& data)
{
    GpuCountGap gap = data.clustersWithoutGpuAccounting.isEmpty() ? GpuCountGap::None : GpuCountGap::NotAccounted;
    for (const GpuAllocation& allocation : data.gpuAllocations)
        gap = std::max(gap, allocation.gap);
    for (Row row = 0; row < data.size() && gap != GpuCountGap::None; ++row)
        gap = getGpuCount(data, row) > 0 ? GpuCountGap::None : gap;
    return gap;
}

} // namespace

const std::vector<GpuCount>& getGpuTypesOfCode(const Dataset& data, std::size_t typeCode)
{
    static const std::vector<GpuCount> untypedGpus = {{{}, 1}};
    if (typeCode < data.tres.size())
        return data.tres[typeCode].gpuTypes;
    return typeCode == data.tres.size() ? untypedGpus : data.gpuAllocations[typeCode - data.tres.size() - 1].types;
}

void deriveGpuAllocations(Dataset& data)
{
    const std::map<QString, GpuAccounting> unaccountedClusters = findUnaccountedClusters(data.metadata);
    const bool hasNodeTypes = std::ranges::any_of(data.metadata.nodes, [](const Node& node) {
        return node.gpuTypes.size() == 1 && !node.gpuTypes[0].type.empty();
    });
    if (unaccountedClusters.empty() && !hasNodeTypes && std::ranges::none_of(data.tres, hasGpuShares))
        return;
    GpuResolver resolver(data, unaccountedClusters);
    data.derived.gpuAllocation =
        Column<Count>::generate(data.size(), [&](std::size_t row) { return resolver.resolveRun(Row(row)); });
    data.gpuCountGap = findDatasetGpuCountGap(data);
}

} // namespace corehours
