// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/capacity.h"

// A free GPU is stranded while its node has less than one CPU or 1 GiB of memory free, so that no job can start on it.
namespace corehours {

/// In GPU seconds. NaN if unknown.
struct StrandedGpuTotals {
    double capacity = unknown<double>; ///< of the nodes for which `byCpu` is known
    double byCpu = unknown<double>;
    double byMemory = unknown<double>; ///< while a CPU was free

    void add(const StrandedGpuTotals& other)
    {
        capacity = sumKnown(capacity, other.capacity);
        byCpu = sumKnown(byCpu, other.byCpu);
        byMemory = sumKnown(byMemory, other.byMemory);
    }
};

/// The stranded GPUs of every node over all time. Every run counts, split equally over its nodes.
class StrandedGpus {
public:
    /// Returns the cached result for the GPU types that pass the `gpu_type` filters among `filters`.
    static std::shared_ptr<const StrandedGpus> getOrCompute(const QueryContext& context,
                                                            const std::vector<Filter>& filters);

    /// Sums over the covered time in `range`, for the element `nodeIndex` of Capacity::nodes(). Unknown if the node has
    /// no GPU capacity in that time.
    StrandedGpuTotals computeNodeTotals(TimeRange range, std::size_t nodeIndex) const;

    std::size_t byteCount() const;

private:
    struct Interval {
        TimeRange range;
        double gpuCount = 0;
        Resource cause = Resource::Cpu;
    };

    StrandedGpus(const QueryContext& context, ResourceSelection selection);
    std::vector<Interval> sweepNode(const Dataset& data, std::size_t nodeIndex, const std::vector<Row>& runs) const;

    const Capacity& m_capacity;
    ResourceSelection m_selection;
    std::vector<double> m_gpuCountByNode; ///< NaN if the node's GPUs or CPUs are unknown
    std::vector<std::vector<Interval>> m_intervalsByNode;
};

/// True if `field` selects nodes, GPU types or time. Stranded GPUs are unknown for any other selection of runs.
bool isHardwareOrTimeField(const Field& field);

/// True if `view` has no brush, and isHardwareOrTimeField() holds for all its filters.
bool selectsOnlyHardwareOrTime(const ViewState& view);

} // namespace corehours
