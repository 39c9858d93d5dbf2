// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/ledger.h"
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/unknown_value_caveats.h"
#include "model/presentation/charts/definitions/capacity_charts.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/usage_sources.h"
#include "model/query/value_format.h"

#include <QLocale>

#include <ranges>

namespace corehours {
namespace {

constexpr std::size_t groupedLedgerRowLimit = 8;
constexpr SeriesColor ledgerColors[] = {SeriesColor::Blue, SeriesColor::Yellow, SeriesColor::Red, SeriesColor::Other};

const ChartOption& getLedgerOption()
{
    static const ChartOption option{
        "ledger", "In", {{"cpu", "CPU"}, {"gpu", "GPU"}, {"mem", "Memory"}, {"cost", "Cost"}, {"co2", "CO₂"}}};
    return option;
}

/// Returns the ledger's selected measure and its texts. Throws ChartUnavailableError if the data lacks an input of it.
SumChartOptions getLedgerChartOptions(const QueryContext& context)
{
    const QString choice = getLedgerOption().getValue(context.view);
    const QString& currency = context.engine.site().currency;
    SumChartOptions options =
        SumChartOptions::forAllocatedHours(getResourceChartInfo(choice == u"gpu"   ? Resource::Gpu
                                                                : choice == u"mem" ? Resource::Memory
                                                                                   : Resource::Cpu));
    if (choice == u"cost")
        options = {"cost", "cost", currency.isEmpty() ? "Cost" : "Cost in " + currency,
                   "No rate applies to these jobs."};
    if (choice == u"co2")
        options = {"co2_kg", "CO₂", "CO₂", "The energy of these jobs is unknown."};
    requireFields(context, {options.measure});
    return options;
}

void addLedgerCaveats(ChartSpec& spec, const QueryContext& context, const QString& measure)
{
    if (measure == u"gpu_hours")
        spec.addCaveat(getGpuUseCaveat(context));
    if (measure == u"mem_gb_hours")
        spec.addCaveat(QStringLiteral("Use is the peak, so the average is lower"));
    if (measure == u"cpu_hours" || measure == u"mem_gb_hours") {
        for (const QString& caveat :
             getUsageSourceCaveats(context, {measure == u"cpu_hours" ? "cpu_efficiency" : "mem_efficiency"}))
            spec.addCaveat(caveat);
    }
    if (measure == u"cost" || measure == u"co2_kg")
        spec.addCaveat(QStringLiteral("Split by GPU use for GPU jobs, else by CPU use"));
    if (measure == u"co2_kg" && queryTotal(context, "energy_measured_share") < 1)
        spec.addCaveat(QStringLiteral("An estimate"));
    if (measure == u"co2_kg")
        addUnknownEnergyCaveat(spec, context);
    if (measure == u"cost")
        addUnknownCostCaveat(spec, context);
    if (!isInputAvailable(context.engine, Input::State))
        spec.addCaveat(QStringLiteral("Without State, runs that ended early cannot be told apart"));
}

/// One of the series or rows into which a ledger chart splits the allocated amount.
struct LedgerPart {
    QString name;
    SeriesColor color = SeriesColor::Blue;
    QString measure;
    QString state = {}; ///< restricts `measure` if set

