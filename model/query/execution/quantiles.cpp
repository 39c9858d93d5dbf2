// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/quantiles.h"

#include "model/query/cache/query_cache.h"
#include "model/query/execution/dense_key_map.h"
#include "model/query/execution/fold.h"
#include "model/query/execution/scan.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <numeric>

// Computes exact quantiles without sorting all values: counts the runs per magnitude bucket, finds the bucket that
// contains each target rank, then collects and selects values only within those buckets.
namespace corehours {
namespace {

/// The runs of one stripe, indexed by cell regardless of their dimension tuple, so that the next filter change needs no
/// scan.
struct StripeCellIndex {
    struct CellRange {
        std::uint64_t cell = 0;
        Count first = 0;
        Count end = 0;
        double minValue = std::numeric_limits<double>::infinity();
        double maxValue = -std::numeric_limits<double>::infinity();
    };
    struct Entry {
        Row row = 0;
        Count tuple = 0;
    };

    std::vector<CellRange> cellRanges;
    std::vector<Entry> entries;

    StripeCellIndex(const QueryContext& context, const QueryPlan& plan, const Field& column, Timing timing,
                    std::size_t stripe);

    std::span<const Entry> getEntries(const CellRange& cellRange) const
    {
        return {&entries[cellRange.first], cellRange.end - cellRange.first};
    }
    std::size_t byteCount() const { return cellRanges.size() * sizeof(CellRange) + entries.size() * sizeof(Entry); }
};

StripeCellIndex::StripeCellIndex(const QueryContext& context, const QueryPlan& plan, const Field& column, Timing timing,
                                 std::size_t stripe)
{
    const std::size_t stripeRunCount = context.data().size() / getStripeCount(context.data()) + 1;
    DenseKeyMap cellSlots(plan.cellCount(), stripeRunCount);
    std::vector<std::pair<Count, Row>> slotRows;
    slotRows.reserve(stripeRunCount);
    std::vector<double> values;
    scanStripe(context, plan, timing, stripe, [&](const RunSegmentBatch& segments) {
        segments.readAmounts(context.engine, column.readNumbers, values);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Count slot = cellSlots(segments.cells[i]);
            CellRange& cellRange =
                slot < cellRanges.size() ? cellRanges[slot] : cellRanges.emplace_back(CellRange{segments.cells[i]});
            cellRange.minValue = std::min(cellRange.minValue, values[i]);
            cellRange.maxValue = std::max(cellRange.maxValue, values[i]);
            ++cellRange.end;
            slotRows.emplace_back(slot, segments.rows[i]);
        }
    });

    Count nextOffset = 0;
    for (CellRange& cellRange : cellRanges) {
        cellRange.first = nextOffset;
        nextOffset += std::exchange(cellRange.end, nextOffset);
    }
    entries.resize(slotRows.size());
    for (const auto& [slot, row] : slotRows)
        entries[cellRanges[slot].end++] = {row, context.data().derived.tuple[row]};
}

/// The run counts of one stripe under the plan's filters and groups on tuple dimensions.
struct StripeRunCounts {
    GroupSums counts = {{}, {{}}};       ///< by cell
    std::vector<Count> cellRangeIndexes; ///< for each cell, an index into StripeCellIndex::cellRanges

    StripeRunCounts(const StripeCellIndex& cellIndex, const QueryPlan& plan);

    std::size_t byteCount() const
    {
        return cellRangeIndexes.size() * (sizeof(std::uint64_t) + sizeof(double) + sizeof(Count));
    }
};

struct StripeCellIndexKey {
    using Value = StripeCellIndex;

    SharedKey<PlanKey> plan;
    Timing timing = Timing::Once;
    std::size_t stripe = 0;

    bool operator==(const StripeCellIndexKey&) const = default;
    friend auto tieMembers(const StripeCellIndexKey& key) { return std::tie(key.plan, key.timing, key.stripe); }
};

struct StripeRunCountsKey {
    using Value = StripeRunCounts;

    SharedKey<PlanKey> plan;
    Timing timing = Timing::Once;
    std::size_t stripe = 0;

