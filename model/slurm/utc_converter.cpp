// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/utc_converter.h"

#include <QDateTime>

namespace corehours {

Time UtcConverter::computeFixedOffsetMidnight(std::string_view text)
{
    const std::uint64_t local = parseLocalTimeFast(text);
    if (local == fastParseFailed)
        return unknown<Time>;
    const Time midnight = toUtc(Time(local - local % secondsPerDay)).time;
    const DayOffsets& day = m_days[local / secondsPerDay % slotCount];
    return day.offsetBefore == day.offsetAfter ? midnight : unknown<Time>;
}

UtcConverter::DayOffsets UtcConverter::lookUpDayOffsets(Count dayNumber) const
{
    const QDateTime before = QDateTime::fromSecsSinceEpoch((qint64(dayNumber) - 1) * secondsPerDay, Qt::UTC);
    DayOffsets day{dayNumber, m_zone.offsetFromUtc(before), m_zone.offsetFromUtc(before.addDays(3))};
    if (day.offsetBefore != day.offsetAfter)
        day.transitionTime = Time(m_zone.nextTransition(before).atUtc.toSecsSinceEpoch());
    return day;
}

UtcConverter::UtcTime UtcConverter::convertNearTransition(const DayOffsets& day, Time local)
{
    const Time before = local - Time(day.offsetBefore);
    const Time after = local - Time(day.offsetAfter);
    if (after < day.transitionTime)
        return {before, 0};
    return before < day.transitionTime ? UtcTime{before, after - before} : UtcTime{after, 0};
}

} // namespace corehours
