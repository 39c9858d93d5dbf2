// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <algorithm>
#include <vector>

namespace corehours {

/// Finds the time intervals that overlap a range. Efficient if few intervals contain others.
class IntervalIndex {
public:
    /// Intervals must be added in order of their start.
    void add(TimeRange interval, std::size_t value)
    {
        m_entries.push_back({interval, std::max(interval.to, m_entries.empty() ? 0 : m_entries.back().maxEnd), value});
    }

    /// Calls `visit(value, overlap)` for each interval that overlaps `range`, in the order of addition.
    void forEachOverlap(TimeRange range, auto visit) const
    {
        for (auto entry = std::ranges::upper_bound(m_entries, range.from, {}, &Entry::maxEnd);
             entry != m_entries.end() && entry->interval.from < range.to; ++entry) {
            if (const TimeRange overlap = entry->interval.intersected(range); !overlap.isEmpty())
                visit(entry->value, overlap);
        }
    }

private:
    struct Entry {
        TimeRange interval;
        Time maxEnd = 0; ///< over this and all earlier entries
        std::size_t value = 0;
    };

    std::vector<Entry> m_entries;
};

} // namespace corehours
