// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/calendar.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class CalendarTest : public QObject {
    Q_OBJECT

    const QTimeZone m_zone = QTimeZone("Europe/Amsterdam");

    TimeRange makeDayRange(QDate firstDay, QDate endDay) const
    {
        return {getStartOfDay(firstDay, m_zone), getStartOfDay(endDay, m_zone)};
    }

private slots:
    void counts25HoursOnDstEndDay()
    {
        const auto periods = splitIntoPeriods(makeDayRange({2026, 10, 24}, {2026, 10, 27}), Period::Day, m_zone);
        QCOMPARE(periods.size(), 3U);
        QCOMPARE(periods[1].length(), 90'000U);
    }

    void alignsPreviousRangeToMonthsAndDays()
    {
        QCOMPARE(getPreviousRange(makeDayRange({2026, 3, 1}, {2026, 4, 1}), m_zone),
                 makeDayRange({2026, 2, 1}, {2026, 3, 1}));
        QCOMPARE(getPreviousRange(makeDayRange({2026, 10, 26}, {2026, 11, 2}), m_zone),
                 makeDayRange({2026, 10, 19}, {2026, 10, 26}));
    }
};

COREHOURS_TEST(CalendarTest)

} // namespace corehours::test

#include "calendar_test.moc"
