// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/unknown_value_caveats.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/presentation/charts/definitions/size_charts.h"

#include <QLocale>

namespace corehours {
namespace {

constexpr double oneHourInSeconds = secondsPerHour;
constexpr double oneDayInSeconds = secondsPerDay;

/// The keys and display texts for the wait time or the run time.
struct DurationChartInfo {
    QString key;
    QString title;
    QString noun;
    QString verb;
    QString countMeasure;
    QString emptyMessage;
};

const ChartOption& getWaitOption()
{
    static const ChartOption option{"wait", "Wait from", {{"submit", "Submit"}, {"eligible", "Eligible"}}};
    return option;
}

DurationChartInfo getSelectedWaitInfo(const QueryContext& context)
{
    const QString startEvent = getWaitOption().getValue(context.view);
    return {startEvent == u"submit" ? "wait" : "wait_eligible",
            QStringLiteral("Wait from %1 to start").arg(startEvent),
            "wait",
            "waited",
            "started_runs",
            "No job started in this range."};
}

DurationChartInfo getRunTimeInfo(const QueryContext&)
{
    return {"duration", "Run time", "run time", "ran for", "runs", "No job that ran in this range has finished."};
}

ChartSpec makeDurationHistogram(const ChartContext& context, const DurationChartInfo& info)
{
    const Binning binning{info.key,
                          {0, 10, 30, 60, 180, 600, 1800, oneHourInSeconds, 3 * oneHourInSeconds, 8 * oneHourInSeconds,
                           oneDayInSeconds, 3 * oneDayInSeconds, 7 * oneDayInSeconds, 30 * oneDayInSeconds,
                           infiniteBinEdge}};
    return makeHistogramChart(
        context, {binning, info.title + " (log scale)", info.verb, {}, info.emptyMessage, info.countMeasure});
}

ChartSpec makePercentileTrendChart(const ChartContext& context, const DurationChartInfo& info)
{
    requireFields(context, {info.key});
    const ChartAxis axis = makePeriodAxis(context);
    const auto getQuantileColumn = [&info](double fraction) { return makeQuantileKey(info.key, fraction); };
    ChartSpec spec = makeLineChart(axis, axis.runQuery({{}, {}, {}, {{info.key, {0.5, 0.75, 0.95}}}}),
                                   {{getQuantileColumn(0.5), "Median"},
                                    {getQuantileColumn(0.75), "75th percentile", SeriesColor::Sky},
                                    {getQuantileColumn(0.95), "95th percentile", SeriesColor::Orange}});
    requireKnownValue(spec, info.emptyMessage);
    const std::vector<double> medians = spec.series.front().values;

    const QString& splitKey = context.view.colorBy;
    if (!splitKey.isEmpty()) {
        spec = makeComparisonChart(axis, {{}, {}, {}, {{info.key, {0.5}}}}, getQuantileColumn(0.5), splitKey);
        fillChartData(spec, axis.nameColumn);
    }
    spec.isLogarithmic = true;
    spec.subtitle = (splitKey.isEmpty() ? info.title : "Median " + info.title.toLower()) +
                    describeGrouping(axis, splitKey) + ", on a log scale";
    spec.summary = summarizeTrend(axis, "The median " + info.noun, medians, Unit::Seconds);
    return spec;
}

ChartSpec makePeriodBoxPlot(const ChartContext& context, const DurationChartInfo& info)
{
    requireFields(context, {info.key});
    const ChartAxis axis = makePeriodAxis(context);
    ChartSpec spec = makeBoxPlot(axis, info.key, info.emptyMessage);
    spec.subtitle = info.title + ": " + spec.subtitle;
    spec.summary = summarizeTrend(axis, "The 95th percentile", spec.series.back().values, Unit::Seconds);
    return spec;
}

ChartSpec makeWaitBoxPlot(const ChartContext& context, const HistogramOptions& options, const QString& binNamePrefix)
{
    const DurationChartInfo waitInfo = getSelectedWaitInfo(context);
    requireFields(context, {waitInfo.key, options.binning.key});
    ChartSpec spec = makeBoxPlot(makeBinAxis(context, options.binning), waitInfo.key, options.emptyMessage);
    spec.axisTitle = options.axisTitle;
    spec.subtitle = waitInfo.title + ": " + spec.subtitle;
    const std::vector<double>& medians = spec.series[2].values;
    const std::size_t peakIndex = findPeakCategory(spec, medians);
    spec.summary = QStringLiteral("The median wait is longest, at %1, for %2.")
                       .arg(formatCompact(medians[peakIndex], Unit::Seconds),
                            binNamePrefix + appendNoun(spec.categories[peakIndex].name, options.unitNoun));
    return spec;
}

const ChartOption& getJobSizeOption()
{
    static const ChartOption option{"size", "Size in", {{"cpus", "CPUs"}, {"gpus", "GPUs"}, {"nodes", "Nodes"}}};
    return option;
}

ChartSpec makeWaitByTimeLimitChart(const ChartContext& context)
{
    const Binning binning =
        makeUpperBoundBinning("timelimit", 0,
                              {900, oneHourInSeconds, 4 * oneHourInSeconds, 12 * oneHourInSeconds, oneDayInSeconds,
                               2 * oneDayInSeconds, 4 * oneDayInSeconds, 7 * oneDayInSeconds});
    return makeWaitBoxPlot(context,
                           {binning, "Time limit, up to", {}, {}, "No job with a time limit started in this range."},
                           "time limits ");
}

ChartSpec makeSlowdownHistogram(const ChartContext& context)
{
    const Binning binning{"slowdown", {1, 1.1, 1.5, 2, 3, 5, 10, 30, 100, 1000, infiniteBinEdge}};
    return makeHistogramChart(context, {binning,
                                        "(Wait + run time) ÷ run time",
                                        "had a slowdown of",
                                        {},
                                        "No job in this range has both a wait and a run time."});
}

ChartSpec makeSubmissionHeatMap(const ChartContext& context)
{
    QStringList hours;
    for (int hour = 0; hour < 24; ++hour)
        hours << QStringLiteral("%1").arg(hour, 2, 10, QChar(u'0'));
    const ChartAxis axis = makeDimensionAxis({context, AxisFilterMode::Hide}, "hour", hours);
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::HeatMap, Unit::Count);
    for (ChartCategory& category : spec.categories)
        category.name = QStringLiteral("%1:00 – %1:59").arg(category.label);
    for (int day = 1; day <= 7; ++day)
        spec.series.push_back({QLocale::c().dayName(day, QLocale::ShortFormat),
                               std::vector<double>(24),
                               SeriesColor::Blue,
                               {{{"weekday", {QString::number(day)}}}}});

