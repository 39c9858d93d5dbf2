// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_builders.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/presentation/charts/builders/unknown_value_caveats.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/presentation/charts/definitions/user_charts.h"
#include "model/query/caveats.h"
#include "model/query/value_format.h"

namespace corehours {
namespace {

ChartSpec makeOverviewMetricsChart(const ChartContext& context)
{
    const bool hasGpuJobs = queryTotal(context.withView({}), "gpu_hours") > 0;
    ChartSpec spec = makeHeadlineMetricsChart(
        context, {{"jobs", "Jobs", "submitted"},
                  {"users", "Users", "active"},
                  {"cpu_hours", "CPU hours", "allocated"},
                  hasGpuJobs ? HeadlineOptions{"gpu_hours", "GPU hours", "allocated"}
                             : HeadlineOptions{"mem_gb_hours", "Memory", "GiB-hours allocated"},
                  {"cpu_efficiency", "CPU efficiency", {}, "cpu_measured_share"},
                  {"wait_median", "Median wait", "from submit to start"}});

    const auto getValue = [&spec](std::size_t metricIndex) { return spec.metrics[metricIndex].value; };
    if (!isKnown(getValue(0)))
        return spec;
    spec.summary = formatCountWithNoun(getValue(0), "job") + (getValue(0) == 1 ? " was submitted" : " were submitted");
    if (!getJobCountCaveat(context).isEmpty()) {
        addJobCountCaveat(spec, context);
        spec.summary.prepend("At least ");
        spec.metrics.front().note = QStringLiteral("submitted, at least");
    }
    if (getValue(2) > 0)
        spec.summary +=
            QStringLiteral(", and %1 CPU hours were allocated").arg(formatCompact(getValue(2), Unit::Hours));
    if (getValue(2) > 0 && isKnown(getValue(4)))
        spec.summary += QStringLiteral(" at an efficiency of %1").arg(formatPercentPhrase(getValue(4)));
    spec.summary += u'.';
    return spec;
}

ChartSpec makeJobOutcomesChart(const ChartContext& context)
{
    const bool isWeighted = isWeightedByHours(context);
    const SumChartOptions jobCountOptions{"jobs", "jobs", "Jobs submitted, by their last state",
                                          "No jobs were submitted in this range."};
    const SumChartOptions options =
        isWeighted ? SumChartOptions::forAllocatedHours(getResourceChartInfo(Resource::Cpu)) : jobCountOptions;
    ChartSpec spec = makeRankingChart(context, "state", options, 8);
    if (!isWeighted)
        addJobCountCaveat(spec, context);
    const auto peakIndex = findPeakCategory(spec, spec.series.front().values);
    const double share = computeCumulativeShare(spec, peakIndex + 1) - computeCumulativeShare(spec, peakIndex);
    if (isKnown(share))
        spec.summary = QStringLiteral("The most common state is %1, with %2 of the %3.")
                           .arg(spec.categories[peakIndex].name, formatPercentPhrase(share), options.noun);
    return spec;
}

} // namespace

std::vector<ChartDefinition> defineOverviewCharts()
{
    return {
        {"headline-figures",
         "Headline figures",
         "Totals over the range, each with its trend. A change from the range before shows only when the data covers "
         "both.",
         {},
         {},
         makeOverviewMetricsChart},
        {"usage-over-time",
         "Usage over time",
         "Allocated hours: count × time, cut at the edges of the range and spread over the periods that a job ran in.",
         {},
         {getResourceOption()},
         [](const ChartContext& context) {
             return makeSumOverTimeChart(context, SumChartOptions::forAllocatedHours(getSelectedResourceInfo(context)),
                                         context.view.colorBy);
         }},
        {"job-outcomes",
         "Job outcomes",
         "The jobs submitted in the range by the state of their last run, or the CPU hours allocated in it by the "
         "state of each run.",
         {"state"},
         {getWeightOption()},
         makeJobOutcomesChart},
        defineUsageRankingChart("top-accounts", "Top accounts", "account", 8),
        defineUsageRankingChart("top-users", "Top users", "user", 8),
    };
}

} // namespace corehours
