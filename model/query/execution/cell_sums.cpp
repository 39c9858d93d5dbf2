// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/cell_sums.h"

#include "model/query/cache/query_cache.h"
#include "model/query/execution/scan.h"

namespace corehours {
namespace {

struct CellSumsKey {
    using Value = CellSums;

    SharedKey<PlanKey> plan;
    std::size_t firstStripe = 0;
    std::size_t endStripe = 0;
    Timing timing = Timing::WhileRunning;
    QString amountKey;

    bool operator==(const CellSumsKey&) const = default;
    friend auto tieMembers(const CellSumsKey& key)
    {
        return std::tie(key.plan, key.firstStripe, key.endStripe, key.timing, key.amountKey);
    }
};

GroupSums scanCells(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts,
                    std::size_t stripe)
{
    SumAccumulator accumulator(plan.cellCount(), context.data().size() / getStripeCount(context.data()),
                               amounts.size());
    std::vector<double> values;
    scanStripe(context, plan, amounts.front()->timing, stripe, [&](const RunSegmentBatch& segments) {
        accumulator.setTargetKeys(segments.cells.size(),
                                  [cells = segments.cells.data()](std::size_t i) { return cells[i]; });
        for (std::size_t amountIndex = 0; amountIndex < amounts.size(); ++amountIndex) {
            segments.readAmounts(context.engine, amounts[amountIndex]->read, values);
            accumulator.add(amountIndex, values.data());
        }
    });
    return std::move(accumulator).takeResult();
}

} // namespace

CellSumsList getCellSums(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts,
                         StripeRange stripes)
{
    QueryCache& cache = context.engine.cache();
    const auto makeKey = [planKey = plan.makeKey(), stripes](const Amount& amount) {
        return CellSumsKey{planKey, stripes.first, stripes.end, amount.timing, amount.key};
    };
    CellSumsList results;
    std::vector<const Amount*> missing;
    for (const Amount* amount : amounts) {
        if (!results.emplace_back(cache.find(makeKey(*amount))))
            missing.push_back(amount);
    }
    if (missing.empty())
        return results;

    GroupSums computed = stripes.end == stripes.first + 1
                             ? scanCells(context, plan, missing, stripes.first)
                             : sumOverStripes(context, plan, missing, stripes, plan.cellCount(), toGroupSums);
    const auto cells = std::make_shared<const std::vector<std::uint64_t>>(std::move(computed.keys));
    for (std::size_t i = 0, computedIndex = 0; i < results.size(); ++i) {
        if (!results[i])
            results[i] = cache.insert(makeKey(*amounts[i]), CellSums{cells, std::move(computed.sums[computedIndex++])});
    }
    return results;
}

GroupSums toGroupSums(const CellSumsList& sums, std::uint64_t firstCell)
{
    GroupSums copy = {*sums.front()->cells};
    for (GroupKey& cell : copy.keys)
        cell += firstCell;
    for (const auto& amount : sums)
        copy.sums.push_back(amount->sums);
    return copy;
}

GroupSums sumOverStripes(const QueryContext& context, const QueryPlan& plan, const std::vector<const Amount*>& amounts,
                         StripeRange stripes, std::uint64_t keyCount,
                         const std::function<GroupSums(const CellSumsList&, std::uint64_t)>& convert)
{
    constexpr std::size_t maxPartCount = 8;
    const std::size_t rangeSize = stripes.end - stripes.first;
    const std::size_t partCount = std::min(maxPartCount, rangeSize);
    const auto stripeIndex = StripeIndex::getOrCreate(context.engine);
    return sumPartsInParallel(partCount, keyCount, [&](std::size_t index) {
        const StripeRange part = {stripes.first + rangeSize * index / partCount,
                                  stripes.first + rangeSize * (index + 1) / partCount};
        const LocalPlan localPlan(plan, stripeIndex->getTimeRange(part.first, part.end));
        if (localPlan.isEmpty())
            return GroupSums{{}, std::vector<std::vector<double>>(amounts.size())};
        return convert(getCellSums(context, localPlan.plan, amounts, part), localPlan.firstCell);
    });
}

} // namespace corehours
