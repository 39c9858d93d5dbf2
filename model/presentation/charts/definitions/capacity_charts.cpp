// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/definitions/capacity_charts.h"
#include "model/analysis/reservation_table.h"
#include "model/analysis/utilization_table.h"
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/capacity.h"
#include "model/query/value_format.h"

#include <QLocale>

#include <numeric>
#include <ranges>

namespace corehours {
namespace {

ChartCategory makeGaugeCategory(const QueryContext& context, const ResourceChartInfo& resourceInfo, double share)
{
    const double unitsPerHour = resourceInfo.resource == Resource::Memory ? 1024.0 * secondsPerHour : secondsPerHour;
    const double capacity = context.engine.capacity()
                                .computeTotals(resourceInfo.resource, context.boundedRange(), context.view.filters)
                                .capacity /
                            unitsPerHour;
    ChartCategory category{resourceInfo.name, resourceInfo.name};
    if (isKnown(share))
        category.annotation = QStringLiteral("of %1 %2")
                                  .arg(formatCompact(capacity, Unit::Hours),
                                       resourceInfo.resource == Resource::Memory ? "GiB-hours" : resourceInfo.noun);
    else
        category.annotation = capacity == 0       ? QStringLiteral("none here")
                              : isKnown(capacity) ? QStringLiteral("use unknown")
                                                  : QStringLiteral("capacity unknown");
    return category;
}

/// Appends a series for each of `parts` that is positive in any of `splits`, which has an element for each category.
void addCapacityPartSeries(ChartSpec& spec, const QueryContext& context, const std::vector<CapacitySplit>& splits,
                           std::span<const CapacityPart> parts)
{
    const bool isDowntimeKnown =
        std::ranges::any_of(splits, [](const CapacitySplit& split) { return isKnown(split[CapacityPart::Down]); });
    for (const CapacityPart part : parts) {
        std::vector<double> shares(splits.size());
        std::ranges::transform(splits, shares.begin(), [part](const CapacitySplit& split) { return split[part]; });
        const CapacityPartStyle style = getCapacityPartStyle(context, part, isDowntimeKnown);
        if (part == CapacityPart::Idle || std::ranges::any_of(shares, [](double share) { return share > 0; }))
            spec.series.push_back({style.name, std::move(shares), style.color, {}, style.key});
    }
}

ChartSpec makeAllocationGauges(const ChartContext& context)
{
    const std::array resourceInfos{&getResourceChartInfo(Resource::Cpu), &getResourceChartInfo(Resource::Gpu),
                                   &getResourceChartInfo(Resource::Memory)};
    QStringList measures;
    for (const ResourceChartInfo* resourceInfo : resourceInfos)
        measures << resourceInfo->allocationKey;
    const ResultTable totals = queryTotals(context, measures);

    ChartSpec spec;
    spec.kind = ChartSpec::Kind::Gauges;
    spec.unit = Unit::Ratio;
    const TimeRange range = context.boundedRange();
    std::vector<double> allocated;
    std::vector<CapacitySplit> splits;
    const auto formatShare = [](double share) { return formatValue(share, Unit::Ratio, FormatStyle::Table); };
    QStringList shareDescriptions;
    for (const ResourceChartInfo* resourceInfo : resourceInfos) {
        const double share = totals[resourceInfo->allocationKey].numbers.front();
        allocated.push_back(share);
        splits.append_range(splitCapacity(context, resourceInfo->resource, {&range, 1}, {&share, 1}));
        spec.categories.push_back(makeGaugeCategory(context, *resourceInfo, share));
        if (isKnown(share))
            shareDescriptions << QStringLiteral("%1 of the %2")
                                     .arg(formatShare(share), resourceInfo->resource == Resource::Memory
                                                                  ? "memory"
                                                                  : resourceInfo->name + u's');
    }
    spec.series = {{getLoadLabel(context), allocated, SeriesColor::Blue, {}, "allocated"}};
    requireKnownValue(spec, "No node of known capacity is in this range and these filters.");
    addCapacityPartSeries(spec, context, splits, allCapacityParts);

    spec.subtitle = getLoadShareLabel(context);
    spec.summary = (context.includesFullLoad() ? "Jobs held " : "These jobs held ") +
                   QLocale(QLocale::English).createSeparatedList(shareDescriptions) + u'.';
    if (context.includesFullLoad() && isKnown(splits.front()[CapacityPart::Idle]))
        spec.summary += " Of the CPUs, " + describeCapacitySplit(context, splits.front(), 1, formatShare) + u'.';
    addCapacitySplitCaveats(spec, context);
    fillChartData(spec, {"resource", "Resource"});
    return spec;
}

ChartSpec makeAllocationOverTimeChart(const ChartContext& context)
{
    const ResourceChartInfo& resourceInfo = getSelectedResourceInfo(context);
    requireFields(context, {resourceInfo.allocationKey});
    const ChartAxis axis = makePeriodAxis(context);
    const ResultTable totals = axis.runQuery({{}, {resourceInfo.allocationKey}});
    const std::vector<double> shares = axis.getCategoryValues(totals, resourceInfo.allocationKey);

    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Columns, Unit::Ratio);
    spec.series = {{getLoadLabel(context), shares, resourceInfo.color, {}, resourceInfo.allocationKey}};
    requireKnownValue(
        spec, QStringLiteral("No %1 capacity is known for this range and these filters.").arg(resourceInfo.name));
    splitSeriesByHours(spec, axis, resourceInfo.hoursKey, context.view.colorBy);
    std::vector<TimeRange> periods;
    periods.reserve(axis.categories.size());
    for (const ChartCategory& category : axis.categories)
        periods.push_back(category.drillDown.range.value_or(TimeRange()));
    const std::size_t firstPartIndex = spec.series.size();
    addCapacityPartSeries(spec, context, splitCapacity(context, resourceInfo.resource, periods, shares),
                          std::span(allCapacityParts).first(allCapacityParts.size() - 1));
    spec.showsColumnTotals = spec.series.size() == firstPartIndex;
    for (ChartSeries& series : std::span(spec.series).subspan(firstPartIndex))
        series.columnKey = resourceInfo.allocationKey.section(u'_', 0, 0) + u'_' + series.columnKey + "_share";
    spec.subtitle =
        resourceInfo.name + ": " + getLoadShareLabel(context).toLower() + describeGrouping(axis, context.view.colorBy);
    spec.summary =
        summarizeTrend(axis, context.includesFullLoad() ? resourceInfo.name + " allocation" : "These jobs' share",
                       shares, Unit::Ratio);
    addCapacitySplitCaveats(spec, context);
    fillChartData(spec, axis.nameColumn);
    return spec;
}

QString summarizeReservations(const ResultTable& table)
{
    const auto sumColumn = [&](const char* key) {
        return std::reduce(table[key].numbers.begin(), table[key].numbers.end());
    };
    const double unusedHours = sumColumn("unused_hours");
    const double reservedHours = unusedHours + sumColumn("used_hours");
    if (reservedHours == 0)
        return QStringLiteral("Maintenance took %1 CPU hours.")
            .arg(formatCompact(sumColumn("maintenance_hours"), Unit::Hours));
    if (unusedHours == 0)
        return QStringLiteral("Jobs used all of the reserved time.");
    const bool hasOtherUnused = table.rowCount() > 1 && table["unused_hours"].numbers[1] > 0;
    return QStringLiteral("Apart from maintenance, %1 of the reserved time went unused: %2 CPU hours, %3 in %4.")
        .arg(formatPercentPhrase(unusedHours / reservedHours), formatCompact(unusedHours, Unit::Hours),
             hasOtherUnused ? "the most" : "all", table["reservation"].texts.front());
}

ChartSpec makeReservationsChart(const ChartContext& context)
{
    if (context.data().metadata.reservations.empty())
        throw ChartUnavailableError(
            QStringLiteral("No source lists reservations: add the output of sacctmgr show reservation."));
    const ResultTable table = buildReservationTable(makeAxisContext(context, "reservation"));
    if (table.rowCount() == 0)
        throw ChartUnavailableError(QStringLiteral("No reservation matches this range and these filters."));

    const ChartAxis axis = makeDimensionAxis(context, "reservation", table["reservation"].texts);
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Bars, Unit::Hours);
    for (const auto& [key, color] :
         {std::pair("used_hours", SeriesColor::Blue), std::pair("unused_hours", SeriesColor::Violet),
          std::pair("maintenance_hours", SeriesColor::PlannedDown)})
        spec.series.push_back({table[key].title, table[key].numbers, color, {}, key});
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        if (const double unusedHours = table["unused_hours"].numbers[i]; unusedHours > 0)
            spec.categories[i].annotation = formatPercentPhrase(unusedHours / spec.getCategoryTotal(i)) + " unused";
    }
    spec.subtitle = QStringLiteral("Reserved CPU hours");
    spec.summary = summarizeReservations(table);
    for (const QString& caveat : listReservationCaveats(context))
        spec.addCaveat(caveat);
    fillChartData(spec, axis.nameColumn);
    return spec;
}

} // namespace

