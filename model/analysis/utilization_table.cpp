// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/utilization_table.h"

#include "model/query/calendar.h"
#include "model/query/filter_matcher.h"
#include "model/query/group_by.h"
#include "model/query/rollup/rollup_scope.h"
#include "model/query/utilization.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

struct UtilizationColumn {
    const char* key;
    const char* title;
    double Utilization::* member;
};

constexpr UtilizationColumn utilizationColumns[] = {
    {"allocated", "Allocated", &Utilization::allocated},
    {"down", "Down", &Utilization::down},
    {"planned_down", "Planned down", &Utilization::plannedDown},
    {"idle", "Idle", &Utilization::idle},
    {"planned", "Planned", &Utilization::planned},
    {"reported", "Reported", &Utilization::capacity},
};

struct ReportedTres {
    TresKind kind;
    const char* name;
    const char* hoursKey;
};

constexpr ReportedTres reportedTres[] = {
    {TresKind::Cpu, "cpu", "cpu_hours"},
    {TresKind::Memory, "mem", "mem_gb_hours"},
    {TresKind::Billing, "billing", "billing_hours"},
    {TresKind::Gpu, "gres/gpu", "gpu_hours"},
};

void validateHardwareFilters(const ViewState& view)
{
    const auto reject = [](const QString& key) {
        throw UsageError(QString("Utilization is of everyone's jobs, so it cannot be filtered by \"%1\"; filter by "
                                 "cluster, partition, node or gpu_type")
                             .arg(key));
    };
    for (const Filter& filter : view.filters) {
        if (selectHardwareFilters({filter}).empty())
            reject(filter.key);
    }
    for (const Brush& brush : view.brushes)
        reject(brush.key);
}

/// The rollup takes an unknown allocation for zero. If no run has a known one, the parts that depend on it are unknown.
std::vector<Utilization> computeKnownUtilization(const QueryContext& context, const ReportedTres& tres,
                                                 std::span<const TimeRange> ranges, const RollupOptions& options)
{
    std::vector<Utilization> results = computeUtilization(context, tres.kind, ranges, options);
    const bool isAllocationKnown = isKnown(groupBy(context, {{}, {tres.hoursKey}})[tres.hoursKey].numbers.front());
    for (Utilization& result : results) {
        if (!isAllocationKnown)
            result.allocated = result.planned = result.idle = unknown<double>;
    }
    return results;
}

bool hasReservationId(const Dataset& data)
{
    const Column<Count>& ids = data.runs.reservationId;
    for (Row row = 0, end = ids.isAllUnknown() ? 0 : data.size(); row < end; ++row) {
        if (valueOr(ids[row], 0) != 0)
            return true;
    }
    return false;
}

} // namespace

bool hasSmallUncoveredMargins(const QueryContext& context, Period period)
{
    constexpr double maxUncoveredShare = 0.05;
    constexpr Seconds maxUncoveredSeconds = 7 * secondsPerDay;
    const auto statesWindow = [](const SourceInfo& source) {
        return source.runCount > 0 && (source.includesAllUsers || isKnown(source.exportTime));
    };
    const TimeRange range = context.view.range;
    const Coverage coverage = context.coverage();
    const Seconds uncoveredSeconds = range.length() - coverage.countCoveredSeconds(range);
    return period == Period::Automatic && uncoveredSeconds > 0 &&
           uncoveredSeconds <= std::min<double>(maxUncoveredSeconds, maxUncoveredShare * range.length()) &&
           coverage.covers(range.intersected(coverage.bounds())) && !context.data().metadata.events.empty() &&
           std::ranges::none_of(context.data().sources, statesWindow);
}

ResultTable buildUtilizationTable(const QueryContext& context, Period period)
{
    validateHardwareFilters(context.view);
    ResultTable table = {{{"cluster", "Cluster"}, {getPeriodKey(period), "Period"}, {"tres", "TRES"}}};
    constexpr std::size_t labelColumnCount = 3;
    for (const UtilizationColumn& column : utilizationColumns)
        table.columns.push_back({column.key, column.title, Unit::Hours});

    const TimeRange range = context.boundedRange();
    const std::vector<TimeRange> ranges = period == Period::Automatic || range.isUnbounded()
                                              ? std::vector{range}
                                              : splitIntoPeriods(range, period, context.view.zone);
    const RollupOptions options = {.extraCoverage = hasSmallUncoveredMargins(context, period) ? context.view.range
                                                                                              : TimeRange{0, 0}};
    // CPUs and memory have no capacity by GPU type.
    const bool isGpuOnly = !FilterMatcher(context.view.filters, "gpu_type").isEmpty();
    for (const auto& [cluster, coverage] : context.data().coverage) {
        QueryContext clusterContext = context;
        clusterContext.view.filters.push_back({"cluster", {cluster}});
        std::vector<std::vector<Utilization>> valuesByTres;
        for (const ReportedTres& tres : reportedTres)
            valuesByTres.push_back(computeKnownUtilization(clusterContext, tres, ranges, options));
        for (std::size_t rangeIndex = 0; rangeIndex < ranges.size(); ++rangeIndex) {
            for (std::size_t tresIndex = 0; tresIndex < valuesByTres.size(); ++tresIndex) {
                const Utilization& values = valuesByTres[tresIndex][rangeIndex];
                if (!isKnown(values.capacity) || (isGpuOnly && reportedTres[tresIndex].kind != TresKind::Gpu))
                    continue;
                table.columns[0].texts << cluster;
                table.columns[1].texts << (period == Period::Automatic
                                               ? QString()
                                               : formatPeriodLabel(ranges[rangeIndex].from, period, context.view.zone));
                table.columns[2].texts << reportedTres[tresIndex].name;
                for (std::size_t i = 0; i < std::size(utilizationColumns); ++i)
                    table.columns[labelColumnCount + i].numbers.push_back(values.*utilizationColumns[i].member);
            }
        }
    }
    if (period == Period::Automatic)
        table.columns.erase(table.columns.begin() + 1);
    return table;
}

QStringList listUtilizationCaveats(const QueryContext& context)
{
    QStringList caveats = listReservationCaveats(context);
    if (!isInputAvailable(context.engine, Input::Eligible) && isInputAvailable(context.engine, Input::Submit))
        caveats << QStringLiteral("Without Eligible, held jobs count as waiting");
    return caveats;
}

QStringList listReservationCaveats(const QueryContext& context)
{
    const Dataset& data = context.data();
    if (data.metadata.reservations.empty()) {
        if (data.runs.reservation.isAllUnknown() && !hasReservationId(data))
            return {};
        return {QStringLiteral("Jobs ran in reservations that no source lists, so their unused time is not counted")};
    }
    QStringList caveats;
    if (std::ranges::any_of(getRollups(context, {}), &Rollup::hasInferredReservations))
        caveats << "Without ReservationId, a job that started on a reserved node is taken to be in the reservation";
    if (!context.engine.includesAllUsers() &&
        std::ranges::none_of(data.sources, [](const SourceInfo& source) { return source.subsetOrigin.has_value(); }))
        caveats << "Unused reserved time includes any jobs that the exports leave out";
    return caveats;
}

} // namespace corehours
