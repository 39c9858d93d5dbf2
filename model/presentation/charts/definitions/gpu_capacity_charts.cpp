// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_builders.h"
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/definitions/capacity_charts.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/stranded_gpus.h"
#include "model/query/value_format.h"

#include <numeric>

namespace corehours {
namespace {

/// Returns the rows of `table` whose value in column `key` satisfies `predicate`, in descending order of that value.
ResultTable rankMatchingRows(const ResultTable& table, const QString& key, bool (*predicate)(double))
{
    std::vector<std::size_t> rows(table.rowCount());
    std::ranges::iota(rows, 0);
    std::erase_if(rows, [&, &values = table[key].numbers](std::size_t row) { return !predicate(values[row]); });
    return table.selectRows(rows).sortedDescendingBy(key);
}

QString summarizeGpuTypes(const ChartSpec& spec, const QueryContext& context)
{
    QStringList shares;
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        if (!spec.categories[i].isDimmed)
            shares << QStringLiteral("%1 of the %2 GPUs")
                          .arg(formatCompact(spec.series.front().values[i], Unit::Ratio), spec.categories[i].name);
    }
    if (shares.isEmpty())
        return {};
    const QString subject = context.includesFullLoad() ? "Jobs held " : "These jobs held ";
    if (spec.series.front().values.front() == 0)
        return subject + "none of these GPUs.";
    if (shares.size() > 2)
        return subject + "from " + shares.front() + " down to " + shares.back() + u'.';
    return subject + shares.join(" and ") + u'.';
}

ChartSpec makeGpuAllocationByTypeChart(const ChartContext& context)
{
    const ResourceChartInfo& info = getResourceChartInfo(Resource::Gpu);
    const ResultTable allTypes =
        groupBy(makeAxisContext(context, "gpu_type"),
                {{"gpu_type"}, {info.hoursKey, info.allocationKey, info.downShareKey, info.plannedDownShareKey}});
    const ResultTable table = rankMatchingRows(allTypes, info.allocationKey, isKnown<double>);
    QStringList omittedTypes;
    for (std::size_t row = 0; row < allTypes.rowCount(); ++row) {
        if (allTypes[info.hoursKey].numbers[row] > 0 && !isKnown(allTypes[info.allocationKey].numbers[row]))
            omittedTypes << allTypes["gpu_type"].texts[qsizetype(row)];
    }
    if (table.rowCount() == 0)
        throw ChartUnavailableError(
            omittedTypes.isEmpty()
                ? "None of these nodes has GPUs."
                : "The number of GPUs of each type is unknown: open slurm.conf or the output of scontrol show node.");

    const ChartAxis axis = makeDimensionAxis(context, "gpu_type", table["gpu_type"].texts);
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Bars, Unit::Ratio);
    // The types do not share capacity, so a filter on them hides no load.
    const QueryContext loadContext = context.withView(context.view.withoutFiltersOn("gpu_type"));
    spec.series = {{getLoadLabel(loadContext), table[info.allocationKey].numbers, info.color, {}, info.allocationKey}};
    // Downtime is no series, since a bar is labelled with its total.
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (const QString& key : {info.downShareKey, info.plannedDownShareKey}) {
            if (const double share = table[key].numbers[row]; share > 0)
                spec.categories[row].tooltipNotes << table[key].title + ": " + formatCompact(share, Unit::Ratio);
        }
    }
    spec.subtitle = getLoadShareLabel(loadContext) + ", for each type of GPU";
    spec.summary = summarizeGpuTypes(spec, loadContext);
    if (!omittedTypes.isEmpty())
        spec.addCaveat("Left out, as their number is unknown: " + omittedTypes.join(", "));
    addCapacityCaveat(spec, context, CapacityLevel::Cluster);
    fillChartData(spec, axis.nameColumn);
    return spec;
}

QString describeStrandingCause(double cpuShare)
{
    if (cpuShare == 0 || cpuShare == 1)
        return cpuShare == 1 ? "the node's CPUs were all taken" : "the node's memory was all taken";
    return QStringLiteral("the node's CPUs (%1) or memory (%2) were all taken")
        .arg(formatPercentPhrase(cpuShare), formatPercentPhrase(1 - cpuShare));
}

