// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/stranded_gpus.h"

#include "model/data/run_gpus.h"
#include "model/query/cache/query_cache.h"
#include "model/query/outage_timeline.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <array>
#include <cmath>

namespace corehours {
namespace {

/// Amounts are fixed-point numbers, so that a running sum does not drift. The scale is divisible by 1 to 16.
constexpr std::int64_t fixedPointScale = 720'720;

std::int64_t toFixedPoint(double amount)
{
    return std::llround(amount * fixedPointScale);
}

/// A change of a node's unavailable CPUs, GPUs and MiB, indexed by Resource.
struct OccupancyChange {
    Time time = 0;
    std::array<std::int64_t, 3> amounts = {};
};

void addOccupancy(std::vector<OccupancyChange>& changes, TimeRange range, const std::array<double, 3>& amounts)
{
    OccupancyChange start = {range.from}, end = {range.to};
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        start.amounts[i] = toFixedPoint(valueOr(amounts[i], 0));
        end.amounts[i] = -start.amounts[i];
    }
    changes.insert(changes.end(), {start, end});
}

struct StrandedGpusKey {
    using Value = StrandedGpus;

    std::vector<Filter> gpuTypeFilters;

    bool operator==(const StrandedGpusKey&) const = default;
    friend auto tieMembers(const StrandedGpusKey& key) { return std::tie(key.gpuTypeFilters); }
};

} // namespace

std::shared_ptr<const StrandedGpus> StrandedGpus::getOrCompute(const QueryContext& context,
                                                               const std::vector<Filter>& filters)
{
    const ResourceSelection selection(Resource::Gpu, filters);
    return context.engine.cache().getOrCreate(StrandedGpusKey{selection.gpuTypeMatcher.filters()},
                                              [&] { return StrandedGpus(context, selection); });
}

StrandedGpus::StrandedGpus(const QueryContext& context, ResourceSelection selection)
    : m_capacity(context.engine.capacity()), m_selection(std::move(selection)),
      m_intervalsByNode(m_capacity.nodes().size())
{
    const Dataset& data = context.data();
    for (std::size_t node = 0; node < m_capacity.nodes().size(); ++node) {
        const double gpuCount = m_capacity.getSelectedSize(m_selection, node);
        m_gpuCountByNode.push_back(gpuCount == 0 || isKnown(m_capacity.nodes()[node].cpuCount) ? gpuCount
                                                                                               : unknown<double>);
    }
    std::vector<std::vector<Count>> gpuNodesByPlacement;
    for (const Placement& placement : data.placements)
        std::ranges::copy_if(placement.hostIndexes, std::back_inserter(gpuNodesByPlacement.emplace_back()),
                             [this](Count node) { return m_gpuCountByNode[node] > 0; });

    constexpr Row rowsPerStopCheck = 1 << 16;
    std::vector<std::vector<Row>> runsByNode(m_gpuCountByNode.size());
    for (Row row = 0; row < data.size(); ++row) {
        if (row % rowsPerStopCheck == 0)
            throwIfStopped(context.stop);
        for (const Count node : gpuNodesByPlacement[data.derived.placement[row]])
            runsByNode[node].push_back(row);
    }
    parallelFor(runsByNode.size(), [&](std::size_t node) {
        throwIfStopped(context.stop);
        if (m_gpuCountByNode[node] > 0)
            m_intervalsByNode[node] = sweepNode(data, node, runsByNode[node]);
    });
}

