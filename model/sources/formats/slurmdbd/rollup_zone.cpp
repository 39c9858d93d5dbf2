// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/rollup_zone.h"

#include "model/data/calendar_days.h"
#include "model/support/time_zone_names.h"

#include <algorithm>
#include <tuple>

namespace corehours::slurmdbd {
namespace {

bool isStartOfDay(Time time, const QTimeZone& zone)
{
    const auto getLocalDay = [&](std::int64_t utcTime) {
        return (utcTime + zone.offsetFromUtc(toDateTime(Time(utcTime), QTimeZone::utc()))) / secondsPerDay;
    };
    // Unlike a comparison with 00:00, this also holds where the clocks skip midnight.
    return getLocalDay(time) > getLocalDay(std::int64_t(time) - 1);
}

} // namespace

QTimeZone inferRollupZone(const std::set<Time>& dayStarts, const QTimeZone& preferredZone)
{
    const std::size_t dayCount = std::min(dayStarts.size(), maxZoneEvidenceDays);
    QTimeZone bestZone;
    std::size_t bestMatchCount = 0;
    const auto matchesAllDays = [&](const QTimeZone& zone) {
        std::size_t matchCount = 0;
        for (auto day = dayStarts.rbegin(); matchCount < dayCount && zone.isValid() && isStartOfDay(*day, zone); ++day)
            ++matchCount;
        if (matchCount > bestMatchCount) {
            bestMatchCount = matchCount;
            bestZone = zone;
        }
        return matchCount == dayCount;
    };
    const auto loadZone = [](const QByteArray& id) { return QTimeZone(id); };
    if (!matchesAllDays(preferredZone) && std::ranges::none_of(commonTimeZoneIds, matchesAllDays, loadZone))
        std::ignore = std::ranges::any_of(QTimeZone::availableTimeZoneIds(), matchesAllDays, loadZone);
    return bestZone;
}

} // namespace corehours::slurmdbd
