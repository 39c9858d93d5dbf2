// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/coverage.h"

#include <span>

namespace corehours {

/// Partitions the bounds of a coverage into buckets: clock hours, cut at the edges of the coverage. Each gap in the
/// coverage is one bucket.
class TimeGrid {
public:
    /// `utcOffset` aligns the hours. Buckets are also cut at `extraEdges`.
    TimeGrid(const Coverage& coverage, int utcOffset, std::span<const Time> extraEdges);

    std::size_t size() const { return m_edges.size() - 1; }
    TimeRange bounds() const { return {m_edges.front(), m_edges.back()}; }
    TimeRange operator[](std::size_t bucket) const { return {m_edges[bucket], m_edges[bucket + 1]}; }
    std::size_t byteCount() const { return (m_edges.size() + m_bucketByHour.size()) * sizeof(Time); }

    /// `time` must be within bounds().
    std::size_t findBucket(Time time) const
    {
        std::size_t bucket = m_bucketByHour[(time - m_edges.front()) / secondsPerHour];
        while (time >= m_edges[bucket + 1])
            ++bucket;
        return bucket;
    }

    /// Calls `visit(bucket, overlap)` for each bucket that overlaps `range`.
    void forEachBucket(TimeRange range, auto visit) const
    {
        range = range.intersected(bounds());
        for (std::size_t bucket = range.isEmpty() ? size() : findBucket(range.from);
             bucket < size() && m_edges[bucket] < range.to; ++bucket)
            visit(bucket, range.intersected((*this)[bucket]));
    }

private:
    std::vector<Time> m_edges;
    std::vector<Count> m_bucketByHour; ///< the first bucket of each 3600 seconds from the first edge
};

/// Sums rate × seconds in each bucket of a grid, in constant time per interval.
template <class Value>
class IntervalSums {
public:
    explicit IntervalSums(const TimeGrid& grid) : m_grid(&grid), m_buckets(grid.size() + 1) {}

    void add(TimeRange range, const Value& rate)
    {
        range = range.intersected(m_grid->bounds());
        if (range.isEmpty())
            return;
        const std::size_t first = m_grid->findBucket(range.from);
        const Time firstEnd = std::min(range.to, (*m_grid)[first].to);
        m_buckets[first].partialSum += rate * double(firstEnd - range.from);
        if (firstEnd == range.to)
            return;
        const std::size_t last = m_grid->findBucket(range.to - 1);
        m_buckets[last].partialSum += rate * double(range.to - (*m_grid)[last].from);
        m_buckets[first + 1].rateChange += rate;
        m_buckets[last].rateChange += rate * -1.0;
    }

    /// Adds the sum of each bucket to `sums`.
    void addTo(std::vector<Value>& sums) const
    {
        sums.resize(m_grid->size());
        Value rate = {};
        for (std::size_t bucket = 0; bucket < sums.size(); ++bucket) {
            rate += m_buckets[bucket].rateChange;
            sums[bucket] += rate * double((*m_grid)[bucket].length());
            sums[bucket] += m_buckets[bucket].partialSum;
        }
    }

private:
    struct Bucket {
        Value partialSum = {}; ///< of the intervals that start or end in the bucket
        Value rateChange = {}; ///< of the intervals that span it, relative to the previous bucket
    };

    const TimeGrid* m_grid;
    std::vector<Bucket> m_buckets;
};

} // namespace corehours
