// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/repeated_hour.h"

#include <tuple>

namespace corehours::sacct {
namespace {

/// Lower is more plausible. An End - Start above `duration` may be due to suspension; one below it cannot be.
auto computeTimePenalty(const RecordTimes& times, Seconds duration)
{
    const auto [submit, eligible, start, end] = times;
    const bool isMeasured = isKnown(start) && isKnown(end) && isKnown(duration);
    const std::int64_t excessSeconds = isMeasured ? std::int64_t(end) - start - duration : 0;
    int inversionCount = 0;
    Time previous = 0;
    for (const Time time : times) {
        inversionCount += time < previous ? 1 : 0;
        previous = valueOr(time, previous);
    }
    return std::tuple(excessSeconds < 0, std::abs(excessSeconds), inversionCount);
}

} // namespace

RecordTimes resolveRepeatedHour(const RecordTimes& earliest, const std::array<Seconds, 4>& repeatOffsets,
                                Seconds duration)
{
    RecordTimes best = earliest;
    for (unsigned shiftMask = 1; shiftMask < 1U << earliest.size(); ++shiftMask) {
        RecordTimes times = earliest;
        for (std::size_t timeIndex = 0; timeIndex < times.size(); ++timeIndex)
            times[timeIndex] += (shiftMask >> timeIndex & 1) * repeatOffsets[timeIndex];
        if (computeTimePenalty(times, duration) < computeTimePenalty(best, duration))
            best = times;
    }
    return best;
}

} // namespace corehours::sacct
