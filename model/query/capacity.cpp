// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/capacity.h"

#include "model/data/node_gpus.h"
#include "model/query/gpu_type_mismatches.h"
#include "model/query/maintenance_outages.h"
#include "model/query/outage_timeline.h"
#include "model/slurm/host_list.h"

#include <cmath>
#include <deque>
#include <mutex>
#include <ranges>

namespace corehours {
namespace {

/// `hardware` is a Node or a Tres.
double getHardwareSize(const auto& hardware, Resource resource)
{
    return toDoubleOrNan(resource == Resource::Cpu   ? hardware.cpuCount
                         : resource == Resource::Gpu ? hardware.gpuCount
                                                     : hardware.memory);
}

double getSelectedHardwareSize(const auto& hardware, const ResourceSelection& selection)
{
    const double size = getHardwareSize(hardware, selection.resource);
    if (!selection.isByGpuType() || size == 0)
        return size;
    return hardware.gpuTypes.empty() ? unknown<double> : selection.countSelectedGpus(hardware.gpuTypes);
}

/// Returns what `interval` takes from a node whose size is `nodeSize`. `node` may be null, and `nodeSize` NaN.
double getDownSize(const OutageTimeline::Interval& interval, const Node* node, double nodeSize,
                   const ResourceSelection& selection)
{
    return interval.isPartial ? std::fmin(valueOr(getOutageTresSize(*interval.tres, node, selection), 0), nodeSize)
                              : nodeSize;
}

void addDowntime(CapacityTotals& totals, const OutageTimeline::Interval& interval, double size, const Coverage& covered,
                 TimeRange range)
{
    (interval.isPlanned ? totals.plannedDowntime : totals.downtime) +=
        size * covered.countCoveredSeconds(interval.range.intersected(range));
}

Coverage intersectCoverage(const Coverage& a, const Coverage& b)
{
    Coverage intersection;
    for (auto i = a.ranges().begin(), j = b.ranges().begin(); i != a.ranges().end() && j != b.ranges().end();) {
        intersection.add(i->intersected(*j));
        ++(i->to < j->to ? i : j);
    }
    return intersection;
}

} // namespace

ResourceSelection::ResourceSelection(Resource selectedResource, const std::vector<Filter>& filters)
    : resource(selectedResource),
      gpuTypeMatcher(filters, resource == Resource::Gpu ? QStringLiteral("gpu_type") : QString())
{
}

double ResourceSelection::countSelectedGpus(const std::vector<GpuCount>& gpuTypes) const
{
    double count = 0;
    for (const GpuCount& gpus : gpuTypes)
        count +=
            gpuTypeMatcher.isEmpty() || gpuTypeMatcher.matches({toQString(getGpuTypeLabel(gpus))}) ? gpus.count : 0;
    return count;
}

struct Capacity::History {
    struct NodeOutages {
        NodeOutages(std::span<const Outage> outages, const Node* listedNode) : timeline(outages), node(listedNode) {}

        OutageTimeline timeline;
        const Node* node; ///< null if only its outages name it
    };
    struct Cluster {
        Coverage covered;
        std::vector<const ClusterEvent*> events;
        std::deque<NodeOutages> outages;
        bool hasUntypedTotals = false;
        bool hasTypedNodes = false;
    };
    struct NodeTimeline {
        const Cluster* cluster = nullptr;
        Coverage covered; ///< the part of its cluster's in which the events list the node, if any of them does
        const OutageTimeline* outages = nullptr;
    };

    std::map<QString, Cluster> clusters;
    std::vector<NodeTimeline> nodes;
    std::vector<Outage> outagesWithMaintenance;

    /// Computed on first use, since it scans the runs.
    const GpuTypeMismatches& getGpuTypeMismatches(const Capacity& capacity) const
    {
        std::call_once(mismatchesFlag, [&] { mismatches = findGpuTypeMismatches(capacity.m_data, capacity); });
        return mismatches;
    }

