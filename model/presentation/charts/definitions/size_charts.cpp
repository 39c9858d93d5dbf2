// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/definitions/size_charts.h"

#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/value_format.h"

namespace corehours {
namespace {

std::vector<double> makeDoublingSequence(double first, int count)
{
    std::vector<double> values(std::size_t(count), first);
    for (std::size_t i = 1; i < values.size(); ++i)
        values[i] = 2 * values[i - 1];
    return values;
}

ChartSpec makeJobSizeHistogram(const ChartContext& context, const QString& quantity)
{
    const HistogramOptions options = makeJobSizeHistogramOptions(context, quantity);
    ChartSpec spec = makeHistogramChart(context, options);
    if (const double share = countRunsWithKnownValue(context, options.binning.key) / queryTotal(context, "runs");
        share < 1)
        spec.addCaveat(QStringLiteral("Known for %1 of the jobs").arg(formatPercentPhrase(share)));
    return spec;
}

ChartDefinition defineJobSizeChart(const QString& id, const QString& title, const QString& quantity)
{
    return {id,
            title,
            "The jobs of the range by what they requested in all, or where the data lacks that, by what they were "
            "allocated. A requeued job counts once for each run.",
            {},
            {getWeightOption()},
            [quantity](const ChartContext& context) { return makeJobSizeHistogram(context, quantity); }};
}

} // namespace

HistogramOptions makeJobSizeHistogramOptions(const QueryContext& context, const QString& quantity)
{
    // An export without request fields still has requests for the few jobs that never started.
    const QueryContext unfilteredContext = context.withView({});
    const bool usesAllocation = 0.9 * countRunsWithKnownValue(unfilteredContext, "alloc_" + quantity) >
                                countRunsWithKnownValue(unfilteredContext, "req_" + quantity);
    const QString key = (usesAllocation ? "alloc_" : "req_") + quantity;
    const QString titleSuffix = usesAllocation ? " allocated" : " requested";
    const QString roundedTitleSuffix = titleSuffix + ", rounded up to a power of two";

    HistogramOptions options{{},
                             {},
                             usesAllocation ? "had" : "asked for",
                             {},
                             "The size of these jobs is unknown.",
                             "runs",
                             &getResourceChartInfo(Resource::Cpu)};
    if (quantity == u"gpus") {
        options.binning = makeUpperBoundBinning(key, 1, {1, 2, 3, 4, 8, 16, 32, 64});
        options.binning.labelStyle = Binning::LabelStyle::Range;
        if (std::ranges::any_of(context.data().gpuAllocations,
                                [](const GpuAllocation& gpus) { return gpus.count < 1; }))
            options.binning.edges.insert(options.binning.edges.begin(), minPositiveBinEdge);
        options.unitNoun = "GPUs";
        options.axisTitle = options.unitNoun + titleSuffix;
        options.emptyMessage = "There are no GPU jobs in this range.";
        options.weightResource = &getResourceChartInfo(Resource::Gpu);
    } else if (quantity == u"mem") {
        options.binning = makeUpperBoundBinning(key, 1, makeDoublingSequence(1024.0 * bytesPerMebibyte, 15));
        options.axisTitle = "Memory" + roundedTitleSuffix;
        options.weightResource = &getResourceChartInfo(Resource::Memory);
    } else {
        options.binning = makeUpperBoundBinning(key, 1, makeDoublingSequence(1, 17));
        options.unitNoun = quantity == u"cpus" ? "CPUs" : "nodes";
        options.axisTitle = (quantity == u"cpus" ? "CPUs" : "Nodes") + roundedTitleSuffix;
    }
    return options;
}

std::vector<ChartDefinition> defineSizeCharts()
{
    return {
        defineJobSizeChart("job-cpus", "CPUs per job", "cpus"),
        defineJobSizeChart("job-gpus", "GPUs per GPU job", "gpus"),
        defineJobSizeChart("job-memory", "Memory per job", "mem"),
        defineJobSizeChart("job-nodes", "Nodes per job", "nodes"),
    };
}

} // namespace corehours
