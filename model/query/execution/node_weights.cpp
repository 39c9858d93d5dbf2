// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/node_weights.h"

#include "model/query/cache/query_cache.h"
#include "model/query/execution/fold.h"
#include "model/query/execution/scan.h"
#include "model/support/errors.h"

#include <numeric>

namespace corehours {
namespace {

/// The runs on several nodes for which an amount's distribution over the nodes is known.
struct WeightedRuns {
    std::vector<Row> rows;
    std::vector<Count> indexByRow; ///< into `rows`; unknown for the other runs
    JaggedArray<double> shares;    ///< for each of `rows`, of each host of its placement

    std::size_t byteCount() const { return (rows.size() + indexByRow.size()) * sizeof(Row) + shares.byteCount(); }
};

struct WeightedRunsKey {
    using Value = WeightedRuns;

    QString amountKey;

    bool operator==(const WeightedRunsKey&) const = default;
    friend auto tieMembers(const WeightedRunsKey& key) { return std::tie(key.amountKey); }
};

WeightedRuns findWeightedRuns(const QueryContext& context, const Amount& amount)
{
    const Dataset& data = context.data();
    WeightedRuns runs = {.indexByRow = std::vector<Count>(data.size(), unknown<Count>)};
    for (Row row = 0; row < data.size(); ++row) {
        if (!isKnown(data.runs.jobstats[row]) || data.placements[data.derived.placement[row]].hostIndexes.size() < 2)
            continue;
        throwIfStopped(context.stop);
        std::vector<double> weights = amount.readNodeWeights(data, row);
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        if (!(sum > 0))
            continue;
        for (double& weight : weights)
            weight /= sum;
        runs.indexByRow[row] = Count(runs.rows.size());
        runs.rows.push_back(row);
        runs.shares.appendList(weights);
    }
    return runs;
}

/// Returns `amount` with no value, but still a group, for each of `runs`.
Amount excludeWeightedRuns(const Amount& amount, const std::shared_ptr<const WeightedRuns>& runs)
{
    return {amount.key + " without weighted runs", amount.timing,
            [read = amount.read, runs](const QueryEngine& engine, std::span<const Row> rows, double* numbers) {
                read(engine, rows, numbers);
                for (std::size_t i = 0; i < rows.size(); ++i)
                    numbers[i] = isKnown(runs->indexByRow[rows[i]]) ? -0.0 : numbers[i];
            }};
}

void addWeightedRuns(const QueryContext& context, const QueryPlan& plan, const Amount& amount, const WeightedRuns& runs,
                     SumAccumulator& accumulator, std::size_t amountIndex)
{
    constexpr std::size_t rowsPerBatch = 1024;
    const QueryPlan::NodeAxis& nodeAxis = plan.nodeAxis;
    QueryPlan planWithoutNodes = plan;
    planWithoutNodes.axes.erase(planWithoutNodes.axes.begin() + std::ptrdiff_t(nodeAxis.axisIndex));
    Fold fold(planWithoutNodes);
    std::vector<double> segmentValues, values;
    std::vector<GroupKey> keys;
    for (std::size_t first = 0; first < runs.rows.size(); first += rowsPerBatch) {
        throwIfStopped(context.stop);
        const auto rows = std::span(runs.rows).subspan(first, std::min(rowsPerBatch, runs.rows.size() - first));
        const RunSegmentBatch segments = splitIntoSegments(context, planWithoutNodes, amount.timing, rows);
        segments.readAmounts(context.engine, amount.read, segmentValues);
        keys.clear();
        values.clear();
        for (const Fold::Route& route : fold.computeRoutes(segments.cells)) {
            const Row row = segments.rows[route.cellIndex];
            const auto labels = nodeAxis.dimensionIndex->labelsByCode[context.data().derived.placement[row]];
            const std::span<const double> shares = runs.shares[runs.indexByRow[row]];
            for (std::size_t host = 0; host < labels.size(); ++host) {
                if (const GroupKey nodeKey = nodeAxis.keyByLabel[labels[host].labelIndex]; isKnown(nodeKey)) {
                    keys.push_back(route.key + nodeKey);
                    values.push_back(segmentValues[route.cellIndex] * route.share * shares[host]);
                }
            }
        }
        accumulator.setTargetKeys(keys.size(), [&](std::size_t i) { return keys[i]; });
        accumulator.add(amountIndex, values.data());
    }
}

} // namespace

GroupSums sumWithNodeWeights(const QueryContext& context, const QueryPlan& plan,
                             const std::vector<const Amount*>& amounts, const EqualSplitSummer& sumWithEqualSplit)
{
    if (plan.nodeAxis.keyByLabel.empty())
        return sumWithEqualSplit(amounts);

    std::vector<std::shared_ptr<const WeightedRuns>> weightedRuns(amounts.size());
    std::vector<Amount> remainders(amounts.size());
    std::vector<const Amount*> equallySplitAmounts = amounts;
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        if (!amounts[i]->readNodeWeights)
            continue;
        weightedRuns[i] = context.engine.cache().getOrCreate(WeightedRunsKey{amounts[i]->key},
                                                             [&] { return findWeightedRuns(context, *amounts[i]); });
        remainders[i] = excludeWeightedRuns(*amounts[i], weightedRuns[i]);
        equallySplitAmounts[i] = &remainders[i];
    }

    const GroupSums equallySplitSums = sumWithEqualSplit(equallySplitAmounts);
    SumAccumulator accumulator(plan.keyCount, equallySplitSums.keys.size(), amounts.size());
    accumulator.add(equallySplitSums);
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        if (weightedRuns[i])
            addWeightedRuns(context, plan, *amounts[i], *weightedRuns[i], accumulator, i);
    }
    return std::move(accumulator).takeResult();
}

} // namespace corehours
