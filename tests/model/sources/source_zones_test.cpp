// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/calendar_days.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTest>

namespace corehours::test {

class SourceZonesTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Dataset> loadOnComputerIn(const char* systemZone, const std::vector<Source>& sources)
    {
        qputenv("TZ", systemZone);
        return loadDataset(sources);
    }

    static std::vector<Source> listSources(const QString& directory, const QStringList& names)
    {
        std::vector<Source> sources;
        for (const QString& name : names)
            sources.push_back({.path = getTestDataPath("slurm/" + directory + u'/' + name)});
        return sources;
    }

    static std::vector<Time> listTimes(const Dataset& data)
    {
        std::vector<Time> times;
        for (const Column<Time>* column : {&data.runs.submit, &data.runs.eligible, &data.runs.start, &data.runs.end,
                                           &data.steps.start, &data.steps.end}) {
            for (std::size_t row = 0; row < column->size(); ++row)
                times.push_back((*column)[row]);
        }
        const auto addRanges = [&](const auto& items) {
            for (const auto& item : items)
                times.insert(times.end(), {item.range.from, item.range.to});
        };
        addRanges(data.metadata.events);
        addRanges(data.metadata.outages);
        addRanges(data.metadata.reservations);
        return times;
    }

    /// Returns sacct's text, as printed in `zoneId`, of jobs of 5 hours that start every 10 minutes for three days.
    static Source makeExportAround(QDate day, const char* zoneId)
    {
        const QTimeZone zone(zoneId);
        const auto format = [&](Time time) { return toDateTime(time, zone).toString("yyyy-MM-ddTHH:mm:ss"); };
        QString text = "JobID|State|Start|End|Elapsed|AllocCPUS\n";
        for (int id = 1; id < 3 * 24 * 6; ++id) {
            const Time start = getStartOfDay(day.addDays(-1), zone) + Time(id) * 600 + 7;
            text += QString("%1|COMPLETED|%2|%3|05:00:00|1\n")
                        .arg(id)
                        .arg(format(start), format(start + 5 * secondsPerHour));
        }
        return makePastedSource(text.toUtf8());
    }

private slots:
    void readsTextInZoneThatDataShows_data()
    {
        QTest::addColumn<QString>("directory");
        QTest::addColumn<QStringList>("files");
        QTest::newRow("season") << "season" << QStringList{"events.txt", "jobs.txt.zst", "slurmdbd.sql.zst"};
        QTest::newRow("reservations") << "harbor-22.05"
                                      << QStringList{"reservations.txt", "jobs.txt.zst", "slurmdbd.sql.zst",
                                                     "events.txt"};
        QTest::newRow("JSON") << "26.05" << QStringList{"events.txt", "pipe.txt", "jobs.json"};
        QTest::newRow("Open XDMoD's UTC") << "26.05" << QStringList{"xdmod-utc.log", "pipe.txt", "events.txt"};
        QTest::newRow("clock change") << "season"
                                      << QStringList{"month-2026-11.txt.gz", "month-2026-10.txt.gz", "events.txt"};
    }

    void readsTextInZoneThatDataShows()
    {
        QFETCH(QString, directory);
        QFETCH(QStringList, files);
        const std::vector<Source> sources = listSources(directory, files);
        const auto data = loadOnComputerIn(directory == "season" ? "UTC" : "America/Chicago", sources);
        QCOMPARE(data->zone.id(), testDataZone);
        QCOMPARE(listTimes(*data), listTimes(*loadDataset(sources, makeLoadOptions(testDataZone))));
        QVERIFY(!formatImportNotes(*data).join(u' ').contains("check the time zone"));
    }

    void keepsExplicitZoneAndCountsEachRunOnce()
    {
        const auto data = loadTestData({"slurm/season/jobs.txt.zst", "slurm/season/slurmdbd.sql.zst"}, "UTC");
        QCOMPARE(data->size(), 12000U);
        QCOMPARE(data->sources.front().zone, "UTC");
        QVERIFY(!data->isZoneGuessed);
        // Expected value: the `root` row of sreport for the entire season.
        QCOMPARE(computeTotal(data, "gpu_hours"), 45794875.0 / 3600);
        QVERIFY(formatImportNotes(*data).join(u' ').contains("check the time zone"));
    }

    void infersZoneFromClockChange_data()
    {
        QTest::addColumn<QDate>("day");
        QTest::addColumn<QByteArray>("textZone");
        QTest::addColumn<QByteArray>("systemZone");
        QTest::addColumn<QByteArray>("expectedZone");
        QTest::addColumn<bool>("isGuessExpected");
        const auto addCase = [](QDate day, const QByteArray& text, const QByteArray& system, const QByteArray& expected,
                                bool isGuess) {
            QTest::addRow("%s in %s, month %d", text.data(), system.data(), day.month())
                << day << text << system << expected << isGuess;
        };
        addCase({2026, 10, 25}, "Europe/London", "UTC", "Europe/London", false);
        addCase({2026, 10, 25}, "Europe/Helsinki", "Europe/Berlin", "Europe/Helsinki", false);
        addCase({2026, 10, 25}, "Europe/Paris", "Europe/Berlin", "Europe/Berlin", false);
        addCase({2026, 4, 5}, "Australia/Sydney", "UTC", "Australia/Sydney", true); // Adelaide fits too
        addCase({2026, 11, 1}, "America/Chicago", "UTC", "America/New_York", true);
        addCase({2026, 3, 29}, "UTC", "Europe/Berlin", "UTC", true);
        addCase({2026, 6, 1}, "Europe/Paris", "Asia/Tokyo", "Asia/Tokyo", true);
    }

    void infersZoneFromClockChange()
    {
        QFETCH(QDate, day);
        QFETCH(QByteArray, textZone);
        QFETCH(QByteArray, systemZone);
        const auto data = loadOnComputerIn(systemZone.data(), {makeExportAround(day, textZone.data())});
        for (const auto& dataset : {data, SavedWorkspace(data).reopen().data}) {
            QTEST(dataset->zone.id(), "expectedZone");
            QTEST(dataset->isZoneGuessed, "isGuessExpected");
            QTEST(dataset->sources.front().isZoneGuessed, "isGuessExpected");
        }
        for (Row row = 0; row < data->size(); ++row)
            QCOMPARE(data->runs.end[row] - data->runs.start[row], 5 * secondsPerHour);
    }

    void takesOneLongerRunForSuspension()
    {
        const auto data = loadOnComputerIn(
            "UTC",
            {makePastedSource("JobID|Start|End|Elapsed\n1|2026-03-28T12:00:00|2026-03-29T13:00:00|1-00:00:00\n")});
        QCOMPARE(data->zone.id(), "UTC");
        QVERIFY(data->isZoneGuessed);
    }

    void readsUtcTextBesideLocalDump()
    {
        QByteArray text = "JobID|Submit\n";
        const auto dump = loadTestData({"slurm/26.05/slurmdbd.sql"});
        for (Row row = 0; row < 5; ++row)
            text += (dump->formatJobId(row) +
                     toDateTime(dump->runs.submit[row], QTimeZone::utc()).toString("|yyyy-MM-ddTHH:mm:ss\n"))
                        .toUtf8();
        const auto data = loadOnComputerIn("Europe/Amsterdam",
                                           {listSources("26.05", {"slurmdbd.sql"}).front(), makePastedSource(text)});
        QCOMPARE(data->sources.back().zone, "UTC");
        QCOMPARE(data->size(), dump->size());
    }
};

COREHOURS_TEST(SourceZonesTest)

} // namespace corehours::test

#include "source_zones_test.moc"
