// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_builders.h"

#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/query/calendar.h"
#include "model/query/usage_sources.h"
#include "model/query/value_format.h"

#include <cmath>
#include <numeric>

namespace corehours {
namespace {

double sumUndimmedCategories(const ChartSpec& spec, std::size_t end)
{
    double sum = 0;
    for (std::size_t i = 0; i < end; ++i)
        sum += spec.categories[i].isDimmed ? 0 : valueOr(spec.getCategoryTotal(i), 0);
    return sum;
}

QString getDimensionNoun(const QString& key)
{
    const QString title = getField(key).title;
    return title.mid(1) == title.mid(1).toLower() ? title.toLower() : title;
}

QString describeSplit(const QString& splitKey)
{
    return splitKey.isEmpty() ? QString() : ", by " + getDimensionNoun(splitKey);
}

QString summarizeRanking(const ChartSpec& spec, const QString& key, const SumChartOptions& options)
{
    const std::vector<double> totals = computeCategoryTotals(spec);
    const std::size_t peakIndex = findPeakCategory(spec, totals);
    const double sum = sumUndimmedCategories(spec, totals.size());
    const auto undimmedCount = std::ranges::count(spec.categories, false, &ChartCategory::isDimmed);
    if (undimmedCount == 0)
        return QStringLiteral("No %1 that the filter keeps has any %2.").arg(getDimensionNoun(key), options.noun);
    if (undimmedCount == 1)
        return QStringLiteral("%1 has %2.")
            .arg(spec.categories[peakIndex].name, appendNoun(formatCompact(sum, spec.unit), options.noun));
    return QStringLiteral("%1 comes first among %2, with %3 of the %4 %5.")
        .arg(spec.categories[peakIndex].name, formatCountWithNoun(double(undimmedCount), getDimensionNoun(key)),
             formatPercentPhrase(totals[peakIndex] / sum), formatCompact(sum, spec.unit), options.noun);
}

/// Returns a sentence that names the first bin edge with a cumulative share of at least 50%.
QString summarizeMedianBin(const ChartSpec& spec, const HistogramOptions& options, const QString& population)
{
    if (!isKnown(computeCumulativeShare(spec, 0)))
        return QStringLiteral("No job lies in the selected stretch.");
    std::size_t end = 1;
    while (computeCumulativeShare(spec, end) < 0.5)
        ++end;
    const Brush& bin = spec.categories[end - 1].drillDown.brushes.front();
    const bool hasRoundEdges = options.binning.labelStyle == Binning::LabelStyle::LowerEdge;
    const bool isLast = std::isinf(bin.high);
    const double edge = (isLast ? bin.low : bin.high) - (hasRoundEdges ? 0 : 1);
    const char* relation =
        isLast ? (hasRoundEdges ? "at least" : "more than") : (hasRoundEdges ? "less than" : "at most");
    const double share = isLast ? 1 - computeCumulativeShare(spec, end - 1) : computeCumulativeShare(spec, end);
    const QString amount = appendNoun(formatCompact(edge, getField(bin.key).unit), options.unitNoun);
    return QStringLiteral("%1 of the %2 %3 %4 %5.")
        .arg(formatPercentPhrase(share), population, options.verb, relation, amount);
}

std::vector<double> filterCompletePeriods(const ChartAxis& axis, const std::vector<double>& values)
{
    std::vector<double> completeValues;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!axis.categories[i].isIncomplete)
            completeValues.push_back(values[i]);
    }
    return completeValues;
}

void addMetricTrends(ChartSpec& spec, const QueryContext& context, const QStringList& measures)
{
    ViewState view = context.view;
    view.period = Period::Automatic;
    const ChartAxis axis = makePeriodAxis(context.withView(view));
    const ResultTable table = axis.runQuery({{}, measures});
    for (std::size_t i = 0; i < spec.metrics.size(); ++i) {
        if (isKnown(spec.metrics[i].value))
            spec.metrics[i].trend = filterCompletePeriods(axis, axis.getCategoryValues(table, measures[qsizetype(i)]));
    }
}