QString getLoadLabel(const QueryContext& context)
{
    return context.includesFullLoad() ? QStringLiteral("Allocated") : QStringLiteral("These jobs");
}

QString getLoadShareLabel(const QueryContext& context)
{
    return context.includesFullLoad() ? QStringLiteral("Allocated share of capacity")
                                      : QStringLiteral("These jobs' share of capacity");
}

CapacityPartStyle getCapacityPartStyle(const QueryContext& context, CapacityPart part, bool isDowntimeKnown)
{
    switch (part) {
    case CapacityPart::UnusedReservations:
        return {"unused_reservation", "Unused reservations", SeriesColor::Violet, "was in unused reservations"};
    case CapacityPart::Down:
        return {"down", "Down", SeriesColor::Down, "was down"};
    case CapacityPart::PlannedDown:
        return {"planned_down", "Planned down", SeriesColor::PlannedDown, "was down as planned"};
    case CapacityPart::Planned:
        return {"planned", "Planned (jobs waited)", SeriesColor::Sky, "stood free while jobs waited"};
    case CapacityPart::Idle:
        break;
    }
    const QString name = !context.includesFullLoad() ? "Other or idle" : isDowntimeKnown ? "Idle" : "Idle or down";
    return {"rest", name, SeriesColor::Remainder, "was " + name.toLower()};
}