    mutable std::once_flag mismatchesFlag;
    mutable GpuTypeMismatches mismatches;
};

Capacity::Capacity(const Dataset& data, const Site& site) : m_data(data)
{
    QHash<std::pair<QString, QString>, std::size_t> indexes;
    for (const Host& host : data.hosts) {
        const Node& node = m_nodes.emplace_back(Node{data.dictionaries->cluster.text(host.cluster), host.name});
        indexes.insert({node.cluster, node.name}, m_nodes.size() - 1);
    }
    for (const Node& listedNode : data.metadata.nodes)
        m_nodes[indexes.value({listedNode.cluster, listedNode.name})] = listedNode;
    // The site settings outlive a dataset, so they may refer to nodes that this dataset does not have.
    for (const Node& editedNode : site.nodes) {
        const auto index = indexes.constFind({editedNode.cluster, editedNode.name});
        if (index == indexes.cend() || (editedNode.isEstimate && isKnown(m_nodes[*index].cpuCount)))
            continue;
        const Node listedNode = std::exchange(m_nodes[*index], editedNode);
        Node& node = m_nodes[*index];
        if (node.partitions.isEmpty())
            node.partitions = listedNode.partitions;
        if (node.gpuTypes.empty())
            node.gpuTypes = listedNode.gpuTypes;
        setNodeGpuCount(node, node.gpuCount);
    }

    auto history = std::make_shared<History>();
    for (const auto& [cluster, covered] : data.coverage)
        history->clusters[cluster].covered = covered;
    for (const Node& node : m_nodes) {
        History::Cluster& cluster = history->clusters[node.cluster];
        cluster.hasTypedNodes = cluster.hasTypedNodes || sumGpuCounts(node.gpuTypes) > countUntypedGpus(node.gpuTypes);
        history->nodes.push_back({&cluster});
    }
    for (const ClusterEvent& event : data.metadata.events) {
        History::Cluster& cluster = history->clusters[event.cluster];
        cluster.events.push_back(&event);
        cluster.hasUntypedTotals = cluster.hasUntypedTotals || (countUntypedGpus(event.totals.gpuTypes) > 0 &&
                                                                cluster.covered.countCoveredSeconds(event.range) > 0);
        for (const std::string& name : expandHosts(event.nodeList.toStdString()).value_or(std::vector<std::string>()))
            history->nodes[indexes.value({event.cluster, toQString(name)})].covered.add(event.range);
    }
    for (auto& [name, cluster] : history->clusters) {
        Coverage eventTime;
        for (const ClusterEvent* event : cluster.events)
            eventTime.add(event->range);
        if (!cluster.events.empty())
            cluster.covered = intersectCoverage(cluster.covered, eventTime);
    }
    for (History::NodeTimeline& node : history->nodes)
        node.covered =
            node.covered.isEmpty() ? node.cluster->covered : intersectCoverage(node.covered, node.cluster->covered);

    history->outagesWithMaintenance =
        mergeMaintenanceIntoOutages(data.metadata, [&](const QString& cluster, const QString& node) {
            const auto index = indexes.constFind({cluster, node});
            return index == indexes.cend() ? unknown<Count> : m_nodes[*index].cpuCount;
        });
    const std::vector<Outage>& allOutages =
        history->outagesWithMaintenance.empty() ? data.metadata.outages : history->outagesWithMaintenance;
    const auto isSameNode = [](const Outage& a, const Outage& b) { return a.node == b.node && a.cluster == b.cluster; };
    for (const std::span<const Outage> outages : allOutages | std::views::chunk_by(isSameNode)) {
        const auto index = indexes.constFind({outages.front().cluster, outages.front().node});
        const bool isListed = index != indexes.cend();
        const History::NodeOutages& added = history->clusters[outages.front().cluster].outages.emplace_back(
            outages, isListed ? &m_nodes[*index] : nullptr);
        if (isListed)
            history->nodes[*index].outages = &added.timeline;
    }
    m_history = std::move(history);
}

bool Capacity::hasAnyKnownCapacity() const
{
    const auto hasKnownSize = [](const Node& node) {
        return isKnown(node.cpuCount) || isKnown(node.gpuCount) || isKnown(node.memory);
    };
    return !m_data.metadata.events.empty() || std::ranges::any_of(m_nodes, hasKnownSize);
}

bool Capacity::hasDisjointPartitions() const
{
    return std::ranges::all_of(m_nodes, [](const Node& node) { return node.partitions.size() <= 1; });
}

bool Capacity::usesClusterTotals(const QString& cluster, const std::vector<Filter>& filters, Resource resource) const
{
    const auto found = m_history->clusters.find(cluster);
    if (found == m_history->clusters.end() || found->second.events.empty())
        return false;
    if (std::ranges::any_of(filters,
                            [](const Filter& filter) { return filter.key == "partition" || filter.key == "node"; }))
        return false;
    if (resource != Resource::Gpu || !std::ranges::contains(filters, QStringLiteral("gpu_type"), &Filter::key))
        return true;
    // Runs take the types that accounting omits from the node lists, so the capacity must come from there too.
    if (found->second.hasUntypedTotals)
        return !found->second.hasTypedNodes;
    return !m_history->getGpuTypeMismatches(*this).clustersWithUntypedRuns.contains(cluster);
}

const Coverage& Capacity::getClusterCoverage(const QString& cluster) const
{
    return m_history->clusters.at(cluster).covered;
}

const Coverage& Capacity::getNodeCoverage(std::size_t nodeIndex) const
{
    return m_history->nodes[nodeIndex].covered;
}

std::vector<bool> Capacity::computeNodeMask(const std::vector<Filter>& filters) const
{
    const FilterMatcher clusterMatcher(filters, "cluster");
    const FilterMatcher partitionMatcher(filters, "partition");
    const FilterMatcher nodeMatcher(filters, "node");
    std::vector<bool> isNodeSelected;
    for (const Node& node : m_nodes) {
        const auto matchesPartition = [&](const QString& partition) {
            return partitionMatcher.matches(node.cluster, partition);
        };
        isNodeSelected.push_back(
            (clusterMatcher.isEmpty() || clusterMatcher.matches({node.cluster})) &&
            nodeMatcher.matches(node.cluster, node.name) &&
            (partitionMatcher.isEmpty() || std::ranges::any_of(node.partitions, matchesPartition)));
    }
    return isNodeSelected;
}

double Capacity::getSelectedSize(const ResourceSelection& selection, std::size_t nodeIndex) const
{
    const Node& node = m_nodes[nodeIndex];
    const bool hasGpus = selection.resource == Resource::Gpu && node.gpuCount != 0;
    if (hasGpus && m_data.clustersWithoutGpuAccounting.contains(node.cluster))
        return unknown<double>;
    if (hasGpus && selection.isByGpuType() && m_history->getGpuTypeMismatches(*this).hasUnlistedTypesByNode[nodeIndex])
        return unknown<double>;
    return getSelectedHardwareSize(node, selection);
}

std::vector<DownInterval> Capacity::listDownIntervals(const ResourceSelection& selection, std::size_t nodeIndex) const
{
    std::vector<DownInterval> intervals;
    if (const OutageTimeline* const outages = m_history->nodes[nodeIndex].outages) {
        const double size = getSelectedSize(selection, nodeIndex);
        for (const OutageTimeline::Interval& interval : outages->intervals())
            intervals.push_back({interval.range, getDownSize(interval, &m_nodes[nodeIndex], size, selection)});
    }
    return intervals;
}

CapacityTotals Capacity::computeNodeTotals(const ResourceSelection& selection, TimeRange range,
                                           std::size_t nodeIndex) const
{
    const History::NodeTimeline& timeline = m_history->nodes[nodeIndex];
    const double size = getSelectedSize(selection, nodeIndex);
    const double capacity = size * timeline.covered.countCoveredSeconds(range);
    if (!isKnown(size) || (timeline.cluster->events.empty() && timeline.cluster->outages.empty()))
        return {capacity};
    CapacityTotals totals = {capacity, 0, 0};
    if (timeline.outages) {
        for (const OutageTimeline::Interval& interval : findOverlappingIntervals(timeline.outages->intervals(), range))
            addDowntime(totals, interval, getDownSize(interval, &m_nodes[nodeIndex], size, selection), timeline.covered,
                        range);
    }
    return totals;
}

void Capacity::addClusterTotals(const ResourceSelection& selection, const QString& cluster,
                                std::span<const TimeRange> ranges, std::vector<CapacityTotals>& totals) const
{
    const History::Cluster& history = m_history->clusters.at(cluster);
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        CapacityTotals sum = {unknown<double>, 0, 0};
        for (const ClusterEvent* event : history.events) {
            const Seconds seconds = history.covered.countCoveredSeconds(event->range.intersected(ranges[i]));
            sum.capacity = sumKnown(sum.capacity, getSelectedHardwareSize(event->totals, selection) * seconds);
        }
        for (const auto& [timeline, node] : history.outages) {
            for (const OutageTimeline::Interval& interval : findOverlappingIntervals(timeline.intervals(), ranges[i])) {
                // An outage of the whole node records its size at that time, which the totals include.
                const double listedSize = node ? getSelectedHardwareSize(*node, selection) : unknown<double>;
                const double nodeSize = interval.isPartial
                                            ? listedSize
                                            : valueOr(getOutageTresSize(*interval.tres, node, selection), listedSize);
                addDowntime(sum, interval, valueOr(getDownSize(interval, node, nodeSize, selection), 0),
                            history.covered, ranges[i]);
            }
        }
        if (isKnown(sum.capacity))
            totals[i].add(sum);
    }
}

