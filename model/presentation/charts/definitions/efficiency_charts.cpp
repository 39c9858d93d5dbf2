// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_builders.h"
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/usage_sources.h"
#include "model/query/value_format.h"

#include <cmath>

namespace corehours {
namespace {

struct EfficiencyChartInfo {
    QString key;
    QString title;
    QString noun;             ///< the title within a sentence
    QString formula;          ///< the numerator and denominator, as text
    QString measuredShareKey; ///< empty if the value needs no measurement
    Resource weightResource = Resource::Cpu;
    QString caveat;
    QString emptyMessage;
};

const EfficiencyChartInfo& getCpuEfficiencyInfo()
{
    static const EfficiencyChartInfo info{"cpu_efficiency",
                                          "CPU efficiency",
                                          "CPU efficiency",
                                          "CPU time used ÷ allocated",
                                          "cpu_measured_share",
                                          Resource::Cpu,
                                          {},
                                          "No finished job in this range has a measured CPU time."};
    return info;
}

const EfficiencyChartInfo& getMemoryEfficiencyInfo()
{
    static const EfficiencyChartInfo info{
        "mem_efficiency",
        "Memory efficiency",
        "memory efficiency",
        "Peak memory ÷ allocated",
        "mem_measured_share",
        Resource::Memory,
        "Rests on peaks, so average use is lower; Slurm's steps side by side are not added up",
        "No finished job in this range has a measured memory peak."};
    return info;
}

const EfficiencyChartInfo& getTimeEfficiencyInfo()
{
    static const EfficiencyChartInfo info{"time_efficiency",
                                          "Time efficiency",
                                          "time efficiency",
                                          "Run time ÷ time limit",
                                          {},
                                          Resource::Cpu,
                                          {},
                                          "No finished job in this range has a time limit."};
    return info;
}

const ChartOption& getGpuUseOption()
{
    static const ChartOption option{
        "gpu_use", "Show", {{"best", "Best available"}, {"peak", "Peak"}, {"memory", "GPU memory"}}};
    return option;
}

/// A chart shows either means or peaks, never both.
const EfficiencyChartInfo& getSelectedGpuInfo(const QueryContext& context)
{
    static const EfficiencyChartInfo peakInfo{"gpu_utilization",
                                              "GPU use",
                                              "GPU use",
                                              "Peak GPU utilization",
                                              "gpu_measured_share",
                                              Resource::Gpu,
                                              "A peak, so average use is lower",
                                              "No GPU job in this range has a recorded utilization."};
    static const EfficiencyChartInfo meanInfo{
        "gpu_utilization_mean", "GPU use", "mean GPU use",       "Mean GPU utilization", "gpu_mean_measured_share",
        Resource::Gpu,          {},        peakInfo.emptyMessage};
    static const EfficiencyChartInfo memoryInfo{"gpu_mem_efficiency",
                                                "GPU memory efficiency",
                                                "GPU memory efficiency",
                                                "Peak GPU memory ÷ the GPUs' size",
                                                "gpu_mem_measured_share",
                                                Resource::Gpu,
                                                "A peak, so average use is lower",
                                                "No GPU job in this range has a measured GPU memory."};
    const QString choice = getGpuUseOption().getValue(context.view);
    if (choice == u"memory")
        return memoryInfo;
    const bool showsMean =
        choice == u"best" && isInputAvailable(context.engine, Input::MeanGpuUtilization) &&
        (!isInputAvailable(context.engine, Input::GpuUtilization) || isKnown(queryTotal(context, meanInfo.key)));
    return showsMean ? meanInfo : peakInfo;
}

const ChartOption& getEfficiencyOption()
{
    static const ChartOption option{"efficiency", "Resource", {{"cpu", "CPU"}, {"mem", "Memory"}}};
    return option;
}

const EfficiencyChartInfo& getSelectedEfficiencyInfo(const QueryContext& context)
{
    return getEfficiencyOption().getValue(context.view) == u"mem" ? getMemoryEfficiencyInfo() : getCpuEfficiencyInfo();
}

/// Adds the measured share and `info.caveat` to `spec`. Returns the overall efficiency in `context`.
double addEfficiencyCaveats(ChartSpec& spec, const QueryContext& context, const EfficiencyChartInfo& info)
{
    if (info.measuredShareKey.isEmpty())
        return queryTotal(context, info.key);
    const ResultTable totals = queryTotals(context, {info.key, info.measuredShareKey});
    spec.addCaveat(formatMeasuredShareCaveat(totals[info.measuredShareKey].numbers.front(),
                                             getResourceChartInfo(info.weightResource).noun));
    if (!info.caveat.isEmpty())
        spec.addCaveat(info.caveat);
    for (const QString& caveat : getUsageSourceCaveats(context, {info.key}))
        spec.addCaveat(caveat);
    return totals[info.key].numbers.front();
}

ChartSpec makeEfficiencyHistogram(const ChartContext& context, const EfficiencyChartInfo& info)
{
    // Exactly 100% belongs to the tenth bin.
    const Binning binning{info.key,
                          {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, std::nextafter(1.0, 2.0), infiniteBinEdge}};
    const ResourceChartInfo& resourceInfo = getResourceChartInfo(info.weightResource);
    ChartSpec spec =
        makeHistogramChart(context, {binning, info.formula, {}, {}, info.emptyMessage, "runs", &resourceInfo});
    ChartCategory& overflowBin = spec.categories.back();
    overflowBin.name = overflowBin.annotation = spec.data.columns.front().texts.back() = QStringLiteral("over 100%");
    overflowBin.color = SeriesColor::Orange;

    const double overallEfficiency = addEfficiencyCaveats(spec, context, info);
    if (isKnown(overallEfficiency) && isKnown(computeCumulativeShare(spec, 5)))
        spec.summary = QStringLiteral("Overall %1 is %2; %3 of the measured %4 stayed below 50%.")
                           .arg(info.noun, formatPercentPhrase(overallEfficiency),
                                formatPercentPhrase(computeCumulativeShare(spec, 5)),
                                isWeightedByHours(context) ? resourceInfo.noun + " went to jobs that" : "jobs");
    return spec;
}

ChartDefinition defineEfficiencyHistogram(const QString& id, const EfficiencyChartInfo& info)
{
    return {id,
            info.title,
            getField(info.key).definition +
                " The bars count the measured runs that overlap the range, or their allocated hours within it.",
            {info.key},
            {getWeightOption()},
            [&info](const ChartContext& context) { return makeEfficiencyHistogram(context, info); }};
}

ChartSpec makeGpuUseHistogram(const ChartContext& context)
{
    const EfficiencyChartInfo& info = getSelectedGpuInfo(context);
    if (const QStringList defects = describeGpuUsageDefects(context.data());
        !defects.isEmpty() && info.key == u"gpu_utilization" && !isKnown(queryTotal(context, info.key)))
        throw ChartUnavailableError("The use of these GPUs is unknown: " + defects.join(", and ") + u'.');
    requireFields(context, {info.key});
    ChartSpec spec = makeEfficiencyHistogram(context, info);
    spec.title = info.title;
    return spec;
}

ChartSpec makeEfficiencyOverTimeChart(const ChartContext& context)
{
    const EfficiencyChartInfo& info = getSelectedEfficiencyInfo(context);
    requireFields(context, {info.key});
    const ChartAxis axis = makePeriodAxis(context);
    const QString& splitKey = context.view.colorBy;
    const ResultTable table = axis.runQuery({{}, {info.key, info.measuredShareKey}});
    ChartSpec spec =
        makeLineChart(axis, table, {{info.key, info.title, getResourceChartInfo(info.weightResource).color}});
    if (!splitKey.isEmpty())
        spec = makeComparisonChart(axis, {{}, {info.key}}, info.key, splitKey);
    requireKnownValue(spec, info.emptyMessage);

    const std::vector<double> shares = axis.getCategoryValues(table, info.measuredShareKey);
    for (std::size_t i = 0; i < shares.size(); ++i)
        spec.categories[i].tooltipNotes << formatMeasuredShareCaveat(shares[i],
                                                                     getResourceChartInfo(info.weightResource).noun);
    spec.subtitle = info.formula + u',' + describeGrouping(axis, splitKey);
    spec.summary = summarizeTrend(axis, info.title, axis.getCategoryValues(table, info.key), Unit::Ratio);
    addEfficiencyCaveats(spec, context, info);
    fillChartData(spec, axis.nameColumn);
    return spec;
}

/// Returns one row per user with a measured efficiency: allocated hours, and the used and unused measured hours.
ResultTable queryUserEfficiency(const ChartContext& context, const EfficiencyChartInfo& info)
{
    requireFields(context, {"user", info.key});
    const QString& hoursKey = getResourceChartInfo(info.weightResource).hoursKey;
    ResultTable table =
        groupBy(makeAxisContext(context, "user"), {{"user"}, {hoursKey, info.key, info.measuredShareKey}});
    ResultColumn used{"used_hours", "Used", Unit::Hours};
    ResultColumn unused{"unused_hours", "Unused", Unit::Hours};
    std::vector<std::size_t> measuredRows;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const double measuredHours = table[hoursKey].numbers[row] * table[info.measuredShareKey].numbers[row];
        used.numbers.push_back(measuredHours * table[info.key].numbers[row]);
        unused.numbers.push_back(measuredHours - used.numbers.back());
        if (measuredHours > 0 && isKnown(used.numbers.back()))
            measuredRows.push_back(row);
    }
    if (measuredRows.empty())
        throw ChartUnavailableError(info.emptyMessage);
    table.columns.push_back(std::move(used));
    table.columns.push_back(std::move(unused));
    return table.selectRows(measuredRows);
}

/// Moves each user's point to the series of the `key` value with most of that user's hours.
void splitUserPoints(ChartSpec& spec, const ChartAxis& axis, const QString& key, const QString& hoursKey)
{
    const ResultTable table =
        axis.runQuery({key == u"user" ? QStringList() : QStringList{key}, {hoursKey}}).sortedDescendingBy(hoursKey);
    const QStringList values = rankValuesByWeight(table, key, hoursKey);
    const std::vector<int> categoryIndexes = axis.getCategoryIndexes(table);
    std::vector<double> unassignedValues = spec.series.front().values;
    spec.series = makeSeriesForValues(axis.context, key, values, spec.categories.size());
    for (std::size_t row = 0; row < categoryIndexes.size(); ++row) {
        const auto userIndex = std::size_t(categoryIndexes[row]);
        if (categoryIndexes[row] < 0 || !isKnown(unassignedValues[userIndex]))
            continue;
        const QString& value = table[key].texts[qsizetype(row)];
        spec.series[findSeriesIndex(values, value)].values[userIndex] =
            std::exchange(unassignedValues[userIndex], unknown<double>);
        spec.categories[userIndex].tooltipNotes << getField(key).title + ": " + formatDimensionValue(key, value);
    }
    std::erase_if(spec.series,
                  [](const ChartSeries& series) { return std::ranges::none_of(series.values, isKnown<double>); });
}

ChartSpec makeUserEfficiencyChart(const ChartContext& context)
{
    constexpr std::size_t maxPointCount = 500;
    const EfficiencyChartInfo& info = getSelectedEfficiencyInfo(context);
    const ResourceChartInfo& resourceInfo = getResourceChartInfo(info.weightResource);
    const ResultTable table = queryUserEfficiency(context, info).sortedDescendingBy(resourceInfo.hoursKey);
    const ChartAxis axis = makeDimensionAxis(
        context, "user", orderRankedValues(context, "user", table["user"].texts, maxPointCount).mid(0, maxPointCount));

    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Scatter, Unit::Ratio);
    spec.series = {{info.title, axis.getCategoryValues(table, info.key), resourceInfo.color}};
    spec.xValues = {resourceInfo.hoursKey, "Allocated " + resourceInfo.noun, Unit::Hours,
                    axis.getCategoryValues(table, resourceInfo.hoursKey)};
    spec.axisTitle = spec.xValues.title + " (log scale)";
    spec.valueTitle = info.title;
    spec.subtitle = info.title + " of each user";
    const std::size_t peakIndex = findPeakCategory(spec, spec.xValues.numbers);
    spec.summary = QStringLiteral("%1 has the most %2, at an efficiency of %3.")
                       .arg(spec.categories[peakIndex].name, resourceInfo.noun,
                            formatPercentPhrase(spec.getCategoryTotal(peakIndex)));
    if (!context.view.colorBy.isEmpty())
        splitUserPoints(spec, axis, context.view.colorBy, resourceInfo.hoursKey);
    if (table.rowCount() > maxPointCount)
        spec.addCaveat(QStringLiteral("The largest %1 of %2")
                           .arg(maxPointCount)
                           .arg(formatCountWithNoun(double(table.rowCount()), "user")));
    addEfficiencyCaveats(spec, context, info);
    spec.data = table;
    return spec;
}

