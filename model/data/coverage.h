// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <vector>

namespace corehours {

/// The time intervals for which the data is complete.
class Coverage {
public:
    void add(TimeRange range);

    /// Sorted; no two ranges overlap or touch.
    const std::vector<TimeRange>& ranges() const { return m_ranges; }
    bool isEmpty() const { return m_ranges.empty(); }

    /// The range from the first covered timestamp to the last; the unbounded range if the coverage is empty.
    TimeRange bounds() const;
    Seconds countCoveredSeconds(TimeRange range) const;
    bool covers(TimeRange range) const { return countCoveredSeconds(range) == range.length(); }

private:
    std::vector<TimeRange> m_ranges;
};

} // namespace corehours
