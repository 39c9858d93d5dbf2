// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/chart_catalogue.h"

#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/context_labels.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/caveats.h"
#include "model/support/nearest_name.h"

namespace corehours {
namespace {

void addContextCaveats(ChartSpec& spec, const ChartContext& context)
{
    if (std::ranges::any_of(spec.categories, &ChartCategory::isIncomplete))
        spec.addCaveat(QStringLiteral("Hatched periods are incomplete"), ChartCaveat::Kind::HatchedPeriods);
    else if (const QString caveat = getCoverageCaveat(context); !caveat.isEmpty())
        spec.addCaveat(caveat);
    if (context.axisFilterMode == AxisFilterMode::Dim && std::ranges::any_of(spec.categories, &ChartCategory::isDimmed))
        spec.addCaveat(QStringLiteral("Faded values are outside the filter"));
    if (context.data().isDemo)
        spec.addCaveat(demoCaveat, ChartCaveat::Kind::DemoData);
}

QString findGpuCountCaveat(const ChartDefinition& chart, const ChartContext& context)
{
    const auto needsGpus = [](const QString& key) {
        return std::ranges::contains(getField(key).requiredInputs, Input::Gpus);
    };
    const auto selectsGpus = [&](const ChartOption& option) { return option.getValue(context.view) == u"gpu"; };
    return std::ranges::any_of(chart.requiredFields, needsGpus) || std::ranges::any_of(chart.options, selectsGpus)
               ? getGpuCountCaveat(context)
               : QString();
}

/// Returns the keys of the fields that `spec` may be computed from.
QStringList listChartFieldKeys(const ChartDefinition& chart, const ChartSpec& spec)
{
    QStringList keys = chart.requiredFields + spec.fieldKeys;
    for (const ResultColumn& column : spec.data.columns)
        keys << column.key;
    if (!spec.categories.empty()) {
        for (const Brush& brush : spec.categories.front().drillDown.brushes)
            keys << brush.key;
    }
    return keys;
}

ChartSpec tryMakeChartSpec(const ChartDefinition& chart, const ChartContext& context)
{
    const QString gpuCountCaveat = findGpuCountCaveat(chart, context);
    ChartSpec emptySpec;
    try {
        requireFields(context, chart.requiredFields);
        ChartSpec spec = chart.makeSpec(context);
        if (!gpuCountCaveat.isEmpty())
            spec.addCaveat(gpuCountCaveat);
        for (const QString& caveat : getFallbackCaveats(context, listChartFieldKeys(chart, spec)))
            spec.addCaveat(caveat);
        addContextCaveats(spec, context);
        return spec;
    } catch (const ChartUnavailableError& error) {
        // "No GPU jobs ran" would be wrong if their GPUs are unknown.
        emptySpec.unavailableReason =
            gpuCountCaveat.isEmpty() ? error.message() : "There is nothing to show: " + gpuCountCaveat + u'.';
    }
    if (listMissingInputs(context.engine, chart.requiredFields).empty() &&
        !(queryTotal(context, QStringLiteral("runs")) > 0)) {
        const bool isFiltered = !context.view.filters.empty() || !context.view.brushes.empty();
        emptySpec.unavailableReason = context.isOutsideCoverage()
                                          ? QStringLiteral("The data does not cover this range.")
                                      : isFiltered ? QStringLiteral("No jobs match these filters in this range.")
                                                   : QStringLiteral("There are no jobs in this range.");
    }
    return emptySpec;
}

} // namespace

const std::vector<ChartDefinition>& getChartDefinitions()
{
    static const std::vector<ChartDefinition> charts = [] {
        std::vector<ChartDefinition> definitions;
        for (const auto makePageCharts :
             {defineOverviewCharts, defineUsageCharts, defineEfficiencyCharts, defineNodeCharts, defineCapacityCharts,
              defineGpuCapacityCharts, defineTimingCharts, defineSizeCharts, defineUserCharts, defineLedgerCharts,
              defineFindingsCharts})
            std::ranges::move(makePageCharts(), std::back_inserter(definitions));
        return definitions;
    }();
    return charts;
}

QStringList listChartIds()
{
    QStringList ids;
    for (const ChartDefinition& chart : getChartDefinitions())
        ids.append(chart.id);
    return ids;
}

QStringList listChartSettings(const ChartDefinition& chart)
{
    QStringList settings;
    for (const ChartOption& option : chart.options) {
        for (const ChartOption::Choice& choice : option.choices)
            settings.append(option.key + u'=' + choice.value);
    }
    return settings;
}

const ChartDefinition& getChartDefinition(const QString& id)
{
    const auto chart = std::ranges::find(getChartDefinitions(), id, &ChartDefinition::id);
    if (chart != getChartDefinitions().end())
        return *chart;
    const QString suggestion = suggestNearestName(id, listChartIds());
    throw UsageError(QStringLiteral("Unknown chart id \"%1\"%2 `corehours chart --list` prints the valid ids.")
                         .arg(id, suggestion.isEmpty() ? ";" : suggestion));
}

ChartSpec makeChart(const ChartDefinition& chart, const QueryContext& context, AxisFilterMode axisFilterMode)
{
    ChartSpec spec = tryMakeChartSpec(chart, {context, axisFilterMode});
    if (spec.title.isEmpty())
        spec.title = chart.title;
    spec.contextLabels = makeContextLabels(context, context.view.filters);
    return spec;
}

} // namespace corehours
