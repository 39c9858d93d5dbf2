// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/caveats.h"

#include "model/data/allocation_fallbacks.h"
#include "model/data/job_chains.h"
#include "model/data/run_gpus.h"
#include "model/query/capacity.h"
#include "model/query/selection.h"
#include "model/query/value_format.h"

#include <array>

namespace corehours {
namespace {

/// Returns the stand-ins that can enter a field through `input`.
Fallbacks getFallbacksOfInput(Input input)
{
    constexpr Fallbacks cpus = Fallbacks::RequestedCpus | Fallbacks::CpuTime | Fallbacks::UnknownCpus;
    switch (input) {
    case Input::Cpus:
        return cpus;
    case Input::Nodes:
        return Fallbacks::ListedNodes | Fallbacks::RequestedNodes;
    case Input::Gpus:
    case Input::Energy:
        return Fallbacks::RequestedGpus;
    case Input::Rates:
        return cpus | Fallbacks::RequestedGpus;
    default:
        return Fallbacks::None;
    }
}

} // namespace

QString getCoverageCaveat(const QueryContext& context)
{
    const TimeRange range = context.boundedRange();
    const Seconds coveredSeconds = context.coverage().countCoveredSeconds(range);
    if (range.isUnbounded() || coveredSeconds == range.length())
        return {};
    return QStringLiteral("Incomplete: the data covers %1 of this range")
        .arg(coveredSeconds == 0 ? QStringLiteral("none")
                                 : formatPercentPhrase(double(coveredSeconds) / range.length()));
}

QString getJobCountCaveat(const QueryContext& context)
{
    const Dataset& data = context.data();
    const auto isTruncated = [&](Row row) { return hasTruncatedTaskList(data, row); };
    if (!mayHaveTruncatedTaskLists(data) || std::ranges::none_of(selectRuns(context), isTruncated))
        return {};
    return QStringLiteral("There are at least this many jobs: sacct cut an array's list of tasks");
}

QString getCapacityCaveat(const QueryContext& context, CapacityLevel level)
{
    const Capacity& capacity = context.engine.capacity();
    const std::vector<bool> isNodeSelected = capacity.computeNodeMask(context.view.filters);
    for (std::size_t index = 0; index < isNodeSelected.size(); ++index) {
        const Node& node = capacity.nodes()[index];
        if (isNodeSelected[index] && node.isEstimate &&
            (level == CapacityLevel::Node || !capacity.usesClusterTotals(node.cluster, context.view.filters)))
            return QStringLiteral("Capacity is an estimate");
    }
    return {};
}

QString getGpuCountCaveat(const QueryContext& context)
{
    const Dataset& data = context.data();
    const auto hasGap = [](const GpuAllocation& allocation) { return allocation.gap != GpuCountGap::None; };
    if (data.gpuCountGap != GpuCountGap::None || std::ranges::none_of(data.gpuAllocations, hasGap))
        return {};
    std::map<GpuCountGap, double> runCountByGap;
    for (const Row row : selectRuns(context)) {
        if (const GpuAllocation* const allocation = findGpuAllocation(data, row); allocation && hasGap(*allocation))
            ++runCountByGap[allocation->gap];
    }
    QStringList parts;
    for (const auto& [gap, runCount] : runCountByGap)
        parts << formatCountWithNoun(runCount, "run") + (gap == GpuCountGap::NotAccounted
                                                             ? " whose GPUs Slurm did not record"
                                                             : " with an unknown part of a GPU (shards or MPS)");
    return parts.isEmpty() ? QString() : "GPU hours leave out " + parts.join(" and ");
}

QStringList getFallbackCaveats(const QueryContext& context, const QStringList& keys)
{
    const Column<Fallbacks>& fallbacksByRun = context.data().runs.fallbacks;
    if (fallbacksByRun.isAllUnknown())
        return {};
    Fallbacks relevant = Fallbacks::None;
    for (const QString& key : keys) {
        if (const Field* field = findField(key); field && findMissingInputs(context.engine, *field).isEmpty()) {
            for (const Input input : field->requiredInputs)
                relevant = relevant | getFallbacksOfInput(input);
        }
    }
    if (relevant == Fallbacks::None)
        return {};

    std::array<Row, 256> runCountBySet{};
    for (const Row row : selectRuns(context))
        ++runCountBySet[std::to_underlying(fallbacksByRun[row])];
    QStringList caveats;
    for (unsigned bit = 1; bit < runCountBySet.size(); bit *= 2) {
        Row runCount = 0;
        for (unsigned set = 0; set < runCountBySet.size(); ++set)
            runCount += (set & bit) != 0 ? runCountBySet[set] : 0;
        if (runCount > 0 && containsAny(relevant, Fallbacks(bit)))
            caveats << describeFallbacks(Fallbacks(bit), formatCountWithNoun(runCount, "run"));
    }
    return caveats;
}

} // namespace corehours