CapacityTotals Capacity::computeTotals(Resource resource, TimeRange range, const std::vector<Filter>& filters) const
{
    return computeTotals(resource, std::span(&range, 1), filters).front();
}

std::vector<CapacityTotals> Capacity::computeTotals(Resource resource, std::span<const TimeRange> ranges,
                                                    const std::vector<Filter>& filters) const
{
    std::vector<CapacityTotals> totals(ranges.size());
    const ResourceSelection selection(resource, filters);
    const FilterMatcher clusterMatcher(filters, "cluster");
    const std::vector<bool> isNodeSelected = computeNodeMask(filters);
    for (const auto& [name, cluster] : m_history->clusters) {
        if (!clusterMatcher.matches({name}))
            continue;
        if (usesClusterTotals(name, filters, resource)) {
            addClusterTotals(selection, name, ranges, totals);
            continue;
        }
        for (std::size_t nodeIndex = 0; nodeIndex < m_nodes.size(); ++nodeIndex) {
            for (std::size_t i = 0;
                 i < ranges.size() && isNodeSelected[nodeIndex] && m_history->nodes[nodeIndex].cluster == &cluster; ++i)
                totals[i].add(computeNodeTotals(selection, ranges[i], nodeIndex));
        }
    }
    return totals;
}

bool isHardwareDimension(const Field& field, Resource resource)
{
    return field.dimensionSource == DimensionSource::Node || field.tupleMember == &DimensionTuple::cluster ||
           field.tupleMember == &DimensionTuple::partition ||
           (field.dimensionSource == DimensionSource::GpuType && resource == Resource::Gpu);
}

double getOutageTresSize(const Tres& tres, const Node* node, const ResourceSelection& selection)
{
    if (selection.isByGpuType() && node && node->gpuTypes.size() == 1 && !node->gpuTypes.front().type.empty())
        return selection.countSelectedGpus(node->gpuTypes) > 0 ? toDoubleOrNan(tres.gpuCount) : 0;
    return getSelectedHardwareSize(tres, selection);
}

double getNodeSize(const Node& node, Resource resource)
{
    return getHardwareSize(node, resource);
}

} // namespace corehours
