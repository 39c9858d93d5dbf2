// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/charge_adjustments.h"

#include "model/query/execution/group_sums.h"
#include "model/query/execution/scan.h"
#include "model/query/rollup/rollup.h"
#include "model/query/rollup/suspensions.h"
#include "model/query/run_values.h"

#include <cmath>
#include <map>

namespace corehours {
namespace {

using CellAmounts = std::map<std::uint64_t, double>;

/// Returns the cell of the first slice and the first tuple code for an amount without a run, or nullopt if an axis
/// drops it.
std::optional<std::uint64_t> findRunlessCell(const QueryPlan& plan)
{
    std::uint64_t cell = 0;
    for (const Axis& axis : std::span(plan.axes).first(plan.axes.size() - 1)) {
        if (axis.runlessCode == Axis::droppedCode)
            return std::nullopt;
        cell = cell * axis.size + axis.runlessCode;
    }
    return cell * plan.axes.back().size;
}

/// Returns the CPU seconds that each association of `row` is charged in each of `slices`.
std::map<std::size_t, double> sumSharesBySlice(const Rollup::ReservationRow& row, std::size_t associationCount,
                                               const std::vector<TimeRange>& slices)
{
    std::map<std::size_t, double> sharesBySlice;
    for (const Rollup::ReservationUsage& usage : row.usage) {
        const auto slice = std::ranges::upper_bound(slices, usage.range.from, {}, &TimeRange::to);
        if (usage.charged > 0 && slice != slices.end() && slice->contains(usage.range.from))
            sharesBySlice[std::size_t(slice - slices.begin())] += std::floor(usage.charged / double(associationCount));
    }
    return sharesBySlice;
}

void addUnusedReservations(CellAmounts& amounts, const QueryContext& context, const QueryPlan& plan)
{
    const Dataset& data = context.data();
    const std::optional<std::uint64_t> firstCell = findRunlessCell(plan);
    if (!firstCell || data.metadata.reservations.empty())
        return;
    const std::uint64_t cellsPerSlice = plan.cellCount() / plan.timeAxis.size;
    for (const auto& rollup : getRollups(context.withView({}), plan.slices)) {
        for (const Rollup::ReservationRow& row : rollup->reservations) {
            const std::size_t associationCount = data.metadata.reservations[row.index].associationIds.size();
            for (const auto& [slice, share] :
                 sumSharesBySlice(row, std::max<std::size_t>(associationCount, 1), plan.slices)) {
                for (const Count tuple : data.reservationTuples[row.index]) {
                    if (const Count code = plan.tupleCodes[tuple]; code != Axis::droppedCode)
                        amounts[slice * cellsPerSlice + *firstCell + code] += share;
                }
            }
        }
    }
}

void addSuspensionCorrections(CellAmounts& amounts, const QueryContext& context, const QueryPlan& plan)
{
    const Dataset& data = context.data();
    if (data.runs.suspensions.isAllUnknown())
        return;
    std::vector<Row> rows;
    for (Row row = 0; row < data.size(); ++row) {
        if (isKnown(data.runs.suspensions[row]) && isKnown(data.runs.start[row]) &&
            data.runs.elapsed[row] < data.derived.wallTime[row] && !wasNeverEligible(data, row))
            rows.push_back(row);
    }
    const RunSegmentBatch segments = splitIntoSegments(context, plan, Timing::WhileRunning, rows);
    const std::uint64_t cellsPerSlice = plan.cellCount() / plan.timeAxis.size;
    for (std::size_t i = 0; i < segments.rows.size(); ++i) {
        const Row row = segments.rows[i];
        const Seconds wallTime = data.derived.wallTime[row];
        const TimeRange segment = plan.slices[segments.cells[i] / cellsPerSlice].intersected(
            {data.runs.start[row], narrowOrUnknown<Time>(std::uint64_t(data.runs.start[row]) + wallTime)});
        double seconds = double(wallTime - data.runs.elapsed[row]) * segment.length() / wallTime;
        for (const TimeRange suspension : listSuspensions(data, row))
            seconds -= suspension.intersected(segment).length();
        amounts[segments.cells[i]] += seconds * valueOr(data.runs.cpuCount[row], 0);
    }
}

} // namespace

GroupSums sumChargeAdjustments(const QueryContext& context, const QueryPlan& plan)
{
    CellAmounts amounts;
    addUnusedReservations(amounts, context, plan);
    addSuspensionCorrections(amounts, context, plan);
    GroupSums cells = {{}, {{}}};
    for (const auto& [cell, amount] : amounts) {
        cells.keys.push_back(cell);
        cells.sums.front().push_back(amount);
    }
    return foldCells(context, plan, cells, true);
}

} // namespace corehours
