// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/series_split.h"

#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/value_colors.h"

namespace corehours {
namespace {

void fillSplitSeries(ChartSpec& spec, const ChartAxis& axis, const ResultTable& table, const QString& key,
                     const QStringList& values, const QString& column)
{
    const std::vector<int> categoryIndexes = axis.getCategoryIndexes(table);
    const QStringList& labels = table[key].texts;
    const std::vector<double>& numbers = table[column].numbers;
    for (std::size_t row = 0; row < categoryIndexes.size(); ++row) {
        const std::size_t seriesIndex = findSeriesIndex(values, labels[qsizetype(row)]);
        if (categoryIndexes[row] >= 0 && seriesIndex < spec.series.size()) {
            double& cell = spec.series[seriesIndex].values[std::size_t(categoryIndexes[row])];
            cell = sumKnown(cell, numbers[row]);
        }
    }
}

/// Sets cells without runs to zero. A category stays unknown if all its runs have unknown values or the data does not
/// cover it.
void fillEmptyCellsWithZero(ChartSpec& spec, const ChartAxis& axis, const ResultTable& table, const QString& measure)
{
    std::vector<bool> isZero = axis.hasData;
    const std::vector<int> categoryIndexes = axis.getCategoryIndexes(table);
    const std::vector<double>& numbers = table[measure].numbers;
    for (const bool isKnownPass : {false, true}) {
        for (std::size_t row = 0; row < categoryIndexes.size(); ++row) {
            if (categoryIndexes[row] >= 0 && isKnown(numbers[row]) == isKnownPass)
                isZero[std::size_t(categoryIndexes[row])] = isKnownPass;
        }
    }
    for (ChartSeries& series : spec.series) {
        for (std::size_t i = 0; i < isZero.size(); ++i)
            series.values[i] = isZero[i] ? valueOr(series.values[i], 0) : unknown<double>;
    }
}

} // namespace

QStringList rankValuesByWeight(const ResultTable& table, const QString& key, const QString& weightKey)
{
    QHash<QString, double> sums;
    const QStringList& labels = table[key].texts;
    const std::vector<double>& weights = table[weightKey].numbers;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        if (weights[row] > 0)
            sums[labels[qsizetype(row)]] += weights[row];
    }
    QStringList values = sums.keys();
    std::sort(values.begin(), values.end(), [&sums](const QString& a, const QString& b) {
        return std::pair(-sums.value(a), a) < std::pair(-sums.value(b), b);
    });
    return values;
}

std::size_t findSeriesIndex(const QStringList& values, const QString& value)
{
    const auto namedEnd = values.begin() + std::min<qsizetype>(values.size(), paletteSize);
    return std::size_t(std::find(values.begin(), namedEnd, value) - values.begin());
}

std::vector<ChartSeries> makeSeriesForValues(const QueryContext& context, const QString& key, const QStringList& values,
                                             std::size_t categoryCount)
{
    const QStringList namedValues = values.mid(0, paletteSize);
    const std::vector<SeriesColor> colors = assignSeriesColors(context, key, namedValues);
    const std::vector<double> unknownValues(categoryCount, unknown<double>);
    std::vector<ChartSeries> series;
    for (const QString& value : namedValues)
        series.push_back({formatDimensionValue(key, value), unknownValues, colors[series.size()], {{{key, {value}}}}});
    if (values.size() > namedValues.size()) {
        // A drill-down replaces any filter on its key, so if the view has one, list the remaining values explicitly.
        const bool isFiltered = std::ranges::contains(context.view.filters, key, &Filter::key);
        const Filter remainderFilter =
            isFiltered ? Filter{key, values.mid(paletteSize)} : Filter{key, namedValues, true};
        series.push_back({QStringLiteral("Other"), unknownValues, SeriesColor::Other, {{remainderFilter}}});
    }
    return series;
}

ChartSpec makeStackedChart(const ChartAxis& axis, const QString& measure, const QString& splitKey, SeriesColor color)
{
    const Field& field = getField(measure);
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Columns, field.unit);
    spec.fieldKeys = {measure};
    const bool isSplit = !splitKey.isEmpty() && splitKey != axis.dimension;
    const ResultTable table = axis.runQuery({isSplit ? QStringList{splitKey} : QStringList(), {measure}});
    const QStringList values = isSplit ? rankValuesByWeight(table, splitKey, measure) : QStringList();
    if (values.isEmpty()) {
        spec.series = {{field.title, axis.getCategoryValues(table, measure), color, {}, measure}};
    } else {
        spec.series = makeSeriesForValues(axis.context, splitKey, values, axis.categories.size());
        fillSplitSeries(spec, axis, table, splitKey, values, measure);
    }
    fillEmptyCellsWithZero(spec, axis, table, measure);

    if (!splitKey.isEmpty() && !isSplit) {
        const std::vector<SeriesColor> colors = assignSeriesColors(axis.context, splitKey, axis.nameColumn.texts);
        for (std::size_t i = 0; i < colors.size(); ++i)
            spec.categories[i].color = colors[i];
    }
    return spec;
}

void splitSeriesByHours(ChartSpec& spec, const ChartAxis& axis, const QString& hoursKey, const QString& splitKey)
{
    if (splitKey.isEmpty())
        return;
    ChartSpec splitSpec = makeStackedChart(axis, hoursKey, splitKey);
    if (splitSpec.series.front().drillDown.isEmpty())
        return;
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        const double total = spec.getCategoryTotal(i);
        const double sum = splitSpec.getCategoryTotal(i);
        for (ChartSeries& series : splitSpec.series)
            series.values[i] = sum > 0 ? total * series.values[i] / sum : total * 0;
    }
    spec.series = std::move(splitSpec.series);
}

ChartSpec makeComparisonChart(const ChartAxis& axis, GroupQuery query, const QString& column, const QString& splitKey)
{
    query.dimensions = {splitKey};
    query.measures << QStringLiteral("runs");
    const ResultTable table = axis.runQuery(std::move(query));
    const QStringList values = rankValuesByWeight(table, splitKey, QStringLiteral("runs"));

    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Lines, table[column].unit);
    spec.fieldKeys = {column};
    spec.series = makeSeriesForValues(axis.context, splitKey, values.mid(0, paletteSize), axis.categories.size());
    fillSplitSeries(spec, axis, table, splitKey, values, column);
    if (values.size() > paletteSize)
        spec.addCaveat(QStringLiteral("The %1 of %2 with the most jobs")
                           .arg(paletteSize)
                           .arg(formatCompact(double(values.size()), Unit::Count)));
    return spec;
}

} // namespace corehours
