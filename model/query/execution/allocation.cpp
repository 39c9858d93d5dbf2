// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/allocation.h"

#include "model/query/capacity.h"
#include "model/query/filter_matcher.h"
#include "model/query/stranded_gpus.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

/// Returns the sum of the terms of `key` whose output field satisfies `includesField`.
template <class Predicate>
GroupKey computePartialGroupKey(const QueryPlan& plan, GroupKey key, Predicate includesField)
{
    GroupKey partialKey = 0;
    for (const OutputColumn& output : plan.outputs)
        partialKey +=
            output.dimensionIndex && includesField(*output.field) ? output.extractRank(key) * output.stride : 0;
    return partialKey;
}

bool isPeriodField(const Field& field)
{
    return field.dimensionSource == DimensionSource::Time;
}

/// Maps each group to the indexes of its time slices.
class GroupSlices {
public:
    explicit GroupSlices(const QueryPlan& plan) : m_plan(plan)
    {
        for (std::size_t slice = 0; slice < plan.slices.size(); ++slice) {
            for (const GroupMapping& mapping : (*plan.timeAxis.mappings)[slice])
                m_slices[mapping.key].push_back(slice);
        }
    }

    std::span<const std::size_t> getSlices(GroupKey group) const
    {
        const auto found = m_slices.find(computePartialGroupKey(m_plan, group, isPeriodField));
        return found == m_slices.end() ? std::span<const std::size_t>() : found->second;
    }

private:
    const QueryPlan& m_plan;
    absl::flat_hash_map<GroupKey, std::vector<std::size_t>> m_slices;
};

/// The cluster, partition, nodes and GPU type that a group identifies.
struct GroupHardware {
    std::vector<Filter> filters;                         ///< the view's and the group's
    std::optional<std::vector<std::size_t>> nodeIndexes; ///< set if the query groups by node
};

class GroupHardwareResolver {
public:
    GroupHardwareResolver(const QueryContext& context, const QueryPlan& plan, Resource resource)
        : m_context(context), m_plan(plan), m_resource(resource)
    {
        if (std::ranges::none_of(plan.outputs, [](const OutputColumn& output) { return output.field->key == "node"; }))
            return;
        const Capacity& capacity = context.engine.capacity();
        const bool hasQualifiedNames = context.data().hasQualifiedNames();
        const std::vector<bool> isNodeSelected =
            capacity.computeNodeMask(context.view.withoutFiltersOn("partition").filters);
        for (std::size_t index = 0; index < isNodeSelected.size(); ++index) {
            const Node& node = capacity.nodes()[index];
            if (isNodeSelected[index])
                m_nodeIndexes.insert(
                    hasQualifiedNames ? FilterMatcher::qualifyName(node.cluster, node.name) : node.name, index);
        }
    }

    /// Returns a key that is equal for the groups with the same hardware.
    GroupKey computeHardwareKey(GroupKey group) const
    {
        return computePartialGroupKey(m_plan, group,
                                      [this](const Field& field) { return isHardwareDimension(field, m_resource); });
    }

    GroupHardware resolveGroup(GroupKey group) const
    {
        GroupHardware hardware = {m_context.view.filters};
        QString cluster;
        QStringList nodes;
        for (const OutputColumn& output : m_plan.outputs) {
            if (!output.dimensionIndex || !isHardwareDimension(*output.field, m_resource))
                continue;
            const QString value = output.getLabel(output.extractRank(group));
            hardware.filters.push_back({output.field->key, {value}});
            cluster = output.field->tupleMember == &DimensionTuple::cluster ? value : cluster;
            if (output.field->dimensionSource == DimensionSource::Node)
                nodes = output.bands ? output.bands->members[output.extractRank(group)] : QStringList{value};
        }
        if (nodes.isEmpty())
            return hardware;
        hardware.nodeIndexes.emplace();
        for (const QString& node : nodes) {
            const std::size_t index = m_nodeIndexes.value(
                node, m_nodeIndexes.value(FilterMatcher::qualifyName(cluster, node), unknown<std::size_t>));
            if (isKnown(index))
                hardware.nodeIndexes->push_back(index);
        }
        return hardware;
    }

private:
    const QueryContext& m_context;
    const QueryPlan& m_plan;
    Resource m_resource;
    QHash<QString, std::size_t> m_nodeIndexes;
};

/// Returns the totals of each of `groups`. Calls `computeSliceTotals(hardware)` once for each distinct hardware.
template <class Totals, class ComputeSliceTotals>
std::vector<Totals> sumHardwareTotals(const QueryContext& context, const QueryPlan& plan,
                                      const std::vector<GroupKey>& groups, Resource resource,
                                      ComputeSliceTotals computeSliceTotals)
{
    const GroupSlices slices(plan);
    const GroupHardwareResolver resolver(context, plan, resource);
    absl::flat_hash_map<GroupKey, std::vector<Totals>> sliceTotalsByHardware;
    std::vector<Totals> totals(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const auto [entry, isNew] = sliceTotalsByHardware.try_emplace(resolver.computeHardwareKey(groups[i]));
        if (isNew) {
            throwIfStopped(context.stop);
            entry->second = computeSliceTotals(resolver.resolveGroup(groups[i]));
        }
        for (const std::size_t slice : slices.getSlices(groups[i]))
            totals[i].add(entry->second[slice]);
    }
    return totals;
}

