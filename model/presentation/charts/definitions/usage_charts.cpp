// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_builders.h"
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/presentation/charts/builders/unknown_value_caveats.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/value_format.h"

namespace corehours {
namespace {

ChartSpec makeActiveUsersChart(const ChartContext& context)
{
    const ChartAxis axis = makePeriodAxis(context);
    ChartSpec spec = makeStackedChart(axis, "users", {});
    requirePositiveValue(spec, "Nobody was active in this range.");
    const std::vector<double> userCounts = spec.series.front().values;

    // A user can belong to several groups, so groups are drawn as lines instead of stacked.
    const QString splitKey = context.view.colorBy == u"user" ? QString() : context.view.colorBy;
    if (!splitKey.isEmpty()) {
        spec = makeComparisonChart(axis, {{}, {"users"}}, "users", splitKey);
        for (ChartSeries& series : spec.series)
            std::ranges::transform(series.values, userCounts, series.values.begin(),
                                   [](double groupCount, double totalCount) {
                                       return isKnown(totalCount) ? valueOr(groupCount, 0) : groupCount;
                                   });
    }
    spec.subtitle = "Distinct users" + describeGrouping(axis, splitKey);
    spec.summary = summarizeTrend(axis, "The number of active users", userCounts, Unit::Count);
    fillChartData(spec, axis.nameColumn);
    return spec;
}

ChartDefinition defineHoursOverTimeChart(const QString& id, const QString& title, Resource resource)
{
    const ResourceChartInfo& resourceInfo = getResourceChartInfo(resource);
    return {id,
            title,
            getField(resourceInfo.hoursKey).definition,
            {resourceInfo.hoursKey},
            {},
            [&resourceInfo](const ChartContext& context) {
                return makeSumOverTimeChart(context, SumChartOptions::forAllocatedHours(resourceInfo),
                                            context.view.colorBy);
            }};
}

ChartDefinition defineHoursPerJobChart(const QString& id, const QString& title, Resource resource)
{
    const ResourceChartInfo& resourceInfo = getResourceChartInfo(resource);
    // The first edge excludes jobs with zero hours.
    const Binning binning{
        resourceInfo.hoursKey,
        {minPositiveBinEdge, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, infiniteBinEdge}};
    const HistogramOptions options{binning,
                                   resourceInfo.title + " of a job (log scale)",
                                   "held",
                                   resource == Resource::Memory ? "GiB-hours" : resourceInfo.noun,
                                   resourceInfo.emptyMessage,
                                   "runs",
                                   &resourceInfo};
    return {id,
            title,
            QStringLiteral("The jobs that ran in the range, by the %1 allocated to their whole run. A requeued job "
                           "counts once for each run.")
                .arg(resourceInfo.noun),
            {resourceInfo.hoursKey},
            {getWeightOption()},
            [options](const ChartContext& context) { return makeHistogramChart(context, options); }};
}

const ChartOption& getDemandOption()
{
    static const ChartOption option{"demand", "Resource", {{"cpu", "CPU"}, {"gpu", "GPU"}}};
    return option;
}

ChartSpec makeDemandChart(const ChartContext& context)
{
    const bool isGpu = getDemandOption().getValue(context.view) == u"gpu";
    const QString runningKey = isGpu ? "gpus_running" : "cpus_running";
    const QString queuedKey = isGpu ? "gpus_queued" : "cpus_queued";
    const QString noun = isGpu ? "GPUs" : "CPUs";
    requireFields(context, {runningKey, queuedKey});
    const ChartAxis axis = makePeriodAxis(context);
    ChartSpec spec = makeLineChart(axis, axis.runQuery({{}, {runningKey, queuedKey}}),
                                   {{runningKey, "Running"}, {queuedKey, "Queued", SeriesColor::Orange}});
    requirePositiveValue(spec, QStringLiteral("No job held or waited for %1 in this range.").arg(noun));
    spec.subtitle = noun + ", on average" + describeGrouping(axis, {});
    const ResultTable means = queryTotals(context, {runningKey, queuedKey});
    spec.summary = QStringLiteral("On average, running jobs held %1 %2 and queued jobs waited for %3.")
                       .arg(formatCompact(means[runningKey].numbers.front(), spec.unit), noun,
                            formatCompact(means[queuedKey].numbers.front(), spec.unit));
    return spec;
}

/// States the measured share of the energy, the constants of the estimate and the number of runs that have neither.
void addEnergyCaveats(ChartSpec& spec, const QueryContext& context, bool hasCarbon)
{
    const EnergyConstants& constants = context.engine.site().energy;
    const double measuredShare = valueOr(queryTotal(context, "energy_measured_share"), 0);
    if (measuredShare > 0)
        spec.addCaveat(QStringLiteral("Measured for %1 of the energy").arg(formatPercentPhrase(measuredShare)));
    if (measuredShare < 1)
        spec.addCaveat(QStringLiteral("Estimate: PUE %1, %2 W a core, %3 W a GPU, %4 W a GiB")
                           .arg(constants.pue)
                           .arg(constants.wattsPerCore)
                           .arg(constants.wattsPerGpu)
                           .arg(constants.wattsPerGibibyte));
    if (hasCarbon)
        spec.addCaveat(QStringLiteral("%1 g CO₂ a kWh").arg(constants.gramsCo2PerKwh));
    addUnknownEnergyCaveat(spec, context);
}

ChartSpec makeCostChart(const ChartContext& context)
{
    const QString& currency = context.engine.site().currency;
    ChartSpec spec = makeSumOverTimeChart(
        context,
        {"cost", currency, currency.isEmpty() ? "Cost of allocated time" : "Cost of allocated time in " + currency,
         "The rates put no price on these jobs."},
        context.view.colorBy);
    addUnknownCostCaveat(spec, context);
    return spec;
}

ChartSpec makeEnergyChart(const ChartContext& context, const QString& measure, const QString& subtitle)
{
    ChartSpec spec = makeSumOverTimeChart(context,
                                          {measure,
                                           {},
                                           subtitle,
                                           "The energy of these jobs is neither measured nor can it be estimated.",
                                           SeriesColor::Orange},
                                          context.view.colorBy);
    addEnergyCaveats(spec, context, measure == u"co2_kg");
    return spec;
}

ChartSpec makePowerChart(const ChartContext& context)
{
    ChartSpec spec = makeEnergyChart(context, "power_w", "Average power");
    spec.summary = QStringLiteral("These jobs drew %1 on average.")
                       .arg(formatCompact(queryTotal(context, "power_w"), Unit::Watts));
    return spec;
}

ChartSpec makeFootprintMetricsChart(const ChartContext& context)
{
    const QString& currency = context.engine.site().currency;
    ChartSpec spec =
        makeHeadlineMetricsChart(context, {{"cost", "Cost", currency.isEmpty() ? "at the rates set" : "in " + currency},
                                           {"energy_kwh", "Energy", "in all"},
                                           {"power_w", "Power", "on average"},
                                           {"co2_kg", "CO₂", "in all"}});
    const auto formatMetric = [&spec](std::size_t i) {
        return formatCompact(spec.metrics[i].value, spec.metrics[i].unit);
    };
    QStringList parts;
    if (isKnown(spec.metrics[0].value)) {
        parts << ("cost " + formatMetric(0) + u' ' + currency).trimmed();
        addUnknownCostCaveat(spec, context);
    }
    if (isKnown(spec.metrics[1].value)) {
        parts << QStringLiteral("account for %1 and %2 of CO₂").arg(formatMetric(1), formatMetric(3));
        addEnergyCaveats(spec, context, true);
    }
    if (parts.isEmpty()) {
        requireFields(context, {"energy_kwh", "cost"});
        throw ChartUnavailableError("Neither the cost nor the energy of these jobs is known.");
    }
    spec.summary = "These jobs " + parts.join(", and ") + u'.';
    return spec;
}

} // namespace

std::vector<ChartDefinition> defineUsageCharts()
{
    const auto getDefinition = [](const char* key) { return getField(key).definition; };
    return {
        {"active-users", "Active users", getDefinition("users"), {"users"}, {}, makeActiveUsersChart},
        {"jobs-submitted",
         "Jobs submitted",
         getDefinition("jobs"),
         {"submit"},
         {},
         [](const ChartContext& context) {
             ChartSpec spec = makeSumOverTimeChart(
                 context, {"jobs", "jobs", "Jobs submitted", "No jobs were submitted in this range."},
                 context.view.colorBy);
             addJobCountCaveat(spec, context);
             return spec;
         }},
        defineHoursOverTimeChart("cpu-hours", "CPU hours", Resource::Cpu),
        defineHoursPerJobChart("cpu-hours-histogram", "CPU hours per job", Resource::Cpu),
        defineHoursOverTimeChart("gpu-hours", "GPU hours", Resource::Gpu),
        defineHoursPerJobChart("gpu-hours-histogram", "GPU hours per job", Resource::Gpu),
        defineHoursOverTimeChart("mem-hours", "Memory hours", Resource::Memory),
        defineHoursPerJobChart("mem-hours-histogram", "Memory hours per job", Resource::Memory),
        {"gpu-hours-by-type",
         "GPU hours by type",
         "Allocated GPU hours for each type of GPU. A job with several types is split by its GPUs.",
         {"gpu_hours"},
         {},
         [](const ChartContext& context) {
             return makeSumOverTimeChart(
                 context, SumChartOptions::forAllocatedHours(getResourceChartInfo(Resource::Gpu)), "gpu_type");
         }},
        {"demand",
         "Running and queued",
         "The CPUs or GPUs that running jobs held, against those that queued jobs were asking for, averaged over each "
         "period.",
         {},
         {getDemandOption()},
         makeDemandChart},
        {"footprint-figures",
         "Cost, energy and CO₂",
         getDefinition("cost") + u' ' + getDefinition("energy_kwh"),
         {},
         {},
         makeFootprintMetricsChart},
        {"cost", "Cost", getDefinition("cost"), {"cost"}, {}, makeCostChart},
        {"energy",
         "Energy",
         getDefinition("energy_kwh"),
         {"energy_kwh"},
         {},
         [](const ChartContext& context) { return makeEnergyChart(context, "energy_kwh", "Energy"); }},
        {"power", "Power", getDefinition("power_w"), {"power_w"}, {}, makePowerChart},
        {"co2",
         "CO₂",
         getDefinition("co2_kg"),
         {"co2_kg"},
         {},
         [](const ChartContext& context) { return makeEnergyChart(context, "co2_kg", "CO₂ emitted"); }},
    };
}

} // namespace corehours
