// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/rollup/rollup_scope.h"

#include "model/query/capacity.h"
#include "model/query/outage_timeline.h"
#include "model/slurm/host_list.h"

#include <ranges>
#include <set>

namespace corehours {

/// The nodes and GPU types of one cluster that pass the filters.
class RollupScope::NodeSelection {
public:
    NodeSelection(const QueryContext& context, const QString& cluster)
        : isWholeCluster(std::ranges::none_of(
              context.view.filters,
              [](const Filter& filter) { return filter.key == u"partition" || filter.key == u"node"; })),
          gpus(Resource::Gpu, context.view.filters)
    {
        const Capacity& capacity = context.engine.capacity();
        const std::vector<bool> isSelected = capacity.computeNodeMask(context.view.filters);
        for (std::size_t index = 0; index < isSelected.size(); ++index) {
            if (const Node& node = capacity.nodes()[index]; node.cluster == cluster)
                m_nodes.insert(node.name, {&node, isSelected[index]});
        }
    }

    bool contains(const QString& node) const { return isWholeCluster || m_nodes.value(node).isSelected; }

    TresAmounts getSize(const Tres& tres) const
    {
        const double gpuCount = gpus.isByGpuType() ? gpus.countSelectedGpus(tres.gpuTypes) : valueOr(tres.gpuCount, 0);
        return {{double(valueOr(tres.cpuCount, 0)), double(valueOr(tres.memory, 0)), double(valueOr(tres.billing, 0)),
                 gpuCount}};
    }

    /// Returns the TRES of the outage or, if it lists none, those of its node.
    TresAmounts getSize(const Outage& outage) const
    {
        const Tres& tres = outage.tres;
        const Node* const node = m_nodes.value(outage.node).node;
        const bool hasTres = isKnown(tres.cpuCount) || isKnown(tres.memory) || isKnown(tres.gpuCount);
        if (!node || hasTres) {
            TresAmounts size = getSize(tres);
            size[TresKind::Gpu] = valueOr(getOutageTresSize(tres, node, gpus), 0);
            return size;
        }
        return getSize(Tres{.cpuCount = node->cpuCount,
                            .gpuCount = node->gpuCount,
                            .memory = node->memory,
                            .gpuTypes = node->gpuTypes});
    }

    /// Returns the fraction of the CPUs of `nodes` that is selected.
    double computeSelectedShare(const QStringList& nodes) const
    {
        double selectedCpuCount = 0;
        double totalCpuCount = 0;
        for (const QString& name : nodes) {
            const Entry entry = m_nodes.value(name);
            const double cpuCount = entry.node ? valueOr(entry.node->cpuCount, 1) : 1;
            selectedCpuCount += entry.isSelected ? cpuCount : 0;
            totalCpuCount += cpuCount;
        }
        return isWholeCluster ? 1 : valueOr(divideOrUnknown(selectedCpuCount, totalCpuCount), 0);
    }

    bool isWholeCluster;
    ResourceSelection gpus;

private:
    struct Entry {
        const Node* node = nullptr;
        bool isSelected = false;
    };

    QHash<QString, Entry> m_nodes;
};

RollupScope::RollupScope(const QueryContext& context, const QString& clusterName)
    : cluster(clusterName), m_rules(listRollupRules(context.data(), clusterName))
{
    const NodeSelection selection(context, cluster);
    addCapacity(context, selection);
    addReservations(context.data(), selection);
    addOutages(context.data(), selection);
}

void RollupScope::addCapacity(const QueryContext& context, const NodeSelection& selection)
{
    const Coverage& coverage = context.data().coverage.at(cluster);
    std::set<Time> edges;
    for (const ClusterEvent& event : context.data().metadata.events) {
        if (event.cluster != cluster)
            continue;
        isDowntimeKnown = true;
        edges.insert({event.range.from, event.range.to});
        if (selection.isWholeCluster && !selection.gpus.isByGpuType())
            capacity.push_back({event.range, selection.getSize(event.totals)});
    }
    if (!capacity.empty())
        return;

    // The set of nodes changes only with a cluster event.
    std::vector<TimeRange> ranges;
    for (TimeRange range : coverage.ranges()) {
        for (auto edge = edges.upper_bound(range.from); edge != edges.end() && *edge < range.to; ++edge)
            ranges.push_back({std::exchange(range.from, *edge), *edge});
        ranges.push_back(range);
    }
    std::vector<Filter> filters = context.view.filters;
    filters.push_back({"cluster", {cluster}});
    capacity.resize(ranges.size());
    for (const auto& [kind, resource] :
         {std::pair(TresKind::Cpu, Resource::Cpu), std::pair(TresKind::Gpu, Resource::Gpu),
          std::pair(TresKind::Memory, Resource::Memory)}) {
        const std::vector<CapacityTotals> totals = context.engine.capacity().computeTotals(resource, ranges, filters);
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            capacity[i].range = ranges[i];
            capacity[i].size[kind] = valueOr(totals[i].capacity, 0) / ranges[i].length();
        }
    }
}