/// Returns, for each time slice, the sum of `computeNodeTotals(slice, nodeIndex)` over `nodeIndexes`.
template <class ComputeNodeTotals>
auto sumNodeTotals(const QueryPlan& plan, const std::vector<std::size_t>& nodeIndexes,
                   ComputeNodeTotals computeNodeTotals)
{
    std::vector<std::invoke_result_t<ComputeNodeTotals, TimeRange, std::size_t>> totals(plan.slices.size());
    for (const std::size_t nodeIndex : nodeIndexes) {
        for (std::size_t slice = 0; slice < totals.size(); ++slice)
            totals[slice].add(computeNodeTotals(plan.slices[slice], nodeIndex));
    }
    return totals;
}

/// Returns the filters that exclude the hours of `cluster` on nodes which contribute no capacity.
std::vector<Filter> makeKnownCapacityFilters(const QueryContext& context, const GroupQuery& query,
                                             const QString& cluster, Resource resource)
{
    // A grouping takes its capacity from the same source as a filter on its key, here one that excludes nothing.
    std::vector<Filter> filters = context.view.filters;
    for (const QString& key : query.dimensions)
        filters.push_back({key, {}, true});
    const Capacity& capacity = context.engine.capacity();
    if (capacity.usesClusterTotals(cluster, filters, resource))
        return {};

    const ResourceSelection selection(resource, filters);
    Filter unsizedNodeFilter = {"node", {}, true};
    bool hasSizedNode = false;
    for (std::size_t index = 0; index < capacity.nodes().size(); ++index) {
        if (capacity.nodes()[index].cluster != cluster)
            continue;
        if (isKnown(capacity.getSelectedSize(selection, index)))
            hasSizedNode = true;
        else
            unsizedNodeFilter.values.append(capacity.nodes()[index].name);
    }
    if (!hasSizedNode)
        return {{"cluster", {cluster}, true}};
    if (unsizedNodeFilter.values.isEmpty() || query.dimensions.contains("node"))
        return {};
    return {unsizedNodeFilter};
}

/// What counts of one cluster's runs.
struct ClusterRestriction {
    const Coverage& coverage;
    std::vector<Filter> filters = {};
};

/// Sums `amount` for each of `groups`, under `getRestriction(cluster)` for each cluster.
template <class GetRestriction>
std::vector<double> sumRestrictedAmounts(const QueryContext& context, const GroupQuery& query, const QueryPlan& plan,
                                         const std::vector<GroupKey>& groups, const Amount& amount,
                                         GetRestriction getRestriction)
{
    // Registering the keys first preserves the order of `groups` in the result.
    SumAccumulator accumulator(plan.keyCount, groups.size(), 1);
    accumulator.setTargetKeys(groups.size(), [&](std::size_t i) { return groups[i]; });
    for (const auto& [cluster, covered] : context.data().coverage) {
        const ClusterRestriction restriction = getRestriction(cluster);
        QueryContext clusterContext = context;
        if (context.data().coverage.size() > 1)
            clusterContext.view.filters.push_back({"cluster", {cluster}});
        clusterContext.view.filters.append_range(restriction.filters);
        accumulator.add(sumByGroup(
            clusterContext, makePlan(clusterContext, query, {.coverageLimit = &restriction.coverage}), {&amount}));
    }
    std::vector<double> sums = std::move(accumulator).takeResult().sums.front();
    sums.resize(groups.size());
    for (double& sum : sums)
        sum += 0.0;
    return sums;
}

/// Returns the cluster that the labels of `group` name, if any.
std::optional<QString> findGroupCluster(const QueryPlan& plan, GroupKey group)
{
    for (const OutputColumn& output : plan.outputs) {
        if (output.dimensionIndex && output.field->tupleMember == &DimensionTuple::cluster)
            return output.getLabel(output.extractRank(group));
        if (output.isClusterQualified && !output.bands)
            return output.dimensionIndex->labels[output.extractRank(group)].cluster;
    }
    return std::nullopt;
}

} // namespace

std::vector<double> computeCoveredDurations(const QueryContext& context, const QueryPlan& plan,
                                            const std::vector<GroupKey>& groups)
{
    const std::map<QString, Coverage>& coverageByCluster = context.data().coverage;
    const Coverage totalCoverage = context.coverage();
    const GroupSlices slices(plan);
    std::vector<double> seconds;
    for (const GroupKey group : groups) {
        const std::optional<QString> cluster = findGroupCluster(plan, group);
        const auto found = cluster ? coverageByCluster.find(*cluster) : coverageByCluster.end();
        const Coverage& coverage = found != coverageByCluster.end() ? found->second : totalCoverage;
        double total = 0;
        for (const std::size_t slice : slices.getSlices(group))
            total += coverage.countCoveredSeconds(plan.slices[slice]);
        seconds.push_back(total);
    }
    return seconds;
}

