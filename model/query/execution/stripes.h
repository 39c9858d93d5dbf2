// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"

#include <span>

// Runs are scanned in blocks, and consecutive blocks form a stripe. Both depend only on the data, so sums do not depend
// on the thread count. Exports are roughly in chronological order, so a stripe spans only part of the time range.
namespace corehours {

inline constexpr Row rowsPerBlock = 1024;

std::size_t getStripeCount(const Dataset& data);

struct RunBlock {
    Row first = 0;
    Row end = 0;
    TimeRange timeRange; ///< contains its runs under every Timing; unbounded if any run has no timestamps
};

class StripeIndex {
public:
    static std::shared_ptr<const StripeIndex> getOrCreate(const QueryEngine& engine);

    std::span<const RunBlock> getBlocks(std::size_t stripe) const { return m_blocks[stripe]; }

    /// Returns the range that contains all blocks of the stripes [`first`, `end`).
    TimeRange getTimeRange(std::size_t first, std::size_t end) const;

    std::size_t byteCount() const { return m_blocks.size() * m_blocks.front().size() * sizeof(RunBlock); }

private:
    explicit StripeIndex(const Dataset& data);

    std::vector<std::vector<RunBlock>> m_blocks;
    std::vector<TimeRange> m_timeRanges;
};

/// Returns the smallest range that contains `a` and `b`. An empty range is ignored.
inline TimeRange getBoundingRange(TimeRange a, TimeRange b)
{
    return a.isEmpty() ? b : b.isEmpty() ? a : TimeRange{std::min(a.from, b.from), std::max(a.to, b.to)};
}

} // namespace corehours