/// Returns false, and adds nothing, unless the data covers both this range and the previous one.
bool addPreviousMetricValues(ChartSpec& spec, const QueryContext& context, const QStringList& measures)
{
    ViewState previousView = context.view;
    previousView.range = getPreviousRange(context.boundedRange(), previousView.zone);
    const Coverage coverage = context.coverage();
    if (previousView.range.isEmpty() || !coverage.covers(context.boundedRange()) ||
        !coverage.covers(previousView.range))
        return false;
    const ResultTable previous = queryTotals(context.withView(previousView), measures);
    for (std::size_t i = 0; i < spec.metrics.size(); ++i)
        spec.metrics[i].previousValue = previous[measures[qsizetype(i)]].numbers.front();
    spec.subtitle = "Changes are against " + formatRange(previousView.range, previousView.zone);
    return true;
}

void fillMetricsData(ChartSpec& spec, const QStringList& measures, bool hasPreviousRange)
{
    const QStringList ranges = QStringList{"This range", "The range before"}.mid(0, hasPreviousRange ? 2 : 1);
    spec.data.columns = {{"range", "Range", Unit::Text, {}, ranges}};
    for (std::size_t i = 0; i < spec.metrics.size(); ++i) {
        const ChartMetric& metric = spec.metrics[i];
        spec.data.columns.push_back(
            {measures[qsizetype(i)], metric.label, metric.unit, {metric.value, metric.previousValue}});
        spec.data.columns.back().numbers.resize(std::size_t(ranges.size()));
    }
}

} // namespace

SumChartOptions SumChartOptions::forAllocatedHours(const ResourceChartInfo& resourceInfo)
{
    return {resourceInfo.hoursKey, resourceInfo.noun, "Allocated " + resourceInfo.noun, resourceInfo.emptyMessage,
            resourceInfo.color};
}

void requireKnownValue(const ChartSpec& spec, const QString& emptyMessage)
{
    if (!isKnown(spec.getValueRange().second))
        throw ChartUnavailableError(emptyMessage);
}

void requirePositiveValue(const ChartSpec& spec, const QString& emptyMessage)
{
    if (!(spec.getValueRange().second > 0))
        throw ChartUnavailableError(emptyMessage);
}

QString describeGrouping(const ChartAxis& axis, const QString& splitKey)
{
    return " per " + getDimensionNoun(axis.dimension) +
           describeSplit(splitKey == axis.dimension ? QString() : splitKey);
}

std::vector<double> computeCategoryTotals(const ChartSpec& spec)
{
    std::vector<double> totals(spec.categories.size());
    for (std::size_t i = 0; i < totals.size(); ++i)
        totals[i] = spec.getCategoryTotal(i);
    return totals;
}

std::size_t findPeakCategory(const ChartSpec& spec, const std::vector<double>& values)
{
    const auto getScore = [&](std::size_t i) { return spec.categories[i].isDimmed ? -1 : valueOr(values[i], -1); };
    std::size_t peakIndex = 0;
    for (std::size_t i = 1; i < values.size(); ++i)
        peakIndex = getScore(i) > getScore(peakIndex) ? i : peakIndex;
    return peakIndex;
}

double computeCumulativeShare(const ChartSpec& spec, std::size_t end)
{
    return sumUndimmedCategories(spec, end) / sumUndimmedCategories(spec, spec.categories.size());
}

QString summarizeTrend(const ChartAxis& axis, const QString& subject, const std::vector<double>& values, Unit unit)
{
    std::vector<double> knownValues = filterCompletePeriods(axis, values);
    const auto isUnknown = [](double value) { return !isKnown(value); };
    std::erase_if(knownValues, isUnknown);
    // Single periods are noisy, so given enough periods, compare the medians of the two halves of the range.
    constexpr std::size_t minPeriodCountForMedians = 8;
    if (knownValues.size() >= minPeriodCountForMedians) {
        const auto middle = knownValues.begin() + std::ssize(knownValues) / 2;
        const auto formatMedian = [unit](auto first, auto end) {
            std::sort(first, end);
            return formatCompact(first[(end - first - 1) / 2], unit);
        };
        return QStringLiteral("%1 in a typical %2 was %3 in the first half of the range and %4 in the second.")
            .arg(subject, axis.dimension, formatMedian(knownValues.begin(), middle),
                 formatMedian(middle, knownValues.end()));
    }
    if (knownValues.size() >= 2) {
        const QString first = formatCompact(knownValues.front(), unit);
        const QString last = formatCompact(knownValues.back(), unit);
        if (first == last)
            return QStringLiteral("%1 was %2 in both the first and the last complete %3.")
                .arg(subject, first, axis.dimension);
        return QStringLiteral("%1 went from %2 in the first complete %3 to %4 in the last.")
            .arg(subject, first, axis.dimension, last);
    }
    const std::size_t peakIndex = findPeakCategory(axis.makeEmptySpec({}, unit), values);
    const bool isOnlyValue = std::ranges::count_if(values, isUnknown) + 1 == std::ssize(values);
    return QStringLiteral("%1 %2 %3 (%4).")
        .arg(subject, isOnlyValue ? "was" : "peaked at", formatCompact(values[peakIndex], unit),
             axis.categories[peakIndex].name);
}