bool isRangeCoveredOnAllClusters(const QueryContext& context)
{
    return std::ranges::all_of(context.data().coverage,
                               [&](const auto& entry) { return entry.second.covers(context.view.range); });
}

std::vector<double> sumWithinCoverage(const QueryContext& context, const GroupQuery& query, const QueryPlan& plan,
                                      const std::vector<GroupKey>& groups, const Amount& amount)
{
    return sumRestrictedAmounts(context, query, plan, groups, amount, [&](const QString& cluster) {
        return ClusterRestriction{context.data().coverage.at(cluster)};
    });
}

std::vector<CapacityTotals> computeGroupCapacities(const QueryContext& context, const QueryPlan& plan,
                                                   const std::vector<GroupKey>& groups, Resource resource)
{
    const Capacity& capacity = context.engine.capacity();
    return sumHardwareTotals<CapacityTotals>(context, plan, groups, resource, [&](const GroupHardware& hardware) {
        if (!hardware.nodeIndexes)
            return capacity.computeTotals(resource, plan.slices, hardware.filters);
        const ResourceSelection selection(resource, hardware.filters);
        return sumNodeTotals(plan, *hardware.nodeIndexes, [&](TimeRange slice, std::size_t nodeIndex) {
            return capacity.computeNodeTotals(selection, slice, nodeIndex);
        });
    });
}

std::vector<double> computeCapacityShares(const QueryContext& context, const GroupQuery& query, const QueryPlan& plan,
                                          const std::vector<GroupKey>& groups, const Measure& measure)
{
    const std::vector<CapacityTotals> totals = computeGroupCapacities(context, plan, groups, measure.resource);
    std::vector<double> shares;
    if (measure.kind == Measure::Kind::Allocation) {
        shares = sumRestrictedAmounts(context, query, plan, groups, measure.amount, [&](const QString& cluster) {
            return ClusterRestriction{context.engine.capacity().getClusterCoverage(cluster),
                                      makeKnownCapacityFilters(context, query, cluster, measure.resource)};
        });
    } else {
        std::ranges::transform(totals, std::back_inserter(shares),
                               measure.kind == Measure::Kind::Downtime ? &CapacityTotals::downtime
                                                                       : &CapacityTotals::plannedDowntime);
    }
    for (std::size_t i = 0; i < shares.size(); ++i)
        shares[i] = divideOrUnknown(shares[i], totals[i].capacity);
    return shares;
}

std::vector<double> computeStrandedGpuValues(const QueryContext& context, const QueryPlan& plan,
                                             const std::vector<GroupKey>& groups, const Measure& measure)
{
    std::vector<double> values(groups.size(), unknown<double>);
    const auto isHardwareOrTime = [](const OutputColumn& output) { return isHardwareOrTimeField(*output.field); };
    if (!selectsOnlyHardwareOrTime(context.view) || !std::ranges::all_of(plan.outputs, isHardwareOrTime))
        return values;

    // Holds each result for all groups, even if the cache has no room for it.
    std::map<QStringList, std::shared_ptr<const StrandedGpus>> strandedByGpuType;
    const auto computeSliceTotals = [&](const GroupHardware& hardware) {
        QStringList gpuType;
        for (const Filter& filter : hardware.filters)
            gpuType = filter.key == "gpu_type" ? filter.values : gpuType;
        std::shared_ptr<const StrandedGpus>& stranded = strandedByGpuType[gpuType];
        if (!stranded)
            stranded = StrandedGpus::getOrCompute(context, hardware.filters);
        std::vector<std::size_t> nodeIndexes = hardware.nodeIndexes.value_or(std::vector<std::size_t>());
        const std::vector<bool> isNodeSelected =
            hardware.nodeIndexes ? std::vector<bool>() : context.engine.capacity().computeNodeMask(hardware.filters);
        for (std::size_t index = 0; index < isNodeSelected.size(); ++index) {
            if (isNodeSelected[index])
                nodeIndexes.push_back(index);
        }
        return sumNodeTotals(plan, nodeIndexes, std::bind_front(&StrandedGpus::computeNodeTotals, stranded.get()));
    };
    std::ranges::transform(
        sumHardwareTotals<StrandedGpuTotals>(context, plan, groups, Resource::Gpu, computeSliceTotals), values.begin(),
        [&](const StrandedGpuTotals& totals) {
            const double seconds = !measure.strandingCause                   ? sumKnown(totals.byCpu, totals.byMemory)
                                   : measure.strandingCause == Resource::Cpu ? totals.byCpu
                                                                             : totals.byMemory;
            return divideOrUnknown(seconds,
                                   measure.kind == Measure::Kind::StrandedGpuShare ? totals.capacity : secondsPerHour);
        });
    return values;
}

} // namespace corehours