ChartSpec makeUnusedByUserChart(const ChartContext& context)
{
    const EfficiencyChartInfo& info = getSelectedEfficiencyInfo(context);
    const QString& noun = getResourceChartInfo(info.weightResource).noun;
    const ResultTable table = queryUserEfficiency(context, info).sortedDescendingBy("unused_hours");
    const ChartAxis axis = makeDimensionAxis(
        context, "user", orderRankedValues(context, "user", table["user"].texts, ChartSpec().rowLimit));
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Bars, Unit::Hours);
    spec.series = {{"Unused " + noun, axis.getCategoryValues(table, "unused_hours"), SeriesColor::Orange}};
    const std::vector<double> efficiencies = axis.getCategoryValues(table, info.key);
    for (std::size_t i = 0; i < efficiencies.size(); ++i)
        spec.categories[i].annotation = formatCompact(efficiencies[i], Unit::Ratio) + " efficient";

    const std::size_t peakIndex = findPeakCategory(spec, spec.series.front().values);
    const double share = computeCumulativeShare(spec, peakIndex + 1) - computeCumulativeShare(spec, peakIndex);
    spec.subtitle = getResourceChartInfo(info.weightResource).title + " allocated but not used";
    spec.summary = isKnown(share) ? QStringLiteral("%1 accounts for %2 of the unused %3.")
                                        .arg(spec.categories[peakIndex].name, formatPercentPhrase(share), noun)
                                  : QStringLiteral("No measured %1 went unused.").arg(noun);
    addEfficiencyCaveats(spec, context, info);
    spec.data = table;
    return spec;
}

} // namespace

