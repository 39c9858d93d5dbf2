// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/stripes.h"

#include "model/query/cache/query_cache.h"
#include "model/query/execution/time_interval.h"
#include "model/support/parallel.h"

namespace corehours {
namespace {

struct StripeIndexKey {
    using Value = StripeIndex;

    bool operator==(const StripeIndexKey&) const = default;
};

COREHOURS_INLINE_CALLS TimeRange computeRunsTimeRange(const Dataset& data, Row first, Row end)
{
    std::uint64_t from = unknown<Time>;
    std::uint64_t to = 0;
    const auto includeInterval = [&](TimeInterval interval) {
        from = std::min<std::uint64_t>(from, interval.from);
        to = std::max(to, std::uint64_t(interval.from) + interval.length + 1);
    };
    for (Row row = first; row < end; ++row) {
        includeInterval(getRunInterval<Timing::Once>(data, row));
        includeInterval(getRunInterval<Timing::AtSubmit>(data, row));
        includeInterval(getRunInterval<Timing::WhileWaiting>(data, row));
    }
    return to < TimeRange::maxTime ? TimeRange{Time(from), Time(to)} : TimeRange();
}

} // namespace

std::size_t getStripeCount(const Dataset& data)
{
    constexpr std::size_t maxStripeCount = 64;
    return std::clamp<std::size_t>(data.size() / rowsPerBlock, 1, maxStripeCount);
}

StripeIndex::StripeIndex(const Dataset& data) : m_blocks(getStripeCount(data)), m_timeRanges(m_blocks.size(), {0, 0})
{
    const std::size_t blockCount = (data.size() + rowsPerBlock - 1) / rowsPerBlock;
    const auto getFirstRow = [&](std::size_t stripe) {
        return Row(blockCount * stripe / m_blocks.size()) * rowsPerBlock;
    };
    parallelFor(m_blocks.size(), [&](std::size_t stripe) {
        for (Row first = getFirstRow(stripe); first < getFirstRow(stripe + 1); first += rowsPerBlock) {
            const Row end = std::min(first + rowsPerBlock, data.size());
            m_blocks[stripe].push_back({first, end, computeRunsTimeRange(data, first, end)});
            m_timeRanges[stripe] = getBoundingRange(m_timeRanges[stripe], m_blocks[stripe].back().timeRange);
        }
    });
}

std::shared_ptr<const StripeIndex> StripeIndex::getOrCreate(const QueryEngine& engine)
{
    return engine.cache().getOrCreate(StripeIndexKey(), [&] { return StripeIndex(engine.data()); });
}

TimeRange StripeIndex::getTimeRange(std::size_t first, std::size_t end) const
{
    TimeRange range = {0, 0};
    for (std::size_t stripe = first; stripe < end; ++stripe)
        range = getBoundingRange(range, m_timeRanges[stripe]);
    return range;
}

} // namespace corehours
