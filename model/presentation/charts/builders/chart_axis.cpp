// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_axis.h"

#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/query/calendar.h"
#include "model/query/value_format.h"

#include <QLocale>

#include <cmath>

namespace corehours {
namespace {

constexpr std::size_t maxChartPeriodCount = 4000;

/// Sets the axis label of a period. Above 100 days or 30 weeks, only the first period of each month is labelled.
void setPeriodLabel(ChartCategory& category, QDate startDate, Period period, std::size_t periodCount, bool isTruncated)
{
    const QLocale english = QLocale::c();
    const bool isDense = periodCount > (period == Period::Day ? 100 : 30);
    const QString year = QString::number(startDate.year());
    if (period == Period::Year) {
        category.label = year;
    } else if (period == Period::Quarter) {
        category.label = QStringLiteral("Q%1").arg((startDate.month() + 2) / 3);
    } else if (period != Period::Month && !isDense) {
        category.label = english.toString(startDate, u"d MMM");
        return;
    } else if (period == Period::Month ||
               (period == Period::Week ? !isTruncated && startDate.day() <= 7 : startDate.day() == 1)) {
        category.label = english.toString(startDate, u"MMM");
    }
    if (period != Period::Year && !category.label.isEmpty())
        category.secondaryLabel = year;
}

ChartCategory makeBinCategory(const Binning& binning, std::size_t bin, Unit unit)
{
    const double low = binning.edges[bin];
    const double high = binning.edges[bin + 1];
    const auto formatEdge = [unit](double value) {
        return formatCompact(value > minPositiveBinEdge ? value : 0, unit);
    };
    ChartCategory category;
    category.drillDown.brushes = {{binning.key, low, high}};
    if (binning.labelStyle == Binning::LabelStyle::LowerEdge) {
        category.label = formatEdge(low);
        category.name = std::isinf(high) ? formatEdge(low) + " or more" : formatEdge(low) + " – " + formatEdge(high);
    } else if (std::isinf(high)) {
        category.label = "> " + formatEdge(low - 1);
        category.name = "over " + formatEdge(low - 1);
    } else if (unit == Unit::Count && low == minPositiveBinEdge) {
        category.label = "< " + formatEdge(high);
        category.name = "less than " + formatEdge(high);
    } else if (unit == Unit::Count) {
        category.name = high - low == 1 ? formatEdge(low) : formatEdge(low) + "–" + formatEdge(high - 1);
        category.label = binning.labelStyle == Binning::LabelStyle::Range ? category.name : formatEdge(high - 1);
    } else {
        category.label = formatEdge(high - 1);
        category.name = (bin == 0 ? QString() : "over " + formatEdge(low - 1) + ", ") + "up to " + category.label;
    }
    return category;
}

template <class T>
void truncateToRange(T& items, std::size_t first, std::size_t end)
{
    items = T(items.begin() + std::ptrdiff_t(first), items.begin() + std::ptrdiff_t(end));
}

} // namespace

ResultTable ChartAxis::runQuery(GroupQuery baseQuery) const
{
    if (bins)
        baseQuery.bins.push_back(*bins);
    else
        baseQuery.dimensions << dimension;
    return groupBy(context, baseQuery);
}

std::vector<int> ChartAxis::getCategoryIndexes(const ResultTable& table) const
{
    std::vector<int> categoryIndexes;
    categoryIndexes.reserve(table.rowCount());
    if (bins) {
        for (const double bin : table[bins->key + "@bin"].numbers)
            categoryIndexes.push_back(int(bin));
        return categoryIndexes;
    }
    QHash<QString, int> indexByName;
    for (int i = 0; i < nameColumn.texts.size(); ++i)
        indexByName.insert(nameColumn.texts[i], i);
    for (const QString& name : table[dimension].texts)
        categoryIndexes.push_back(indexByName.value(name, -1));
    return categoryIndexes;
}

std::vector<double> ChartAxis::getCategoryValues(const ResultTable& table, const QString& key) const
{
    std::vector<double> values(categories.size(), unknown<double>);
    const std::vector<int> categoryIndexes = getCategoryIndexes(table);
    const std::vector<double>& numbers = table[key].numbers;
    for (std::size_t row = 0; row < categoryIndexes.size(); ++row) {
        if (categoryIndexes[row] >= 0)
            values[std::size_t(categoryIndexes[row])] = numbers[row];
    }
    return values;
}

ChartSpec ChartAxis::makeEmptySpec(ChartSpec::Kind kind, Unit unit) const
{
    ChartSpec spec;
    spec.kind = kind;
    spec.unit = unit;
    spec.categories = categories;
    spec.isContinuous = bins || parsePeriodKey(dimension);
    return spec;
}

QueryContext makeAxisContext(const ChartContext& context, const QString& key)
{
    return context.withView(context.axisFilterMode == AxisFilterMode::Dim ? context.view.withoutFiltersOn(key)
                                                                          : context.view);
}

ChartAxis makePeriodAxis(const QueryContext& context)
{
    const TimeRange range = context.boundedRange();
    if (range.isUnbounded())
        throw ChartUnavailableError(QStringLiteral("Needs sacct's Submit, Start or End, which this data lacks."));
    const Period period = context.period();
    const QTimeZone& zone = context.view.zone;
    const std::vector<TimeRange> periods = splitIntoPeriods(range, period, zone);
    if (periods.size() > maxChartPeriodCount)
        throw ChartUnavailableError(
            QStringLiteral("This range has %1, and a chart can show %2: choose a longer period.")
                .arg(formatCountWithNoun(double(periods.size()), getPeriodKey(period)),
                     formatCompact(maxChartPeriodCount, Unit::Count)));

    ChartAxis axis(context);
    axis.dimension = getPeriodKey(period);
    axis.nameColumn = {axis.dimension, getField(axis.dimension).title};
    const Coverage coverage = context.coverage();
    for (const TimeRange& interval : periods) {
        const TimeRange fullPeriod = getEnclosingPeriod(interval.from, period, zone);
        ChartCategory category;
        category.name = formatRange(interval, zone);
        category.drillDown.range = interval;
        category.isIncomplete = interval != fullPeriod || !coverage.covers(interval);
        setPeriodLabel(category, toDateTime(interval.from, zone).date(), period, periods.size(),
                       interval.from != fullPeriod.from);
        axis.categories.push_back(std::move(category));
        axis.nameColumn.texts << formatPeriodLabel(interval.from, period, zone);
        axis.hasData.push_back(coverage.countCoveredSeconds(interval) > 0);
    }
    return axis;
}

ChartAxis makeDimensionAxis(const ChartContext& context, const QString& key, const QStringList& values)
{
    ChartAxis axis(makeAxisContext(context, key));
    axis.dimension = key;
    axis.nameColumn = {key, getField(key).title, Unit::Text, {}, values};
    axis.hasData.assign(std::size_t(values.size()), true);

    const bool isFiltered = axis.context.view != context.view;
    const QStringList includedValues = isFiltered ? groupBy(context, {{key}, {"runs"}})[key].texts : QStringList();
    const QSet<QString> includedValueSet(includedValues.begin(), includedValues.end());
    for (const QString& value : values) {
        ChartCategory category;
        category.name = category.label = formatDimensionValue(key, value);
        category.drillDown.filters = {{key, {value}}};
        category.isDimmed = isFiltered && !includedValueSet.contains(value);
        axis.categories.push_back(std::move(category));
    }
    return axis;
}

ChartAxis makeBinAxis(const ChartContext& context, const Binning& binning)
{
    requireFields(context, {binning.key});
    const Field& field = getField(binning.key);
    ChartAxis axis(makeAxisContext(context, binning.key));
    axis.bins = Bins{binning.key, binning.edges};
    axis.nameColumn = {binning.key, field.title};
    for (std::size_t bin = 0; bin + 1 < binning.edges.size(); ++bin) {
        ChartCategory category = makeBinCategory(binning, bin, field.unit);
        category.isDimmed = std::ranges::any_of(context.view.brushes, [&](const Brush& brush) {
            return brush.key == binning.key &&
                   (brush.high <= binning.edges[bin] || brush.low >= binning.edges[bin + 1]);
        });
        axis.categories.push_back(std::move(category));
    }
    axis.hasData.assign(axis.categories.size(), true);
    return axis;
}

Binning makeUpperBoundBinning(const QString& key, double lowerBound, const std::vector<double>& upperBounds)
{
    Binning binning{key, {lowerBound}, Binning::LabelStyle::UpperBound};
    for (const double upperBound : upperBounds)
        binning.edges.push_back(upperBound + 1);
    binning.edges.push_back(infiniteBinEdge);
    return binning;
}

void trimEmptyCategories(ChartSpec& spec, bool keepsFirst)
{
    constexpr std::size_t minCategoryCount = 5;
    const auto isEmpty = [&spec](std::size_t i) {
        return spec.kind == ChartSpec::Kind::Boxes ? !isKnown(spec.getCategoryTotal(i))
                                                   : !(spec.getCategoryTotal(i) > 0);
    };
    std::size_t first = 0;
    std::size_t end = spec.categories.size();
    while (end > minCategoryCount && isEmpty(end - 1))
        --end;
    while (!keepsFirst && end - first > minCategoryCount && isEmpty(first))
        ++first;
    truncateToRange(spec.categories, first, end);
    for (ChartSeries& series : spec.series)
        truncateToRange(series.values, first, end);
}

void fillChartData(ChartSpec& spec, ResultColumn nameColumn)
{
    if (nameColumn.texts.isEmpty()) {
        for (const ChartCategory& category : spec.categories)
            nameColumn.texts << category.name;
    }
    spec.data.columns = {std::move(nameColumn)};
    for (const ChartSeries& series : spec.series)
        spec.data.columns.push_back(
            {series.columnKey.isEmpty() ? series.name : series.columnKey, series.name, spec.unit, series.values});
}

} // namespace corehours
