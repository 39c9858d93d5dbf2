// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/period_changes.h"
#include "model/presentation/charts/builders/chart_builders.h"
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/value_format.h"

#include <cmath>
#include <numeric>

namespace corehours {
namespace {

constexpr std::size_t findingsChartRowLimit = 8;

const ChartOption& getChangedMeasureOption()
{
    static const ChartOption option = [] {
        ChartOption result{"changed", "Measure"};
        for (const Field& field : getAllFields()) {
            if (isAdditive(field))
                result.choices.push_back({field.key, field.title});
        }
        std::stable_partition(result.choices.begin(), result.choices.end(),
                              [](const auto& choice) { return choice.value == u"cpu_hours"; });
        return result;
    }();
    return option;
}

const ChartOption& getChangedByOption()
{
    static const ChartOption option{"changed_by",
                                    "By",
                                    {{"account", "By account"},
                                     {"user", "By user"},
                                     {"application", "By application"},
                                     {"partition", "By partition"}}};
    return option;
}

QString summarizeChanges(const ChartSpec& spec, const Field& measure)
{
    const auto formatSum = [&](const char* key) {
        const std::vector<double>& values = spec.data[key].numbers;
        return formatCompact(std::accumulate(values.begin(), values.end(), unknown<double>, sumKnown<double>),
                             spec.unit);
    };
    const double largestChange = spec.data["change"].numbers.front();
    return QStringLiteral("%1 went from %2 to %3; %4 moved the most, %5 by %6.")
        .arg(measure.title, formatSum("before"), formatSum("now"), spec.categories.front().name,
             largestChange > 0 ? "up" : "down", formatCompact(std::abs(largestChange), spec.unit));
}

ChartSpec makeChangesChart(const ChartContext& context)
{
    const Field& measure = getField(getChangedMeasureOption().getValue(context.view));
    const QString key = getChangedByOption().getValue(context.view);
    requireFields(context, {key, measure.key});
    const std::optional<TimeRange> previous = findComparablePreviousRange(context);
    if (!previous)
        throw ChartUnavailableError(
            QStringLiteral("The data must cover both this range and the period before it. Choose a "
                           "shorter or later range, such as the last month."));

    ChartSpec spec;
    spec.kind = ChartSpec::Kind::Bars;
    spec.unit = measure.unit;
    spec.data = computeChangesSince(*previous, context, measure.key, key);
    spec.series = {{"Increase", {}, SeriesColor::Orange}, {"Decrease", {}, SeriesColor::Sky}};
    for (std::size_t row = 0; row < spec.data.rowCount(); ++row) {
        const auto getValue = [&](const char* column) { return spec.data[column].numbers[row]; };
        const QString& value = spec.data[key].texts[qsizetype(row)];
        const double change = getValue("change");
        ChartCategory& category = spec.categories.emplace_back();
        category.name = category.label = formatDimensionValue(key, value);
        category.annotation =
            "from " + formatCompact(getValue("before"), spec.unit) + " to " + formatCompact(getValue("now"), spec.unit);
        category.drillDown.filters = {{key, {value}}};
        spec.series[0].values.push_back(change >= 0 ? change : unknown<double>);
        spec.series[1].values.push_back(change < 0 ? -change : unknown<double>);
    }
    requirePositiveValue(spec, QStringLiteral("Nothing changed from the period before."));
    spec.rowLimit = findingsChartRowLimit;
    spec.subtitle = measure.title + ", against " + formatRange(*previous, context.view.zone);
    spec.summary = summarizeChanges(spec, measure);
    return spec;
}

} // namespace

std::vector<ChartDefinition> defineFindingsCharts()
{
    return {
        {"what-changed",
         "What changed",
         "The difference from the period of the same length before the range, largest first. The rows add up to the "
         "whole difference. It shows only when the data covers both periods.",
         {},
         {getChangedMeasureOption(), getChangedByOption()},
         makeChangesChart},
    };
}

} // namespace corehours
