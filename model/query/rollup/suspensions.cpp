// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/rollup/suspensions.h"

namespace corehours {

std::vector<TimeRange> listSuspensions(const Dataset& data, Row row)
{
    const Time start = data.runs.start[row];
    const Code code = data.runs.suspensions[row];
    std::vector<TimeRange> intervals;
    if (!isKnown(code) || !isKnown(start))
        return intervals;
    const Seconds wallTime = valueOr(data.derived.wallTime[row], 0);
    const auto parseOffset = [&](const QString& text) {
        return narrowOrUnknown<Time>(std::uint64_t(start) + std::min(text.toUInt(), wallTime));
    };
    for (const QString& interval : data.dictionaries->suspensions.text(code).split(u','))
        intervals.push_back({parseOffset(interval.section(u'-', 0, 0)), parseOffset(interval.section(u'-', 1))});
    return intervals;
}

} // namespace corehours