std::vector<StrandedGpus::Interval> StrandedGpus::sweepNode(const Dataset& data, std::size_t nodeIndex,
                                                            const std::vector<Row>& runs) const
{
    const double nodeGpuCount = m_gpuCountByNode[nodeIndex];
    std::vector<OccupancyChange> changes;
    changes.reserve(2 * runs.size());
    for (const Row row : runs) {
        const Time start = data.runs.start[row];
        const Seconds wallTime = valueOr(data.derived.wallTime[row], 0);
        if (!isKnown(start) || wallTime == 0)
            continue;
        const auto nodeCount = double(data.placements[data.derived.placement[row]].hostIndexes.size());
        double gpuCount = getGpuCount(data, row) / nodeCount;
        if (const std::vector<GpuCount>& types = getGpuTypes(data, row); m_selection.isByGpuType() && gpuCount > 0)
            gpuCount *= m_selection.countSelectedGpus(types) / sumGpuCounts(types);
        // A suspended run releases its CPUs, at times that are spread evenly. An unknown GPU count may be all of them.
        const double cpuCount =
            toDoubleOrNan(data.runs.cpuCount[row]) * toDoubleOrNan(data.runs.elapsed[row]) / wallTime;
        addOccupancy(changes, {start, start + std::min(wallTime, TimeRange::maxTime - start)},
                     {cpuCount / nodeCount, valueOr(gpuCount, nodeGpuCount),
                      toDoubleOrNan(data.derived.memory[row]) / nodeCount});
    }
    for (const ResourceSelection& selection :
         {ResourceSelection(Resource::Cpu), m_selection, ResourceSelection(Resource::Memory)}) {
        for (const DownInterval& outage : m_capacity.listDownIntervals(selection, nodeIndex)) {
            std::array<double, 3> amounts = {};
            amounts[std::size_t(selection.resource)] = outage.size;
            addOccupancy(changes, outage.range, amounts);
        }
    }
    std::ranges::sort(changes, {}, &OccupancyChange::time);

    // The tolerance exceeds the rounding error of splits that the scale does not divide.
    constexpr double tolerance = 1e-3, minFreeCpuCount = 1, minFreeMebibytes = 1024;
    const Node& node = m_capacity.nodes()[nodeIndex];
    std::vector<Interval> intervals;
    std::array<std::int64_t, 3> occupied = {};
    const auto getOccupied = [&occupied](Resource resource) {
        return double(occupied[std::size_t(resource)]) / fixedPointScale;
    };
    const auto isExhausted = [&](Resource resource, double minFreeAmount) {
        return getOccupied(resource) > 0 &&
               getNodeSize(node, resource) - getOccupied(resource) < minFreeAmount - tolerance;
    };
    for (std::size_t i = 0; i + 1 < changes.size(); ++i) {
        std::ranges::transform(occupied, changes[i].amounts, occupied.begin(), std::plus());
        const TimeRange range = {changes[i].time, changes[i + 1].time};
        const double freeGpuCount = nodeGpuCount - getOccupied(Resource::Gpu);
        if (range.isEmpty() || freeGpuCount < tolerance)
            continue;
        if (isExhausted(Resource::Cpu, minFreeCpuCount))
            intervals.push_back({range, freeGpuCount, Resource::Cpu});
        else if (isExhausted(Resource::Memory, minFreeMebibytes))
            intervals.push_back({range, freeGpuCount, Resource::Memory});
    }
    return intervals;
}

StrandedGpuTotals StrandedGpus::computeNodeTotals(TimeRange range, std::size_t nodeIndex) const
{
    const double gpuCount = m_gpuCountByNode[nodeIndex];
    if (!(gpuCount > 0))
        return {};
    const Coverage& covered = m_capacity.getNodeCoverage(nodeIndex);
    const Seconds coveredSeconds = covered.countCoveredSeconds(range);
    if (coveredSeconds == 0)
        return {};
    StrandedGpuTotals totals = {gpuCount * coveredSeconds, 0,
                                isKnown(m_capacity.nodes()[nodeIndex].memory) ? 0 : unknown<double>};
    for (const Interval& interval : findOverlappingIntervals(m_intervalsByNode[nodeIndex], range)) {
        (interval.cause == Resource::Cpu ? totals.byCpu : totals.byMemory) +=
            interval.gpuCount * covered.countCoveredSeconds(interval.range.intersected(range));
    }
    return totals;
}

std::size_t StrandedGpus::byteCount() const
{
    std::size_t count = m_intervalsByNode.size() * (sizeof(double) + sizeof(std::vector<Interval>));
    for (const std::vector<Interval>& intervals : m_intervalsByNode)
        count += intervals.capacity() * sizeof(Interval);
    return count;
}

bool isHardwareOrTimeField(const Field& field)
{
    return field.dimensionSource == DimensionSource::Time || isHardwareDimension(field, Resource::Gpu);
}

bool selectsOnlyHardwareOrTime(const ViewState& view)
{
    return view.brushes.empty() && std::ranges::all_of(view.filters, [](const Filter& filter) {
               return isHardwareOrTimeField(getField(filter.key));
           });
}

} // namespace corehours
