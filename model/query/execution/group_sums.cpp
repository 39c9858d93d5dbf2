// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/group_sums.h"

#include "model/query/execution/cell_sums.h"
#include "model/query/execution/fold.h"
#include "model/query/execution/node_weights.h"
#include "model/query/execution/scan.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

constexpr std::size_t cellsPerBlock = 1024;

/// Derives the plan's cells from cached cells that distinguish every dimension tuple. Runs that the filters exclude are
/// summed in the cell at index `plan.cellCount()`.
GroupSums sumCellsViaTuples(const QueryContext& context, const QueryPlan& plan,
                            const std::vector<const Amount*>& amounts)
{
    const unsigned tupleBits = unsigned(std::bit_width(plan.tupleCodes.size()));
    QueryPlan perTuplePlan = plan.withoutTupleAxis();
    perTuplePlan.axes.push_back({SharedKey(AxisKey{PerTupleAxisKey()}),
                                 makeSourceCodeReader(context.engine, DimensionSource::Tuple, {}), nullptr,
                                 std::size_t(1) << tupleBits});

    const std::uint64_t excludedCell = plan.cellCount();
    const std::uint64_t groupCount = plan.axes.back().size;
    const auto regroupCells = [&](const CellSumsList& sums, std::uint64_t firstCell) {
        const std::vector<std::uint64_t>& cells = *sums.front()->cells;
        SumAccumulator accumulator(excludedCell + 1, cells.size(), sums.size());
        for (std::size_t first = 0; first < cells.size(); first += cellsPerBlock) {
            throwIfStopped(context.stop);
            accumulator.setTargetKeys(std::min(cellsPerBlock, cells.size() - first),
                                      [=, cell = &cells[first], codes = plan.tupleCodes.data()](std::size_t i) {
                                          const Count code = codes[cell[i] & ((1U << tupleBits) - 1)];
                                          const std::uint64_t targetCell =
                                              ((firstCell + cell[i]) >> tupleBits) * groupCount + code;
                                          return code == Axis::droppedCode ? excludedCell : targetCell;
                                      });
            for (std::size_t amountIndex = 0; amountIndex < sums.size(); ++amountIndex)
                accumulator.add(amountIndex, &sums[amountIndex]->sums[first]);
        }
        return std::move(accumulator).takeResult();
    };
    return sumOverStripes(context, perTuplePlan, amounts, {0, getStripeCount(context.data())}, excludedCell + 1,
                          regroupCells);
}

/// Uses per-tuple sums if they cost much less than a scan, so that the next filter change needs no scan. The choice
/// must not depend on the range, or a new range could not reuse the sums of the previous one.
GroupSums sumPlanCells(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts)
{
    constexpr double smallCellCount = 4096;
    const std::uint64_t cellsPerSlice = plan.withoutTupleAxis().cellCount() / plan.timeAxis.size;
    if (double(cellsPerSlice) * double(plan.tupleCodes.size()) <=
        std::max<double>(smallCellCount, context.data().size()))
        return sumCellsViaTuples(context, plan, amounts);
    return toGroupSums(getCellSums(context, plan, amounts, {0, getStripeCount(context.data())}));
}

} // namespace

GroupSums foldCells(const QueryContext& context, const QueryPlan& plan, const GroupSums& cells, bool appliesShares)
{
    constexpr std::size_t cellsPerPart = 32 * cellsPerBlock;
    const std::size_t cellCount = cells.keys.size();
    const std::size_t partCount =
        std::clamp<std::size_t>(cellCount / std::max<std::size_t>(cellsPerPart, plan.keyCount), 1, 4);
    return sumPartsInParallel(partCount, plan.keyCount, [&](std::size_t partIndex) {
        SumAccumulator accumulator(plan.keyCount, cellCount / partCount, cells.sums.size());
        Fold fold(plan);
        std::vector<double> values;
        for (std::size_t first = cellCount * partIndex / partCount, end = cellCount * (partIndex + 1) / partCount;
             first < end; first += cellsPerBlock) {
            throwIfStopped(context.stop);
            const auto routes =
                fold.computeRoutes(std::span(cells.keys).subspan(first, std::min(cellsPerBlock, end - first)));
            accumulator.setTargetKeys(routes.size(), [&](std::size_t i) { return routes[i].key; });
            values.resize(routes.size());
            for (std::size_t amountIndex = 0; amountIndex < cells.sums.size(); ++amountIndex) {
                std::ranges::transform(routes, values.begin(),
                                       [&, sums = &cells.sums[amountIndex][first]](const Fold::Route& route) {
                                           return sums[route.cellIndex] * (appliesShares ? route.share : 1);
                                       });
                accumulator.add(amountIndex, values.data());
            }
        }
        return std::move(accumulator).takeResult();
    });
}

GroupSums sumByGroup(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts)
{
    return sumWithNodeWeights(context, plan, amounts, [&](const std::vector<const Amount*>& equallySplitAmounts) {
        return foldCells(context, plan, sumPlanCells(context, plan, equallySplitAmounts),
                         isDistributed(amounts.front()->timing));
    });
}

Amount makeRunCountAmount(Timing timing)
{
    return {"one", timing, makeRunReader([](const Dataset&, Row) { return 1.0; })};
}

} // namespace corehours
