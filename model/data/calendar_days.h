// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <QDateTime>
#include <QTimeZone>

namespace corehours {

inline QDateTime toDateTime(Time time, const QTimeZone& zone)
{
    return QDateTime::fromSecsSinceEpoch(time, zone);
}

inline Time getStartOfDay(QDate day, const QTimeZone& zone)
{
    return Time(std::clamp<qint64>(day.startOfDay(zone).toSecsSinceEpoch(), 0, TimeRange::maxTime));
}

/// Returns the range from the start of the day that contains `first` to the end of the day that contains `last`.
inline TimeRange expandToFullDays(Time first, Time last, const QTimeZone& zone)
{
    return {getStartOfDay(toDateTime(first, zone).date(), zone),
            getStartOfDay(toDateTime(last, zone).date().addDays(1), zone)};
}

/// Converts `range` from `sourceZone` to `targetZone`. A range of whole days keeps its calendar dates; any other range
/// keeps its timestamps.
inline TimeRange convertRangeToZone(TimeRange range, const QTimeZone& sourceZone, const QTimeZone& targetZone)
{
    const QDate firstDay = toDateTime(range.from, sourceZone).date();
    const QDate endDay = toDateTime(range.to, sourceZone).date();
    const bool isDayAligned =
        getStartOfDay(firstDay, sourceZone) == range.from && getStartOfDay(endDay, sourceZone) == range.to;
    return isDayAligned && !range.isUnbounded()
               ? TimeRange{getStartOfDay(firstDay, targetZone), getStartOfDay(endDay, targetZone)}
               : range;
}

} // namespace corehours