QString summarizeStrandedGpus(const ChartSpec& spec, const QueryContext& context, const ResultTable& totals)
{
    const double hours = totals["gpu_stranded_hours"].numbers.front();
    QString summary = QStringLiteral("%1%2, %3 of the GPU capacity, could not be used because %4.")
                          .arg(context.engine.includesAllUsers() ? "" : "At least ",
                               appendNoun(formatCompact(hours, Unit::Hours), "GPU hours"),
                               formatCompact(totals["gpu_stranded_share"].numbers.front(), Unit::Ratio),
                               describeStrandingCause(totals["gpu_stranded_by_cpu_hours"].numbers.front() / hours));
    const std::size_t peakIndex = findPeakCategory(spec, computeCategoryTotals(spec));
    const ChartCategory& peak = spec.categories[peakIndex];
    const double peakShare = spec.getCategoryTotal(peakIndex) / hours;
    return summary + (peakShare > 1 - 1e-9 ? QStringLiteral(" All were on %1.").arg(peak.name)
                                           : QStringLiteral(" %1 had the most: %2 of these hours.")
                                                 .arg(peak.name, formatPercentPhrase(peakShare)));
}

ChartSpec makeStrandedGpusChart(const ChartContext& context)
{
    if (!selectsOnlyHardwareOrTime(context.view))
        throw ChartUnavailableError(
            "This needs all the jobs of a node. Filter only by cluster, partition, node or GPU type.");
    const QString hoursKey = "gpu_stranded_hours", cpuKey = "gpu_stranded_by_cpu_hours",
                  memoryKey = "gpu_stranded_by_mem_hours";
    const ResultTable totals = queryTotals(context, {hoursKey, cpuKey, "gpu_stranded_share"});
    if (!isKnown(totals[hoursKey].numbers.front()))
        throw ChartUnavailableError(
            context.data().metadata.nodes.empty()
                ? "The size of each node is unknown: open slurm.conf or the output of scontrol show node."
                : "None of these nodes is known to have GPUs.");
    if (totals[hoursKey].numbers.front() == 0)
        throw ChartUnavailableError(context.engine.includesAllUsers()
                                        ? "No GPU was left free on a node whose CPUs or memory were all taken."
                                        : "These jobs left no GPU free on a node by taking all its CPUs or memory.");

    const ResultTable table =
        rankMatchingRows(groupBy(makeAxisContext(context, "node"), {{"node"}, {hoursKey, cpuKey, memoryKey}}), hoursKey,
                         [](double hours) { return hours > 0; });
    const ChartAxis axis = makeDimensionAxis(context, "node", table["node"].texts);
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Bars, Unit::Hours);
    spec.series = {
        {"CPUs all taken", table[cpuKey].numbers, getResourceChartInfo(Resource::Cpu).color, {}, cpuKey},
        {"Memory all taken", table[memoryKey].numbers, getResourceChartInfo(Resource::Memory).color, {}, memoryKey}};
    spec.rowLimit = 8;
    spec.subtitle = "GPU hours that were free on a node with no room for another job";
    spec.summary = summarizeStrandedGpus(spec, context, totals);
    addCapacityCaveat(spec, context, CapacityLevel::Node);
    fillChartData(spec, axis.nameColumn);
    return spec;
}

} // namespace

std::vector<ChartDefinition> defineGpuCapacityCharts()
{
    return {
        {"gpu-allocation-by-type",
         "Allocation by GPU type",
         "Allocated GPU hours of each type over that type's capacity, for the time that the data covers. Each size of "
         "MIG slice is a type of its own.",
         {"gpu_allocation"},
         {},
         makeGpuAllocationByTypeChart},
        {"stranded-gpus",
         "Stranded GPUs",
         "A free GPU is stranded while its node has less than one CPU or 1 GiB of memory free, so that no job can "
         "start on it. "
         "A job on several nodes is split equally over them.",
         {"gpu_stranded_hours"},
         {},
         makeStrandedGpusChart,
         true},
    };
}

} // namespace corehours
