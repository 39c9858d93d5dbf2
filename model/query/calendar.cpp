// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/calendar.h"

namespace corehours {
namespace {

constexpr const char* periodKeys[] = {"auto", "day", "week", "month", "quarter", "year"};

QDate getFirstDayOfPeriod(QDate day, Period period)
{
    switch (period) {
    case Period::Week:
        return day.addDays(1 - day.dayOfWeek());
    case Period::Month:
        return {day.year(), day.month(), 1};
    case Period::Quarter:
        return {day.year(), (day.month() - 1) / 3 * 3 + 1, 1};
    case Period::Year:
        return {day.year(), 1, 1};
    default:
        return day;
    }
}

QDate getFirstDayOfNextPeriod(QDate firstDay, Period period)
{
    switch (period) {
    case Period::Week:
        return firstDay.addDays(7);
    case Period::Month:
        return firstDay.addMonths(1);
    case Period::Quarter:
        return firstDay.addMonths(3);
    case Period::Year:
        return firstDay.addYears(1);
    default:
        return firstDay.addDays(1);
    }
}

} // namespace

QString getPeriodKey(Period period)
{
    return periodKeys[std::min(std::size_t(period), std::size(periodKeys) - 1)];
}

std::optional<Period> parsePeriodKey(const QString& key)
{
    const auto* const found = std::ranges::find_if(periodKeys, [&](const char* candidate) { return key == candidate; });
    return found == std::end(periodKeys) ? std::nullopt : std::optional(Period(found - periodKeys));
}

Period chooseAutomaticPeriod(TimeRange range)
{
    const Seconds dayCount = range.length() / secondsPerDay;
    if (dayCount <= 70)
        return Period::Day;
    if (dayCount <= 400)
        return Period::Week;
    if (dayCount <= 5 * 366)
        return Period::Month;
    return dayCount <= 15 * 366 ? Period::Quarter : Period::Year;
}

TimeRange getEnclosingPeriod(Time time, Period period, const QTimeZone& zone)
{
    const QDate firstDay = getFirstDayOfPeriod(toDateTime(time, zone).date(), period);
    return {getStartOfDay(firstDay, zone), getStartOfDay(getFirstDayOfNextPeriod(firstDay, period), zone)};
}

std::vector<TimeRange> splitIntoPeriods(TimeRange range, Period period, const QTimeZone& zone)
{
    std::vector<TimeRange> periods;
    QDate day = getFirstDayOfPeriod(toDateTime(range.from, zone).date(), period);
    for (Time from = range.from; from < range.to;) {
        day = getFirstDayOfNextPeriod(day, period);
        // A time zone transition can skip an entire day.
        if (const Time to = std::min(getStartOfDay(day, zone), range.to); to > from) {
            periods.push_back({from, to});
            from = to;
        }
    }
    return periods;
}

QString formatPeriodLabel(Time time, Period period, const QTimeZone& zone)
{
    const QDate day = toDateTime(time, zone).date();
    switch (period) {
    case Period::Week: {
        int year = 0;
        const int week = day.weekNumber(&year);
        return QString::asprintf("%d-W%02d", year, week);
    }
    case Period::Month:
        return QString::asprintf("%d-%02d", day.year(), day.month());
    case Period::Quarter:
        return QString::asprintf("%d-Q%d", day.year(), (day.month() + 2) / 3);
    case Period::Year:
        return QString::number(day.year());
    default:
        return day.toString(Qt::ISODate);
    }
}

TimeRange getPreviousRange(TimeRange range, const QTimeZone& zone)
{
    const QDate firstDay = toDateTime(range.from, zone).date();
    const QDate endDay = toDateTime(range.to, zone).date();
    if (getStartOfDay(firstDay, zone) != range.from || getStartOfDay(endDay, zone) != range.to)
        return {range.from - std::min(range.from, range.length()), range.from};
    const int monthCount = (endDay.year() - firstDay.year()) * 12 + endDay.month() - firstDay.month();
    const bool isMonthAligned = firstDay.day() == 1 && endDay.day() == 1;
    return {getStartOfDay(isMonthAligned ? firstDay.addMonths(-monthCount) : firstDay.addDays(endDay.daysTo(firstDay)),
                          zone),
            range.from};
}

} // namespace corehours