    bool operator==(const StripeRunCountsKey&) const = default;
    friend auto tieMembers(const StripeRunCountsKey& key) { return std::tie(key.plan, key.timing, key.stripe); }
};

struct StripeHistogram {
    std::shared_ptr<const StripeCellIndex> cellIndex;
    std::shared_ptr<const StripeRunCounts> runCounts;
    std::uint64_t firstCell = 0;
};

StripeRunCounts::StripeRunCounts(const StripeCellIndex& cellIndex, const QueryPlan& plan)
{
    const Count* const codes = plan.tupleCodes.data();
    const std::size_t groupCount = plan.axes.back().size;
    std::vector<Count> countByGroup(groupCount + 1);
    cellRangeIndexes.reserve(cellIndex.cellRanges.size());
    counts.keys.reserve(cellIndex.cellRanges.size());
    counts.sums.front().reserve(cellIndex.cellRanges.size());
    for (Count index = 0; index < cellIndex.cellRanges.size(); ++index) {
        const StripeCellIndex::CellRange& cellRange = cellIndex.cellRanges[index];
        const auto addCell = [&](Count code, Count runCount) {
            if (runCount > 0 && code != Axis::droppedCode) {
                counts.keys.push_back(cellRange.cell * groupCount + code);
                counts.sums.front().push_back(runCount);
                cellRangeIndexes.push_back(index);
            }
        };
        if (groupCount == 1) {
            Count includedCount = 0;
            for (const StripeCellIndex::Entry& entry : cellIndex.getEntries(cellRange))
                includedCount += codes[entry.tuple] == 0 ? 1 : 0;
            addCell(0, includedCount);
            continue;
        }
        // Axis::droppedCode + 1 wraps around to zero.
        for (const StripeCellIndex::Entry& entry : cellIndex.getEntries(cellRange))
            ++countByGroup[Count(codes[entry.tuple] + 1)];
        for (const StripeCellIndex::Entry& entry : cellIndex.getEntries(cellRange))
            addCell(codes[entry.tuple], std::exchange(countByGroup[Count(codes[entry.tuple] + 1)], 0));
    }
}

StripeHistogram buildStripeHistogram(const QueryContext& context, const LocalPlan& localPlan, const Field& column,
                                     Timing timing, std::size_t stripe)
{
    const QueryPlan indexPlan = localPlan.plan.withoutTupleAxis();
    QueryCache& cache = context.engine.cache();
    const auto cellIndex = cache.getOrCreate(StripeCellIndexKey{indexPlan.makeKey(), timing, stripe}, [&] {
        return StripeCellIndex(context, indexPlan, column, timing, stripe);
    });
    const auto runCounts = cache.getOrCreate(StripeRunCountsKey{localPlan.plan.makeKey(), timing, stripe},
                                             [&] { return StripeRunCounts(*cellIndex, localPlan.plan); });
    return {cellIndex, runCounts, localPlan.firstCell};
}

struct RankTarget {
    std::size_t groupIndex = 0;
    std::size_t fractionIndex = 0;
    Count bucket = 0;     ///< a slot in the map of target buckets
    std::size_t rank = 0; ///< zero-based, within the bucket
};

std::size_t computeNearestRank(double fraction, double count)
{
    // The factor compensates for floating-point error: 0.95 × 20 can evaluate to slightly more than 19.
    return std::size_t(std::clamp(std::ceil(fraction * count * (1 - 1e-14)), 1.0, count)) - 1;
}

std::vector<RankTarget> locateRanks(const GroupSums& counts, const std::vector<double>& fractions, DenseKeyMap& buckets,
                                    std::vector<GroupKey>& groups)
{
    DenseKeyMap groupSlots(unknown<GroupKey>, 0);
    std::vector<std::vector<std::pair<GroupKey, double>>> byGroup;
    for (std::size_t i = 0; i < counts.keys.size(); ++i) {
        const Count group = groupSlots(counts.keys[i] / magnitudeBucketCount);
        byGroup.resize(groupSlots.size());
        byGroup[group].emplace_back(counts.keys[i], counts.sums.front()[i]);
    }
    groups = groupSlots.keys();
    parallelFor(byGroup.size(),
                [&](std::size_t group) { std::ranges::sort(byGroup[group], {}, &std::pair<GroupKey, double>::first); });

    std::vector<RankTarget> targets;
    for (std::size_t group = 0; group < byGroup.size(); ++group) {
        double total = 0;
        for (const auto& [key, count] : byGroup[group])
            total += count;
        for (std::size_t fractionIndex = 0; fractionIndex < fractions.size(); ++fractionIndex) {
            std::size_t rank = computeNearestRank(fractions[fractionIndex], total);
            auto bucket = byGroup[group].begin();
            for (; rank >= std::size_t(bucket->second); ++bucket)
                rank -= std::size_t(bucket->second);
            targets.push_back({group, fractionIndex, buckets(bucket->first), rank});
        }
    }
    return targets;
}

/// A cell of one stripe that maps to a target bucket.
struct BucketPart {
    const StripeCellIndex* cellIndex = nullptr;
    const StripeCellIndex::CellRange* cellRange = nullptr;
    Count tupleCode = 0;
};

std::vector<std::vector<BucketPart>>
collectBucketParts(const QueryPlan& plan, const std::vector<StripeHistogram>& stripes, const DenseKeyMap& buckets)
{
    std::vector<bool> isTargetMagnitude(magnitudeBucketCount);
    for (const GroupKey key : buckets.keys())
        isTargetMagnitude[key % magnitudeBucketCount] = true;

    std::vector<std::vector<BucketPart>> parts(buckets.size());
    Fold fold(plan);
    for (const StripeHistogram& stripe : stripes) {
        const StripeRunCounts& runCounts = *stripe.runCounts;
        std::vector<std::uint64_t> cells;
        std::vector<const StripeCellIndex::CellRange*> cellRanges;
        for (std::size_t i = 0; i < runCounts.cellRangeIndexes.size(); ++i) {
            if (const StripeCellIndex::CellRange& cellRange =
                    stripe.cellIndex->cellRanges[runCounts.cellRangeIndexes[i]];
                isTargetMagnitude[getMagnitudeBucket(cellRange.minValue)]) {
                cells.push_back(stripe.firstCell + runCounts.counts.keys[i]);
                cellRanges.push_back(&cellRange);
            }
        }
        for (const Fold::Route& route : fold.computeRoutes(cells)) {
            if (const Count bucket = buckets.find(route.key); isKnown(bucket))
                parts[bucket].push_back({stripe.cellIndex.get(), cellRanges[route.cellIndex],
                                         Count(cells[route.cellIndex] % plan.axes.back().size)});
        }
    }
    return parts;
}

double selectInBucket(const QueryContext& context, const QueryPlan& plan, const Field& column,
                      const std::vector<BucketPart>& parts, std::size_t rank)
{
    // Fast path for constant buckets: thousands of runs have a wait of zero or end at the same time limit.
    const double firstValue = parts.front().cellRange->minValue;
    if (std::ranges::all_of(parts, [firstValue](const BucketPart& part) {
            return part.cellRange->minValue == firstValue && part.cellRange->maxValue == firstValue;
        }))
        return firstValue;

    throwIfStopped(context.stop);
    std::vector<Row> rows;
    for (const BucketPart& part : parts) {
        for (const StripeCellIndex::Entry& entry : part.cellIndex->getEntries(*part.cellRange)) {
            if (plan.tupleCodes[entry.tuple] == part.tupleCode)
                rows.push_back(entry.row);
        }
    }
    std::vector<double> values(rows.size());
    column.readNumbers(context.engine, rows, values.data());
    const auto nth = values.begin() + std::ptrdiff_t(rank);
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

} // namespace

GroupSums computeQuantilesByGroup(const QueryContext& context, const GroupQuery& query, const Field& column,
                                  Timing timing, const std::vector<double>& fractions)
{
    const QueryPlan plan = makePlan(context, query, {.magnitudeColumn = &column});
    const auto stripeIndex = StripeIndex::getOrCreate(context.engine);
    std::vector<StripeHistogram> stripes(getStripeCount(context.data()));
    const std::size_t partCount = std::min<std::size_t>(stripes.size(), getThreadCount());
    // Counts are integers, so their sums do not depend on `partCount`.
    const GroupSums cells = sumPartsInParallel(partCount, plan.cellCount(), [&](std::size_t part) {
        SumAccumulator accumulator(plan.cellCount(), context.data().size() / partCount, 1);
        for (std::size_t stripe = part; stripe < stripes.size(); stripe += partCount) {
            stripes[stripe] = buildStripeHistogram(context, {plan, stripeIndex->getTimeRange(stripe, stripe + 1)},
                                                   column, timing, stripe);
            accumulator.add(stripes[stripe].runCounts->counts, stripes[stripe].firstCell);
        }
        return std::move(accumulator).takeResult();
    });
    const GroupSums counts = foldCells(context, plan, cells, false);

    GroupSums result;
    DenseKeyMap buckets(plan.keyCount, counts.keys.size());
    const std::vector<RankTarget> targets = locateRanks(counts, fractions, buckets, result.keys);
    const std::vector<std::vector<BucketPart>> parts = collectBucketParts(plan, stripes, buckets);
    result.sums.assign(fractions.size(), std::vector<double>(result.keys.size()));
    parallelFor(targets.size(), [&](std::size_t index) {
        const RankTarget& target = targets[index];
        result.sums[target.fractionIndex][target.groupIndex] =
            selectInBucket(context, plan, column, parts[target.bucket], target.rank);
    });
    return result;
}

} // namespace corehours
