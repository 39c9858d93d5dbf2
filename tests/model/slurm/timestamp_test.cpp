// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/timestamp.h"
#include "model/slurm/utc_converter.h"
#include "tests/support/suite.h"

#include <QDateTime>
#include <QTest>
#include <rapidcheck.h>

namespace corehours {

class TimestampTest : public QObject {
    Q_OBJECT

    static constexpr Time sampleTimestamp = 1799848690; // 2027-01-13T13:58:10 UTC

private slots:
    void parsesLocalTimeFormats()
    {
        for (const char* text :
             {"2027-01-13T13:58:10", "2027-01-13 13:58:10", "2027/01/13 13:58:10", "2027-01-13 13:58:10.000",
              "13.01.2027 13:58:10", "1/13/2027 1:58:10 PM", "13/01/27 13:58:10", "13-Jan-2027 13:58:10",
              "January 13, 2027 1:58:10 pm", "Wed Jan 13 13:58:10 2027", "46400.5820601852"}) {
            const auto timestamp = parseTimestamp(text);
            QVERIFY2(timestamp && timestamp->seconds == sampleTimestamp && timestamp->kind == Timestamp::Kind::Local,
                     text);
        }
    }

    void parsesUtcOffsetsAndEpochTimes()
    {
        for (const char* text : {"1799848690", "1799848690000", "2027-01-13T13:58:10Z", "2027-01-13T14:58:10+01:00",
                                 "2027-01-13T08:28:10-0530", "2027-01-13 13:58:10 UTC"}) {
            const auto timestamp = parseTimestamp(text);
            QVERIFY2(timestamp && timestamp->seconds == sampleTimestamp && timestamp->kind == Timestamp::Kind::Utc,
                     text);
        }
    }

    void classifiesSentinelsAndInvalidTimestamps()
    {
        for (const char* text : {"None", "Unknown", "0", "4294967295"})
            QCOMPARE(parseTimestamp(text).value().kind, Timestamp::Kind::Never);
        for (const char* text : {"##########", "2027-01-1+", "2027-01-13"})
            QCOMPARE(parseTimestamp(text).value().kind, Timestamp::Kind::Unusable);
        for (const char* text : {"2027-02-30T10:00:00", "2027-01-13T24:00:00", "2027-01-13T13:5", "Ystday 14:03",
                                 "14:03:09", "3 Jun 14:03", "42", "2027-01-13 13:58:10 CET", "2027-01-13T1x:58:10"})
            QVERIFY2(!parseTimestamp(text), text);
    }

    void rejectsAmbiguousDateOrder()
    {
        QVERIFY(!parseTimestamp("01/02/2027 00:00:00"));
        QCOMPARE(parseTimestamp("01/02/2027 00:00:00", DateOrder::DayFirst).value().seconds, 1801440000U);
        QCOMPARE(parseTimestamp("01/02/2027 00:00:00", DateOrder::MonthFirst).value().seconds, 1798848000U);
        QVERIFY(!parseTimestamp("13/02/2027 00:00:00", DateOrder::MonthFirst));

        QCOMPARE(findDateOrderEvidence("7;01/02/2027 10:00;13/02/2027 9:00").order(), DateOrder::DayFirst);
        QCOMPARE(findDateOrderEvidence("7,1/2/2027 10:00,2/13/2027 9:00").order(), DateOrder::MonthFirst);
        QCOMPARE(findDateOrderEvidence("13/2/2027 10:00,2/13/2027 9:00").order(), DateOrder::Unknown);
        QVERIFY(!findDateOrderEvidence("7|2027-01-13T10:00:00|1-02:00:00").hasYearLastDates);
    }

    void roundTripsLocalTimesNearDstTransitions()
    {
        QVERIFY(rc::check([] {
            const QTimeZone zone(*rc::gen::element("Europe/Amsterdam", "America/St_Johns", "Australia/Lord_Howe"));
            const auto randomTime =
                QDateTime::fromSecsSinceEpoch(*rc::gen::resize(100, rc::gen::inRange(1'300'000'000, 2'000'000'000)));
            const auto time = Time(zone.nextTransition(randomTime).atUtc.toSecsSinceEpoch() +
                                   *rc::gen::element(1, 40) * *rc::gen::resize(100, rc::gen::inRange(-5000, 5000)));
            const auto formatAsLocalTime = [&](Time timestamp) {
                return QDateTime::fromSecsSinceEpoch(timestamp, zone).toString("yyyy-MM-ddTHH:mm:ss").toStdString();
            };
            const auto converted = UtcConverter(zone).toUtc(parseTimestamp(formatAsLocalTime(time)).value().seconds);
            RC_ASSERT(time == converted.time || time == converted.time + converted.ambiguityOffset);
            RC_ASSERT(formatAsLocalTime(converted.time) ==
                      formatAsLocalTime(converted.time + converted.ambiguityOffset));
        }));
    }

    void convertsDatesAfterCacheEviction()
    {
        const QTimeZone zone("Europe/Amsterdam");
        UtcConverter table(zone);
        int fastPathCount = 0;
        // Two passes over three years in steps of five hours, so that cached dates are evicted and inserted again.
        for (int iteration = 0; iteration < 2; ++iteration) {
            for (qint64 time = sampleTimestamp; time < sampleTimestamp + 3 * 365 * secondsPerDay;
                 time += 5 * secondsPerHour + 7) {
                const QString localTimeText = QDateTime::fromSecsSinceEpoch(time, zone).toString("yyyy-MM-ddTHH:mm:ss");
                const std::uint64_t parsed = table.parseToUtcFast(localTimeText.toStdString());
                QVERIFY2(parsed == fastParseFailed || qint64(parsed) == time, qPrintable(localTimeText));
                fastPathCount += parsed == fastParseFailed ? 0 : 1;
            }
        }
        QVERIFY(fastPathCount > 10'000);
        for (const char* text : {"2027-10-31T02:30:00", "2027-02-30T10:00:00", "2027-01-13X13:58:10",
                                 "2027-01-13T24:00:00", "2027-01-13T13:58:1", ""})
            QCOMPARE(table.parseToUtcFast(text), fastParseFailed);
    }
};

COREHOURS_TEST(TimestampTest)

} // namespace corehours

#include "timestamp_test.moc"
