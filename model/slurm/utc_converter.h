// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/fast_parsers.h"

#include <QTimeZone>

#include <array>
#include <cstring>
#include <string_view>
#include <vector>

namespace corehours {

/// Converts local times in one zone to UTC, caching the zone's offsets by day. Not thread-safe.
class UtcConverter {
public:
    struct UtcTime {
        Time time;               ///< the earlier time, if the local time is ambiguous
        Seconds ambiguityOffset; ///< from `time` to the later occurrence; zero if unambiguous
    };

    explicit UtcConverter(const QTimeZone& zone) : m_zone(zone), m_days(slotCount) {}

    UtcTime toUtc(Time local)
    {
        DayOffsets& day = m_days[local / secondsPerDay % slotCount];
        if (day.dayNumber != local / secondsPerDay)
            day = lookUpDayOffsets(local / secondsPerDay);
        return day.offsetBefore == day.offsetAfter ? UtcTime{local - Time(day.offsetBefore), 0}
                                                   : convertNearTransition(day, local);
    }

    /// Converts `text` in sacct's default format on a day without a DST transition; otherwise returns
    /// `fastParseFailed`. Caches each parsed date.
    std::uint64_t parseToUtcFast(std::string_view text)
    {
        if (text.size() != sizeof "2027-01-02T13:58:10" - 1)
            return fastParseFailed;
        ParsedDate date;
        std::memcpy(&date.head, text.data(), sizeof date.head);
        std::memcpy(&date.tail, text.data() + dateSize - sizeof date.tail, sizeof date.tail);
        ParsedDate& cached = m_parsedDates[(date.head + date.tail) * 0x9e3779b97f4a7c15 >> 56];
        const std::uint64_t timeOfDay = parseTimeOfDayFast(text.data() + dateSize);
        if (timeOfDay == fastParseFailed)
            return fastParseFailed;
        if (cached.head != date.head || cached.tail != date.tail) [[unlikely]]
            cached = {date.head, date.tail, computeFixedOffsetMidnight(text)};
        return isKnown(cached.midnight) ? cached.midnight + timeOfDay : fastParseFailed;
    }

private:
    static constexpr std::size_t slotCount = 2048;

    struct DayOffsets {
        Count dayNumber = unknown<Count>;
        int offsetBefore = 0;
        int offsetAfter = 0;
        Time transitionTime = 0;
    };

    static constexpr std::size_t dateSize = sizeof "2027-01-02T" - 1;

    struct ParsedDate {
        std::uint64_t head = 0;
        std::uint32_t tail = 0;
        Time midnight = unknown<Time>;
    };

    [[gnu::noinline]] Time computeFixedOffsetMidnight(std::string_view text);
    DayOffsets lookUpDayOffsets(Count dayNumber) const;
    static UtcTime convertNearTransition(const DayOffsets& day, Time local);

    QTimeZone m_zone;
    std::vector<DayOffsets> m_days;
    std::array<ParsedDate, 256> m_parsedDates;
};

} // namespace corehours
