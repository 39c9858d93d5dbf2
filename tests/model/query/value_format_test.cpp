// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/calendar.h"
#include "model/query/value_format.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class ValueFormatTest : public QObject {
    Q_OBJECT

    const QTimeZone m_zone = QTimeZone("Europe/Amsterdam");

    TimeRange makeDayRange(QDate firstDay, QDate endDay) const
    {
        return {getStartOfDay(firstDay, m_zone), getStartOfDay(endDay, m_zone)};
    }

private slots:
    void formatsValues()
    {
        QCOMPARE(formatValue(1'243'117, Unit::Hours, FormatStyle::Compact), "1.24 M");
        QCOMPARE(formatValue(999'999, Unit::Hours, FormatStyle::Compact), "1 M");
        QCOMPARE(formatValue(1'243'117.25, Unit::Hours, FormatStyle::Table), "1,243,117");
        QCOMPARE(formatValue(0.001, Unit::Hours, FormatStyle::Table), "< 0.01");
        QCOMPARE(formatValue(12'007, Unit::Seconds, FormatStyle::Compact), "3 h 20 min");
        QCOMPARE(formatValue(12'007, Unit::Seconds, FormatStyle::Exact), "3 h 20 min 7 s");
        QCOMPARE(formatValue(0.43214, Unit::Ratio, FormatStyle::Table), "43.2%");
        QCOMPARE(formatValue(1536.0 * 1024 * 1024, Unit::Bytes, FormatStyle::Compact), "1.5 GiB");
        QCOMPARE(formatValue(unknown<double>, Unit::Ratio, FormatStyle::Compact), "–");
        QCOMPARE(formatRange(makeDayRange({2026, 10, 1}, {2026, 11, 1}), m_zone), "1 Oct – 31 Oct 2026");
        QCOMPARE(describeFilter(Filter{"state", {"FAILED", ""}, true}), "State: not FAILED, (none)");
        QCOMPARE(describeBrush(Brush{"alloc_gpus", 4, 5}, QTimeZone::utc()), "GPUs: 4");
    }
};

COREHOURS_TEST(ValueFormatTest)

} // namespace corehours::test

#include "value_format_test.moc"