    QueryContext restrict(const QueryContext& context) const
    {
        QueryContext restricted = context;
        if (!state.isEmpty())
            restricted.view.filters.push_back({"state", {state}});
        return restricted;
    }
};

/// Returns a part for each state in which runs ended early.
std::vector<LedgerPart> listEarlyEndParts(const QueryContext& context, const QString& measure)
{
    struct EarlyEnd {
        const char* state;
        const char* name;
        SeriesColor color;
    };
    constexpr auto darken = [](SeriesColor color) { return SeriesColor(paletteSize + int(color)); };
    constexpr EarlyEnd earlyEnds[] = {
        {"FAILED", "Failed", SeriesColor::Red},
        {"TIMEOUT", "Timed out", SeriesColor::Orange},
        {"OUT_OF_MEMORY", "Out of memory", SeriesColor::Pink},
        {"NODE_FAIL", "Node failed", darken(SeriesColor::Red)},
        {"BOOT_FAIL", "Boot failed", darken(SeriesColor::Pink)},
        {"PREEMPTED", "Preempted", darken(SeriesColor::Yellow)},
        {"REQUEUED", "Requeued", darken(SeriesColor::Sky)},
    };
    const ResultTable byState = groupBy(context, {{"state"}, {measure}});
    std::vector<LedgerPart> parts;
    for (const EarlyEnd& earlyEnd : earlyEnds) {
        const qsizetype row = byState["state"].texts.indexOf(earlyEnd.state);
        if (row >= 0 && byState[measure].numbers[std::size_t(row)] > 0)
            parts.push_back({earlyEnd.name, earlyEnd.color, measure, earlyEnd.state});
    }
    return parts;
}

bool isAnyUseMeasured(const Ledger& ledger)
{
    return ledger[LedgerCategory::Productive] + ledger[LedgerCategory::Unused] > 0;
}

/// Omits Used and Held but unused if nothing was measured, since they are then unknown.
std::vector<LedgerPart> listLedgerParts(const QueryContext& context, const QString& totalKey, const Ledger& ledger)
{
    std::vector<LedgerPart> parts;
    for (const LedgerCategory category : allLedgerCategories) {
        const QString measure = makeLedgerKey(totalKey, category);
        if (category == LedgerCategory::EndedEarly)
            parts.append_range(listEarlyEndParts(context, measure));
        else if (category == LedgerCategory::Unmeasured || isAnyUseMeasured(ledger))
            parts.push_back({getLedgerCategoryName(category), ledgerColors[int(category)], measure});
    }
    return parts;
}

void addUnmeasuredCaveat(ChartSpec& spec, const QueryContext& context, const QString& totalKey, const Ledger& ledger)
{
    if (isAnyUseMeasured(ledger) || !(ledger[LedgerCategory::Unmeasured] > 0))
        return;
    const QStringList inputs =
        findMissingInputs(context.engine, getField(makeLedgerKey(totalKey, LedgerCategory::Productive)));
    spec.addCaveat(inputs.isEmpty() ? QStringLiteral("Slurm measured the use of none of these jobs")
                                    : "Use is unknown without " + inputs.join(", "));
}

/// The shares have the same base, `total`, as the chart's.
QString summarizeLedger(const Ledger& ledger, const QueryContext& context, const QString& noun, double total)
{
    constexpr const char* phraseSuffixes[] = {" was used", " was held but unused", " went to runs that ended early",
                                              " was not measured"};
    QStringList phrases;
    for (const LedgerCategory category : allLedgerCategories) {
        if (ledger[category] >= minDescribedShare * total)
            phrases << formatPercentPhrase(ledger[category] / total) + phraseSuffixes[int(category)];
    }
    const QString categories = QLocale(QLocale::English).createSeparatedList(phrases);
    if (!isKnown(ledger.capacity))
        return QStringLiteral("Of the %1, %2.").arg(noun, categories);
    return "Of the capacity, " + (categories.isEmpty() ? QString() : categories + "; ") +
           describeCapacitySplit(context, ledger.unallocated, total,
                                 [](double share) { return formatPercentPhrase(share); }) +
           u'.';
}

ChartSpec makeLedgerChart(const ChartContext& context)
{
    const SumChartOptions options = getLedgerChartOptions(context);
    const Ledger ledger = computeLedger(context, options.measure);
    if (!(ledger.allocated > 0))
        throw ChartUnavailableError(options.emptyMessage);

    ChartSpec spec;
    spec.kind = ChartSpec::Kind::Bars;
    spec.unit = getField(options.measure).unit;
    spec.series = {{getField(options.measure).title, {}, SeriesColor::Blue, {}, options.measure}};
    const double total = valueOr(ledger.capacity + ledger.excessAllocation, ledger.allocated);
    const auto addRow = [&](const QString& name, double value, SeriesColor color) {
        if (!isKnown(value))
            return;
        spec.categories.push_back(
            {.name = name, .label = name, .annotation = formatPercentPhrase(value / total), .color = color});
        spec.series.front().values.push_back(value);
    };
    for (const LedgerPart& part : listLedgerParts(context, options.measure, ledger)) {
        const double value = queryTotal(part.restrict(context), part.measure);
        addRow(part.state.isEmpty() ? part.name : "Ended early: " + part.name.toLower(), value, part.color);
        if (!part.state.isEmpty())
            spec.categories.back().drillDown.filters = {{"state", {part.state}}};
    }
    for (const CapacityPart part : allCapacityParts | std::views::reverse) {
        const CapacityPartStyle style =
            getCapacityPartStyle(context, part, isKnown(ledger.unallocated[CapacityPart::Down]));
        if (part == CapacityPart::Idle || part == CapacityPart::Down || ledger.unallocated[part] > 0)
            addRow(style.name, ledger.unallocated[part], style.color);
    }
    spec.rowLimit = std::max(spec.rowLimit, spec.categories.size());

    const QString totalText = formatCompact(valueOr(ledger.capacity, ledger.allocated), spec.unit);
    spec.subtitle = isKnown(ledger.capacity) ? QStringLiteral("A capacity of %1 %2").arg(totalText, options.noun)
                                             : QStringLiteral("%1: %2 in all").arg(options.subtitle, totalText);
    spec.summary = summarizeLedger(ledger, context, spec.unit == Unit::Hours ? "allocated time" : options.noun, total);
    addLedgerCaveats(spec, context, options.measure);
    addUnmeasuredCaveat(spec, context, options.measure, ledger);
    if (ledger.excessAllocation > 0)
        spec.addCaveat(QStringLiteral("Includes %1 beyond the known capacity")
                           .arg(formatCompact(ledger.excessAllocation, spec.unit)));
    if (isKnown(ledger.capacity))
        addCapacitySplitCaveats(spec, context);
    else if (spec.unit == Unit::Hours)
        spec.addCaveat(QStringLiteral("Capacity is unknown, so idle time is too"));
    fillChartData(spec, {"part", "Part"});
    return spec;
}

ChartSpec makeGroupedLedgerChart(const ChartContext& context, const QString& key)
{
    const SumChartOptions options = getLedgerChartOptions(context);
    const QStringList partKeys = makeLedgerKeys(options.measure);
    const QueryContext axisContext = makeAxisContext(context, key);
    const ResultTable sums = groupBy(axisContext, {{key}, partKeys + QStringList{options.measure}});
    const ChartAxis axis = makeDimensionAxis(
        context, key,
        orderRankedValues(context, key, rankValuesByWeight(sums, key, options.measure), groupedLedgerRowLimit));
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Bars, getField(options.measure).unit);
    const Ledger ledger = computeRunLedger(axisContext, options.measure);
    for (const LedgerPart& part : listLedgerParts(axisContext, options.measure, ledger)) {
        std::vector<double> values = axis.getCategoryValues(
            part.state.isEmpty() ? sums : groupBy(part.restrict(axisContext), {{key}, {part.measure}}), part.measure);
        for (double& value : values)
            value = part.state.isEmpty() ? value : valueOr(value, 0);
        spec.series.push_back(
            {part.name, values, part.color, {}, part.state.isEmpty() ? part.measure : part.state.toLower()});
    }
    requirePositiveValue(spec, options.emptyMessage);

