// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/calendar_days.h"

#include <absl/container/flat_hash_map.h>

namespace corehours {

/// Caches a zone's UTC offsets by day, because querying Qt for each timestamp is slower than formatting it.
class UtcOffsetCache {
public:
    explicit UtcOffsetCache(const QTimeZone& zone) : m_zone(zone) {}

    int getOffset(Time time)
    {
        const Time dayStart = time - time % secondsPerDay;
        const int dayStartOffset = getDayStartOffset(dayStart);
        return dayStartOffset == getDayStartOffset(dayStart + secondsPerDay) ? dayStartOffset : queryOffset(time);
    }

private:
    int queryOffset(Time time) const { return toDateTime(time, m_zone).offsetFromUtc(); }

    int getDayStartOffset(Time dayStart)
    {
        const auto [entry, isNew] = m_offsetByDay.try_emplace(dayStart);
        if (isNew)
            entry->second = queryOffset(dayStart);
        return entry->second;
    }

    QTimeZone m_zone;
    absl::flat_hash_map<Time, int> m_offsetByDay;
};

} // namespace corehours