std::vector<ChartDefinition> defineEfficiencyCharts()
{
    const QString aggregationNote =
        QStringLiteral("used over allocated, summed over the measured runs with each capped at 100%.");
    return {
        defineEfficiencyHistogram("cpu-efficiency-histogram", getCpuEfficiencyInfo()),
        defineEfficiencyHistogram("mem-efficiency-histogram", getMemoryEfficiencyInfo()),
        defineEfficiencyHistogram("time-efficiency-histogram", getTimeEfficiencyInfo()),
        {"gpu-utilization-histogram",
         "GPU use",
         "Jobstats' mean over each run, if any run in view has one; else the highest use that Slurm sampled. The bars "
         "count the measured runs that overlap the range, or their allocated hours within it.",
         {},
         {getGpuUseOption(), getWeightOption()},
         makeGpuUseHistogram},
        {"efficiency-over-time",
         "Efficiency over time",
         "For each period: " + aggregationNote,
         {},
         {getEfficiencyOption()},
         makeEfficiencyOverTimeChart},
        {"user-efficiency",
         "Hours against efficiency",
         "A point for each user; those at the lower right leave the most unused. Efficiency is " + aggregationNote,
         {},
         {getEfficiencyOption()},
         makeUserEfficiencyChart},
        {"unused-by-user",
         "Unused hours by user",
         "Each user's measured hours × (1 − their efficiency), which is " + aggregationNote,
         {},
         {getEfficiencyOption()},
         makeUnusedByUserChart},
    };
}

} // namespace corehours
