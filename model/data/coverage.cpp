// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/coverage.h"

namespace corehours {

void Coverage::add(TimeRange range)
{
    if (range.isEmpty())
        return;
    const auto first = std::ranges::lower_bound(m_ranges, range.from, {}, &TimeRange::to);
    auto last = first;
    for (; last != m_ranges.end() && last->from <= range.to; ++last)
        range = {std::min(range.from, last->from), std::max(range.to, last->to)};
    m_ranges.insert(m_ranges.erase(first, last), range);
}

TimeRange Coverage::bounds() const
{
    return isEmpty() ? TimeRange() : TimeRange{m_ranges.front().from, m_ranges.back().to};
}

Seconds Coverage::countCoveredSeconds(TimeRange range) const
{
    Seconds total = 0;
    auto covered = std::ranges::upper_bound(m_ranges, range.from, {}, &TimeRange::to);
    for (; covered != m_ranges.end() && covered->from < range.to; ++covered)
        total += covered->intersected(range).length();
    return total;
}

} // namespace corehours