    const auto getValues = [&](LedgerCategory category) {
        return axis.getCategoryValues(sums, partKeys[int(category)]);
    };
    const std::vector<double> unmeasured = getValues(LedgerCategory::Unmeasured);
    std::vector<double> unusedOrEndedEarly = getValues(LedgerCategory::Unused);
    std::ranges::transform(unusedOrEndedEarly, getValues(LedgerCategory::EndedEarly), unusedOrEndedEarly.begin(),
                           sumKnown<double>);
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        if (unmeasured[i] < spec.getCategoryTotal(i) / 2)
            spec.categories[i].annotation = formatPercentPhrase(unusedOrEndedEarly[i] / spec.getCategoryTotal(i));
    }
    const std::size_t peakIndex = findPeakCategory(spec, unusedOrEndedEarly);
    spec.summary =
        unusedOrEndedEarly[peakIndex] > 0
            ? QStringLiteral("%1 had the most that was unused or ended early: %2 of %3.")
                  .arg(spec.categories[peakIndex].name, formatCompact(unusedOrEndedEarly[peakIndex], spec.unit),
                       formatCompact(spec.getCategoryTotal(peakIndex), spec.unit))
            : QStringLiteral("Nothing is known to have been unused or to have ended early.");
    spec.rowLimit = groupedLedgerRowLimit;
    const bool hasShares = !std::ranges::all_of(spec.categories, &QString::isEmpty, &ChartCategory::annotation);
    spec.subtitle = options.subtitle + (hasShares ? ", and the share unused or ended early" : "");
    addLedgerCaveats(spec, context, options.measure);
    addUnmeasuredCaveat(spec, context, options.measure, ledger);

    // The data has all four categories, followed by the states.
    spec.data.columns = {axis.nameColumn};
    for (const LedgerCategory category : allLedgerCategories)
        spec.data.columns.push_back(
            {partKeys[int(category)], getLedgerCategoryName(category), spec.unit, getValues(category)});
    for (const ChartSeries& series : spec.series) {
        if (!partKeys.contains(series.columnKey))
            spec.data.columns.push_back({series.columnKey, series.name, spec.unit, series.values});
    }
    return spec;
}

} // namespace

std::vector<ChartDefinition> defineLedgerCharts()
{
    const QString partsDescription = QStringLiteral("Allocated hours are split without overlap: those of runs that "
                                                    "ended early, by their state; and of the rest, used "
                                                    "(capped at allocated), held but unused, and not measured. A run "
                                                    "that timed out or was requeued may have saved its work.");
    const auto defineGroupedLedger = [&](const QString& key) {
        return ChartDefinition{
            "ledger-by-" + key,  "Ledger by " + key,
            partsDescription,    {key},
            {getLedgerOption()}, [key](const ChartContext& context) {
                return makeGroupedLedgerChart(context, key); }};
    };
    return {
        {"ledger",
         "Where the capacity went",
         "Capacity is allocated, in unused reservations, down, planned down, planned (free while jobs waited) or idle, "
         "as in sreport. " +
             partsDescription + " Little idle and little unused speaks for buying more; much unused, for teaching.",
         {},
         {getLedgerOption()},
         makeLedgerChart},
        defineGroupedLedger("account"),
        defineGroupedLedger("user"),
    };
}

} // namespace corehours