void RollupScope::addReservations(const Dataset& data, const NodeSelection& selection)
{
    const std::vector<Reservation>& allRows = data.metadata.reservations;
    QHash<Count, std::size_t> previousIndexById;
    for (std::size_t index = 0; index < allRows.size(); ++index) {
        const Reservation& row = allRows[index];
        if (row.cluster != cluster)
            continue;
        if (getRules(row.range.from).endsReservationAtNextRow && isKnown(row.id) &&
            previousIndexById.contains(row.id)) {
            Time& previousEnd = reservations[previousIndexById[row.id]].range.to;
            previousEnd = std::min(previousEnd, row.range.from);
        }
        previousIndexById[row.id] = reservations.size();
        reservations.push_back({index,
                                {std::max(row.range.from, valueOr(row.forcedStart, 0)), row.range.to},
                                selection.getSize(row.tres),
                                row.flags.contains(u"MAINT"),
                                row.flags.contains(u"IGNORE_JOBS")});
    }
    std::ranges::stable_sort(reservations, {}, [](const ReservationRow& row) { return row.range.from; });

    // A recurring reservation has many rows with the same nodes.
    QHash<QString, std::size_t> nodeListIndexes;
    std::vector<double> selectedShares;
    for (std::size_t i = 0; i < reservations.size(); ++i) {
        const QString& nodeList = allRows[reservations[i].index].nodeList;
        if (!nodeListIndexes.contains(nodeList)) {
            QStringList nodes;
            for (const std::string& node : expandHosts(nodeList.toStdString()).value_or(std::vector<std::string>()))
                m_nodeListsByNode[nodes.emplace_back(toQString(node))].append(selectedShares.size());
            nodeListIndexes.insert(nodeList, selectedShares.size());
            selectedShares.push_back(selection.computeSelectedShare(nodes));
            m_reservationsByNodeList.emplace_back();
        }
        const std::size_t nodeListIndex = nodeListIndexes[nodeList];
        reservations[i].selectedShare = selectedShares[nodeListIndex];
        reservations[i].size = reservations[i].size * reservations[i].selectedShare;
        m_reservationsByNodeList[nodeListIndex].add(reservations[i].range, i);
    }
}

void RollupScope::addOutages(const Dataset& data, const NodeSelection& selection)
{
    QHash<QString, Time> previousEndByNode;
    for (const Outage& outage : data.metadata.outages) {
        isDowntimeKnown = isDowntimeKnown || outage.cluster == cluster;
        if (outage.cluster != cluster || !selection.contains(outage.node))
            continue;
        // A maintenance reservation accounts for the events that it causes, if a source lists it.
        bool isCausedByReservation = false;
        if (outage.isInMaintenance())
            forEachReservationOfNode(outage.node, outage.range, [&](std::size_t reservation, TimeRange) {
                isCausedByReservation = isCausedByReservation || reservations[reservation].isMaintenance;
            });
        if (isCausedByReservation)
            continue;
        // Sources that were read in different zones repeat an event. Only partial drains can really overlap.
        TimeRange range = outage.range;
        if (!isPartialDrain(outage)) {
            Time& previousEnd = previousEndByNode[outage.node];
            range.from = std::max(range.from, previousEnd);
            previousEnd = std::max(previousEnd, range.to);
        }
        outages.push_back({range, selection.getSize(outage), outage.node, outage.isPlanned});
    }
    for (const ClusterEvent& outage : data.metadata.controllerOutages) {
        if (outage.cluster == cluster)
            controllerOutages.push_back(outage.range);
    }
}

std::vector<Filter> selectHardwareFilters(std::vector<Filter> filters)
{
    static const QStringList hardwareKeys = {"cluster", "partition", "node", "gpu_type"};
    std::erase_if(filters, [](const Filter& filter) { return !hardwareKeys.contains(filter.key); });
    return filters;
}

} // namespace corehours