    addJobCountCaveat(spec, context);
    const ResultTable table = axis.runQuery({{"weekday"}, {"jobs"}}).sortedDescendingBy("jobs");
    const std::vector<int> categoryIndexes = axis.getCategoryIndexes(table);
    for (std::size_t row = 0; row < categoryIndexes.size(); ++row) {
        const int day = table["weekday"].texts[qsizetype(row)].toInt();
        if (day < 1 || categoryIndexes[row] < 0)
            continue;
        spec.series[std::size_t(day - 1)].values[std::size_t(categoryIndexes[row])] = table["jobs"].numbers[row];
        if (spec.summary.isEmpty())
            spec.summary = QStringLiteral("The most jobs are submitted on %1s, %2.")
                               .arg(QLocale::c().dayName(day), spec.categories[std::size_t(categoryIndexes[row])].name);
    }
    requirePositiveValue(spec, "No jobs were submitted in this range.");
    spec.subtitle = spec.valueTitle = "Jobs submitted";
    spec.axisTitle = "Hour of the day in " + QString::fromUtf8(context.view.zone.id());
    fillChartData(spec, axis.nameColumn);
    return spec;
}

auto bindDurationInfo(ChartSpec (*makeSpec)(const ChartContext&, const DurationChartInfo&),
                      DurationChartInfo (*getInfo)(const QueryContext&))
{
    return [makeSpec, getInfo](const ChartContext& context) { return makeSpec(context, getInfo(context)); };
}

} // namespace

std::vector<ChartDefinition> defineTimingCharts()
{
    const QString waitDescription =
        QStringLiteral("Start − Submit, or Start − Eligible, of the runs that started in the range.");
    const QString runTimeDescription =
        QStringLiteral("The Elapsed time of the finished runs that overlap the range, each counted whole and once.");
    const QString percentileNote = QStringLiteral(" Percentiles are exact, by nearest rank.");
    return {
        {"wait-histogram",
         "Waiting time",
         waitDescription,
         {},
         {getWaitOption()},
         bindDurationInfo(makeDurationHistogram, getSelectedWaitInfo)},
        {"duration-histogram",
         "Run time",
         runTimeDescription,
         {"duration"},
         {},
         bindDurationInfo(makeDurationHistogram, getRunTimeInfo)},
        {"wait-trend",
         "Waiting time trend",
         waitDescription + percentileNote,
         {},
         {getWaitOption()},
         bindDurationInfo(makePercentileTrendChart, getSelectedWaitInfo)},
        {"duration-trend",
         "Run time trend",
         runTimeDescription + percentileNote,
         {"duration"},
         {},
         bindDurationInfo(makePercentileTrendChart, getRunTimeInfo)},
        {"wait-by-size",
         "Wait by job size",
         waitDescription + percentileNote,
         {},
         {getJobSizeOption(), getWaitOption()},
         [](const ChartContext& context) {
             return makeWaitBoxPlot(
                 context, makeJobSizeHistogramOptions(context, getJobSizeOption().getValue(context.view)), "jobs of ");
         }},
        {"wait-by-time-limit",
         "Wait by time limit",
         waitDescription + percentileNote,
         {},
         {getWaitOption()},
         makeWaitByTimeLimitChart},
        {"wait-distribution",
         "Spread of waiting times",
         waitDescription + percentileNote,
         {},
         {getWaitOption()},
         bindDurationInfo(makePeriodBoxPlot, getSelectedWaitInfo)},
        {"duration-distribution",
         "Spread of run times",
         runTimeDescription + percentileNote,
         {"duration"},
         {},
         bindDurationInfo(makePeriodBoxPlot, getRunTimeInfo)},
        {"slowdown-histogram", "Slowdown", getField("slowdown").definition, {"slowdown"}, {}, makeSlowdownHistogram},
        {"submission-heat-map",
         "When jobs are submitted",
         "The jobs submitted in the range, by weekday and hour in the display zone.",
         {"submit"},
         {},
         makeSubmissionHeatMap},
    };
}

} // namespace corehours