ChartSpec makeSumOverTimeChart(const QueryContext& context, const SumChartOptions& options, const QString& splitKey)
{
    requireFields(context, {options.measure});
    const ChartAxis axis = makePeriodAxis(context);
    ChartSpec spec = makeStackedChart(axis, options.measure, splitKey, options.color);
    requirePositiveValue(spec, options.emptyMessage);
    spec.subtitle = options.subtitle + describeGrouping(axis, splitKey);

    const std::vector<double> totals = computeCategoryTotals(spec);
    const std::size_t peakIndex = findPeakCategory(spec, totals);
    spec.summary =
        appendNoun(formatCompact(sumUndimmedCategories(spec, totals.size()), spec.unit), options.noun) + " in all";
    if (totals.size() > 1)
        spec.summary +=
            QStringLiteral("; the highest %1 had %2 (%3)")
                .arg(axis.dimension, formatCompact(totals[peakIndex], spec.unit), spec.categories[peakIndex].name);
    spec.summary += u'.';
    fillChartData(spec, axis.nameColumn);
    return spec;
}

QStringList orderRankedValues(const ChartContext& context, const QString& key, const QStringList& valuesByRank,
                              std::size_t rowLimit)
{
    const std::vector<ChartCategory> categories = makeDimensionAxis(context, key, valuesByRank).categories;
    const auto undimmedCount = std::size_t(std::ranges::count(categories, false, &ChartCategory::isDimmed));
    std::size_t freeRowCount = rowLimit - std::min(undimmedCount, rowLimit);
    QStringList leading, trailing;
    for (std::size_t i = 0; i < categories.size(); ++i) {
        const bool isLeading = !categories[i].isDimmed || freeRowCount > 0;
        freeRowCount -= categories[i].isDimmed && isLeading ? 1 : 0;
        (isLeading ? leading : trailing) << valuesByRank[qsizetype(i)];
    }
    return leading + trailing;
}

ChartSpec makeRankingChart(const ChartContext& context, const QString& key, const SumChartOptions& options,
                           std::size_t rowLimit)
{
    requireFields(context, {key, options.measure});
    const ResultTable sums = groupBy(makeAxisContext(context, key), {{key}, {options.measure}});
    const ChartAxis axis = makeDimensionAxis(
        context, key, orderRankedValues(context, key, rankValuesByWeight(sums, key, options.measure), rowLimit));
    ChartSpec spec =
        makeStackedChart(axis, options.measure, key == u"state" ? key : context.view.colorBy, options.color);
    requirePositiveValue(spec, options.emptyMessage);
    spec.kind = ChartSpec::Kind::Bars;
    spec.rowLimit = rowLimit;
    spec.subtitle =
        options.subtitle + (spec.series.front().drillDown.isEmpty() ? QString() : describeSplit(context.view.colorBy));
    spec.summary = summarizeRanking(spec, key, options);

    const std::vector<double> totals = computeCategoryTotals(spec);
    const double sum = std::accumulate(totals.begin(), totals.end(), 0.0);
    for (std::size_t i = 0; i < totals.size(); ++i)
        spec.categories[i].annotation = formatCompact(totals[i] / sum, Unit::Ratio);
    fillChartData(spec, axis.nameColumn);
    return spec;
}