QString describeCapacitySplit(const QueryContext& context, const CapacitySplit& split, double total,
                              const std::function<QString(double)>& formatShare)
{
    QStringList phrases;
    for (const CapacityPart part : allCapacityParts | std::views::reverse) {
        if (part == CapacityPart::Idle || split[part] >= minDescribedShare * total)
            phrases << formatShare(split[part] / total) + u' ' +
                           getCapacityPartStyle(context, part, isKnown(split[CapacityPart::Down])).phrase;
    }
    return QLocale(QLocale::English).createSeparatedList(phrases);
}

void addCapacitySplitCaveats(ChartSpec& spec, const QueryContext& context)
{
    addCapacityCaveat(spec, context, CapacityLevel::Cluster);
    for (const QString& caveat : context.includesFullLoad() ? listUtilizationCaveats(context) : QStringList())
        spec.addCaveat(caveat);
}

void addDownSeries(ChartSpec& spec, const QString& key, std::vector<double> shares)
{
    if (std::ranges::any_of(shares, [](double share) { return share > 0; }))
        spec.series.push_back({QStringLiteral("Down"), std::move(shares), SeriesColor::Down, {}, key});
}

void addPlannedDownSeries(ChartSpec& spec, const QString& key, std::vector<double> shares)
{
    if (std::ranges::any_of(shares, [](double share) { return share > 0; }))
        spec.series.push_back({QStringLiteral("Planned down"), std::move(shares), SeriesColor::PlannedDown, {}, key});
}

void addCapacityCaveat(ChartSpec& spec, const QueryContext& context, CapacityLevel level)
{
    if (const QString caveat = getCapacityCaveat(context, level); !caveat.isEmpty())
        spec.addCaveat(caveat);
}

std::vector<ChartDefinition> defineCapacityCharts()
{
    const QString description =
        QStringLiteral("Allocated hours over capacity hours, for the time that the data covers. The rest is split as "
                       "sreport splits it: "
                       "unused reservations, down, planned down (maintenance or powered down), planned (free while "
                       "jobs waited) and idle. "
                       "It is called idle only when the data holds everyone's jobs and no filter hides any.");
    return {
        {"allocation-gauges", "Allocation", description, {"cpu_allocation"}, {}, makeAllocationGauges},
        {"allocation-over-time",
         "Allocation over time",
         description,
         {},
         {getResourceOption()},
         makeAllocationOverTimeChart},
        {"reservations",
         "Reservations",
         "The CPU hours that each of Slurm's reservations set aside, and how many its jobs used. sreport counts the "
         "unused ones as "
         "allocated and charges them to the accounts and users of the reservation. Before Slurm 26.11 it charges "
         "nothing while any job runs in it.",
         {"cpu_hours"},
         {},
         makeReservationsChart},
    };
}

} // namespace corehours
