// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"
#include "model/query/filter_matcher.h"

namespace corehours {

/// In resource units × seconds, with memory in MiB. NaN if unknown.
struct CapacityTotals {
    double capacity = unknown<double>;
    double downtime = unknown<double>;        ///< unplanned: sreport's Down. Known only if a source has node events
    double plannedDowntime = unknown<double>; ///< powered down, in maintenance or not yet in service

    void add(const CapacityTotals& other)
    {
        capacity = sumKnown(capacity, other.capacity);
        downtime = sumKnown(downtime, other.downtime);
        plannedDowntime = sumKnown(plannedDowntime, other.plannedDowntime);
    }
};

/// A resource. GPUs are restricted to the types that pass the `gpu_type` filters.
struct ResourceSelection {
    ResourceSelection(Resource selectedResource, const std::vector<Filter>& filters = {});

    /// True if there is a filter on the type, so that only GPUs of known types have a size.
    bool isByGpuType() const { return !gpuTypeMatcher.isEmpty(); }
    double countSelectedGpus(const std::vector<GpuCount>& gpuTypes) const;

    Resource resource;
    FilterMatcher gpuTypeMatcher;
};

/// The amount of a resource that was out of service during `range`.
struct DownInterval {
    TimeRange range;
    double size = 0;
};

/// The capacity of the clusters: from their timestamped events if there are any, otherwise from the node lists and the
/// site settings.
class Capacity {
public:
    Capacity(const Dataset& data, const Site& site);
    Capacity(const Capacity&) = delete;
    Capacity& operator=(const Capacity&) = delete;

    /// Every node that any source names, with its size if known. The site's edits override the node lists. Starts with
    /// Dataset::hosts, in the same order.
    const std::vector<Node>& nodes() const { return m_nodes; }

    bool hasAnyKnownCapacity() const;

    /// Returns true if no node belongs to more than one partition.
    bool hasDisjointPartitions() const;

    /// Sums over the covered time in `range`, for the nodes that pass the cluster, partition and node `filters`, and
    /// for GPUs, the types that pass the `gpu_type` filters.
    CapacityTotals computeTotals(Resource resource, TimeRange range, const std::vector<Filter>& filters) const;

    std::vector<CapacityTotals> computeTotals(Resource resource, std::span<const TimeRange> ranges,
                                              const std::vector<Filter>& filters) const;

    /// Like computeTotals(), for the element `nodeIndex` of nodes().
    CapacityTotals computeNodeTotals(const ResourceSelection& selection, TimeRange range, std::size_t nodeIndex) const;

    /// Returns the node's capacity at one instant. NaN if it is unknown, or if runs do not record their share of it.
    double getSelectedSize(const ResourceSelection& selection, std::size_t nodeIndex) const;

    /// Returns the node's planned and unplanned outages, sorted and disjoint. None exceeds getSelectedSize().
    std::vector<DownInterval> listDownIntervals(const ResourceSelection& selection, std::size_t nodeIndex) const;

    /// Returns the covered time in which `cluster` has a capacity: if it has events, only the time that they span.
    const Coverage& getClusterCoverage(const QString& cluster) const;

    /// Returns the part of getClusterCoverage() in which the node belongs to its cluster.
    const Coverage& getNodeCoverage(std::size_t nodeIndex) const;

    /// Returns true if computeTotals() uses the totals of `cluster` under `filters`, and so includes nodes of unknown
    /// size.
    bool usesClusterTotals(const QString& cluster, const std::vector<Filter>& filters,
                           Resource resource = Resource::Cpu) const;

    /// Returns, for each of nodes(), whether it passes the cluster, partition and node `filters`.
    std::vector<bool> computeNodeMask(const std::vector<Filter>& filters) const;

private:
    struct History;

    void addClusterTotals(const ResourceSelection& selection, const QString& cluster, std::span<const TimeRange> ranges,
                          std::vector<CapacityTotals>& totals) const;

    const Dataset& m_data;
    std::vector<Node> m_nodes;
    std::shared_ptr<const History> m_history;
};

/// True if `field` selects a part of the capacity of `resource`.
bool isHardwareDimension(const Field& field, Resource resource);

/// Returns the size of `tres`, whose untyped GPUs have the type of `node` if it has only one. `node` may be null.
double getOutageTresSize(const Tres& tres, const Node* node, const ResourceSelection& selection);

/// Returns the CPU count, GPU count or MiB of `node`; NaN if unknown.
double getNodeSize(const Node& node, Resource resource);

} // namespace corehours
