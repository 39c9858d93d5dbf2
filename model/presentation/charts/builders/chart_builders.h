// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/series_split.h"

// Builders of complete charts, including data and summary. They throw ChartUnavailableError instead of returning an
// empty chart.
namespace corehours {

/// An additive measure and its display texts.
struct SumChartOptions {
    QString measure;
    QString noun;     ///< follows a value: `CPU hours`
    QString subtitle; ///< without the grouping
    QString emptyMessage;
    SeriesColor color = SeriesColor::Blue;

    static SumChartOptions forAllocatedHours(const ResourceChartInfo& resourceInfo);
};

/// Builds a column chart with one column per period.
ChartSpec makeSumOverTimeChart(const QueryContext& context, const SumChartOptions& options, const QString& splitKey);

/// Builds a bar chart with one bar per value of dimension `key`, in descending order.
ChartSpec makeRankingChart(const ChartContext& context, const QString& key, const SumChartOptions& options,
                           std::size_t rowLimit);

/// Reorders `valuesByRank` so that the values included by the filter on `key` are among the first `rowLimit`.
QStringList orderRankedValues(const ChartContext& context, const QString& key, const QStringList& valuesByRank,
                              std::size_t rowLimit);

struct HistogramOptions {
    Binning binning;
    QString axisTitle;
    QString verb;     ///< `waited`, as in "62% of the jobs waited less than 1 h"
    QString unitNoun; ///< such as `CPUs`, for values that are formatted without a unit
    QString emptyMessage;
    QString countMeasure = QStringLiteral("runs");
    const ResourceChartInfo* weightResource =
        nullptr; ///< whose hours the weight option counts instead of jobs; null if the card lacks that option
};

ChartSpec makeHistogramChart(const ChartContext& context, const HistogramOptions& options);

/// Builds a box plot of the 5th to 95th percentile of `column` in each category.
ChartSpec makeBoxPlot(const ChartAxis& axis, const QString& column, const QString& emptyMessage);

/// One line of makeLineChart(): a column of a query result grouped by the chart's axis.
struct LineSeriesOptions {
    QString column;
    QString name;
    SeriesColor color = SeriesColor::Blue;
};
ChartSpec makeLineChart(const ChartAxis& axis, const ResultTable& table, const std::vector<LineSeriesOptions>& lines);

struct HeadlineOptions {
    QString measure;
    QString label;
    QString note;
    QString measuredShareKey; ///< the measure of the measured share, which replaces `note`
};

/// Builds one metric per headline with its trend, and with its change if the data covers this and the previous range.
ChartSpec makeHeadlineMetricsChart(const QueryContext& context, const std::vector<HeadlineOptions>& headlines);

void requireKnownValue(const ChartSpec& spec, const QString& emptyMessage);
void requirePositiveValue(const ChartSpec& spec, const QString& emptyMessage);

/// Returns a subtitle suffix such as ` per month, by partition`.
QString describeGrouping(const ChartAxis& axis, const QString& splitKey);

/// Returns the index of the undimmed category with the maximum of `values`.
std::size_t findPeakCategory(const ChartSpec& spec, const std::vector<double>& values);
std::vector<double> computeCategoryTotals(const ChartSpec& spec);

/// Returns the share of the categories before index `end` in the total. Dimmed categories are ignored.
double computeCumulativeShare(const ChartSpec& spec, std::size_t end);

/// Returns a sentence on how `subject` changed over the complete periods.
QString summarizeTrend(const ChartAxis& axis, const QString& subject, const std::vector<double>& values, Unit unit);

} // namespace corehours