ChartSpec makeHistogramChart(const ChartContext& context, const HistogramOptions& options)
{
    const bool isWeighted = options.weightResource && isWeightedByHours(context);
    const QString measure = isWeighted ? options.weightResource->hoursKey : options.countMeasure;
    requireFields(context, {options.binning.key, measure});
    const ChartAxis axis = makeBinAxis(context, options.binning);
    ChartSpec spec = makeStackedChart(axis, measure, context.view.colorBy,
                                      options.weightResource ? options.weightResource->color : SeriesColor::Blue);
    requirePositiveValue(spec, options.emptyMessage);

    const bool hasRoundEdges = options.binning.labelStyle == Binning::LabelStyle::LowerEdge;
    spec.kind = hasRoundEdges ? ChartSpec::Kind::Histogram : ChartSpec::Kind::Columns;
    if (getField(options.binning.key).unit != Unit::Ratio)
        trimEmptyCategories(spec, hasRoundEdges);
    spec.axisTitle = options.axisTitle;
    spec.subtitle = (isWeighted ? "Allocated " + options.weightResource->noun : QStringLiteral("Number of jobs")) +
                    describeSplit(context.view.colorBy);
    spec.summary = summarizeMedianBin(
        spec, options, isWeighted ? options.weightResource->noun + " went to jobs that" : QStringLiteral("jobs"));
    spec.summary[0] = spec.summary[0].toUpper();
    fillChartData(spec, axis.nameColumn);
    return spec;
}

ChartSpec makeLineChart(const ChartAxis& axis, const ResultTable& table, const std::vector<LineSeriesOptions>& lines)
{
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Lines, table[lines.front().column].unit);
    for (const LineSeriesOptions& line : lines)
        spec.series.push_back({line.name, axis.getCategoryValues(table, line.column), line.color, {}, line.column});
    fillChartData(spec, axis.nameColumn);
    return spec;
}

ChartSpec makeBoxPlot(const ChartAxis& axis, const QString& column, const QString& emptyMessage)
{
    requireFields(axis.context, {column});
    const Quantiles quantiles{column, {0.05, 0.25, 0.5, 0.75, 0.95}};
    std::vector<LineSeriesOptions> lines;
    lines.reserve(quantiles.fractions.size());
    for (const double fraction : quantiles.fractions)
        lines.push_back(
            {makeQuantileKey(column, fraction),
             fraction == 0.5 ? QStringLiteral("Median") : QStringLiteral("%1th percentile").arg(fraction * 100)});
    ChartSpec spec = makeLineChart(axis, axis.runQuery({{}, {}, {}, {quantiles}}), lines);
    requireKnownValue(spec, emptyMessage);
    spec.kind = ChartSpec::Kind::Boxes;
    spec.isLogarithmic = true;
    spec.subtitle = QStringLiteral("median, middle half and 5th to 95th percentile; log scale");
    if (axis.bins) {
        trimEmptyCategories(spec, false);
        fillChartData(spec, axis.nameColumn);
    }
    return spec;
}

ChartSpec makeHeadlineMetricsChart(const QueryContext& context, const std::vector<HeadlineOptions>& headlines)
{
    QStringList measures, measuredShareKeys;
    for (const HeadlineOptions& headline : headlines) {
        measures << headline.measure;
        if (!headline.measuredShareKey.isEmpty())
            measuredShareKeys << headline.measuredShareKey;
    }
    const ResultTable totals = queryTotals(context, measures + measuredShareKeys);

    ChartSpec spec;
    spec.kind = ChartSpec::Kind::Metrics;
    for (const HeadlineOptions& headline : headlines) {
        const Field& field = getField(headline.measure);
        ChartMetric metric{headline.label, totals[field.key].numbers.front(),
                           field.unit,     unknown<double>,
                           headline.note,  field.definition};
        if (const QStringList missing = findMissingInputs(context.engine, field); !missing.isEmpty()) {
            metric.value = unknown<double>;
            metric.note = "needs " + missing.front();
            metric.definition += u' ' + describeMissingInputs(context, {field.key});
        } else if (!isKnown(metric.value)) {
            metric.note = QStringLiteral("unknown for these jobs");
        } else if (!headline.measuredShareKey.isEmpty()) {
            metric.note = QStringLiteral("%1 of hours measured")
                              .arg(formatPercentPhrase(totals[headline.measuredShareKey].numbers.front()));
        }
        spec.metrics.push_back(std::move(metric));
    }
    for (const QString& caveat : getUsageSourceCaveats(context, measures))
        spec.addCaveat(caveat);
    bool hasPreviousRange = false;
    if (!context.boundedRange().isUnbounded()) {
        addMetricTrends(spec, context, measures);
        hasPreviousRange = addPreviousMetricValues(spec, context, measures);
    }
    fillMetricsData(spec, measures, hasPreviousRange);
    return spec;
}

} // namespace corehours
