// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/group_by.h"
#include "model/query/selection.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class MergingTest : public QObject {
    Q_OBJECT

    /// Returns the value of `column` for each run, keyed by job id and Submit.
    static QMap<QString, double> getValuesByRun(const std::shared_ptr<const Dataset>& data, const QString& column)
    {
        const QueryEngine engine(data);
        QMap<QString, double> values;
        for (Row row = 0; row < data->size(); ++row)
            values[data->formatJobId(row) + ' ' + QString::number(data->runs.submit[row])] =
                getField(column).readNumber(engine, row);
        return values;
    }

private slots:
    void countsDuplicateRecordsOnce_data()
    {
        QTest::addColumn<QByteArrayList>("files");
        QTest::addColumn<double>("expectedJobCount");
        QTest::addColumn<double>("expectedRunCount");
        QTest::addColumn<double>("expectedCpuHours");
        const QByteArray header = "JobID|State|Submit|Start|End|Elapsed|AllocCPUS\n";
        const auto formatTimeCell = [](const char* timeOfDay) {
            return QByteArray("2024-05-02T") + timeOfDay + ":00|";
        };
        const QByteArray completedRow = "7|COMPLETED|" + formatTimeCell("08:00") + formatTimeCell("09:00") +
                                        formatTimeCell("12:00") + "03:00:00|2\n";
        const QByteArray requeuedExport = header + "7|REQUEUED|" + formatTimeCell("05:00") + formatTimeCell("07:00") +
                                          formatTimeCell("08:00") + "01:00:00|2\n" + completedRow;
        const auto makeTruncatedExport = [&](const char* from, const char* to) {
            return header + "7|COMPLETED|" + formatTimeCell("08:00") + formatTimeCell(from) + formatTimeCell(to) +
                   "01:00:00|2\n";
        };

        QTest::newRow("duplicate file") << QByteArrayList{requeuedExport, requeuedExport} << 1.0 << 2.0 << 8.0;
        QTest::newRow("pending, running, finished")
            << QByteArrayList{header + "7|PENDING|" + formatTimeCell("08:00") + "Unknown|Unknown|00:00:00|0\n",
                              header + completedRow,
                              header + "7|RUNNING|" + formatTimeCell("08:00") + formatTimeCell("09:00") +
                                  "Unknown|01:00:00|2\n"}
            << 1.0 << 1.0 << 6.0;
        QTest::newRow("later of two running records")
            << QByteArrayList{header + "7|RUNNING|" + formatTimeCell("08:00") + formatTimeCell("09:00") +
                                  "Unknown|01:00:00|2\n",
                              header + "7|RUNNING|" + formatTimeCell("08:00") + formatTimeCell("09:00") +
                                  "Unknown|02:00:00|2\n"}
            << 1.0 << 1.0 << 4.0;
        QTest::newRow("a reused id") << QByteArrayList{header + completedRow,
                                                       header + "7|COMPLETED|" + formatTimeCell("13:00") +
                                                           formatTimeCell("13:00") + formatTimeCell("16:00") +
                                                           "03:00:00|2\n"}
                                     << 2.0 << 2.0 << 12.0;
        QTest::newRow("adjacent slices") << QByteArrayList{makeTruncatedExport("10:00", "11:00"),
                                                           makeTruncatedExport("09:00", "10:00"),
                                                           makeTruncatedExport("11:00", "12:00")}
                                         << 1.0 << 1.0 << 6.0;
        QTest::newRow("slices and the complete run")
            << QByteArrayList{makeTruncatedExport("11:00", "12:00"), header + completedRow,
                              makeTruncatedExport("09:00", "10:00")}
            << 1.0 << 1.0 << 6.0;
        QTest::newRow("slices with a gap")
            << QByteArrayList{makeTruncatedExport("09:00", "10:00"), makeTruncatedExport("11:00", "12:00")} << 1.0
            << 2.0 << 4.0;
        QTest::newRow("match by Start without Submit")
            << QByteArrayList{requeuedExport, "JobID|Start|Elapsed\n7|" + formatTimeCell("07:00") + "01:00:00\n"} << 1.0
            << 2.0 << 8.0;
        QTest::newRow("match by id only")
            << QByteArrayList{requeuedExport, "JobID|State|AllocCPUS\n7|COMPLETED|2\n"} << 1.0 << 2.0 << 8.0;
        QTest::newRow("raw id and JobID")
            << QByteArrayList{"JobID|JobIDRaw|Elapsed|AllocCPUS\n5_2|9|01:00:00|1\n",
                              "JobIDRaw|Elapsed|AllocCPUS\n9|01:00:00|1\n", "JobID|Elapsed|AllocCPUS\n5_2|01:00:00|1\n"}
            << 1.0 << 1.0 << 1.0;
        QTest::newRow("no match on a truncated id")
            << QByteArrayList(2, "JobID|User|Elapsed|AllocCPUS\n123456789_1+|ada|01:00:00|1\n") << 2.0 << 2.0 << 2.0;
        QTest::newRow("two clusters") << QByteArrayList{"JobID|Cluster|Elapsed|AllocCPUS\n7|east|01:00:00|1\n",
                                                        "JobID|Cluster|Elapsed|AllocCPUS\n7|west|01:00:00|1\n"}
                                      << 2.0 << 2.0 << 2.0;
        const QByteArray arrayHeader = "JobID|State|Elapsed|AllocCPUS\n";
        QTest::newRow("pending tasks that later ran")
            << QByteArrayList{arrayHeader + "5_[1-3]|PENDING|00:00:00|1\n",
                              arrayHeader + "5_1|COMPLETED|01:00:00|1\n5_[2-3]|PENDING|00:00:00|1\n",
                              arrayHeader + "5_2|COMPLETED|01:00:00|1\n"}
            << 3.0 << 3.0 << 2.0;
        QTest::newRow("different time zone")
            << QByteArrayList{header + completedRow,
                              header + "7|COMPLETED|1714629600|1714633200|1714644000|03:00:00|2\n"}
            << 1.0 << 1.0 << 6.0;
    }

    void countsDuplicateRecordsOnce()
    {
        QFETCH(QByteArrayList, files);
        std::ranges::sort(files);
        do {
            std::vector<Source> sources;
            std::ranges::transform(files, std::back_inserter(sources), makePastedSource);
            const auto data = loadDataset(sources, makeLoadOptions("UTC"));
            QTEST(computeTotal(data, "jobs"), "expectedJobCount");
            QTEST(computeTotal(data, "runs"), "expectedRunCount");
            QTEST(computeTotal(data, "cpu_hours"), "expectedCpuHours");
        } while (std::next_permutation(files.begin(), files.end()));
    }

    void replacesTruncatedNamesWithFullNames()
    {
        const auto listAccounts = [](const std::shared_ptr<const Dataset>& data) {
            const QueryEngine engine(data);
            return groupBy({engine, {}}, {{"account"}, {"runs"}})["account"].texts;
        };
        QCOMPARE(listAccounts(loadTestData({"slurm/26.05/default.txt", "slurm/26.05/recommended.sacct"})),
                 QStringList({"chemistry", "ml-research-group", "physics"}));
        QCOMPARE(listAccounts(loadDataset(
                     {makePastedSource("JobID|Account|State\n7|oceanography|RUNNING\n"),
                      makePastedSource("JobID           Account      State \n------------ ---------- ---------- \n"
                                       "7            oceanogra+  COMPLETED \n")})),
                 QStringList{"oceanography"});
    }

    void mergesStepsFromAllSources()
    {
        const QByteArray header = "JobID|State|Elapsed|AllocCPUS|NTasks|ReqMem|TotalCPU|MaxRSS\n";
        const QByteArray batchRow = "7.batch|COMPLETED|04:00:00|1|1||00:12:00|1G\n";
        const auto data = loadDataset({makePastedSource(header + "7|COMPLETED|04:00:00|1||10G|01:12:00|\n" + batchRow +
                                                        "7.0|COMPLETED|01:00:00|1|1||01:00:00|8G\n"),
                                       makePastedSource(header + "7|COMPLETED|04:00:00|1||10G|02:12:00|\n" + batchRow +
                                                        "7.1|COMPLETED|02:00:00|1|1||02:00:00|2G\n")});
        QCOMPARE(data->steps.size(), 3U);
        QCOMPARE(computeTotal(data, "cpu_efficiency"), 0.8);
        QCOMPARE(computeTotal(data, "mem_efficiency"), 0.8);
    }

    void matchesFullExportAfterMergingMonths()
    {
        const auto fullData = loadTestData({"slurm/season/jobs.txt.zst"});
        const auto mergedData =
            loadTestData({"slurm/season/month-2026-11.txt.gz", "slurm/season/month-2026-10.txt.gz"});
        QCOMPARE(getValuesByRun(mergedData, "cpu_hours").size(), qsizetype(mergedData->size()));
        QVERIFY(mergedData->sources.front().duplicateCount + mergedData->sources.back().duplicateCount > 0);

        const auto countStepsByRun = [](const std::shared_ptr<const Dataset>& data) {
            QMap<QString, Row> counts;
            for (Row row = 0; row < data->size(); ++row)
                counts[data->formatJobId(row) + ' ' + QString::number(data->runs.submit[row])] =
                    data->stepRange(row).second - data->stepRange(row).first;
            return counts;
        };
        const auto fullStepCounts = countStepsByRun(fullData);
        const auto mergedStepCounts = countStepsByRun(mergedData);
        for (const char* column : {"cpu_hours", "gpu_hours", "mem_gb_hours", "cpu_efficiency", "mem_efficiency"}) {
            const auto expected = getValuesByRun(fullData, column);
            const auto actual = getValuesByRun(mergedData, column);
            for (auto run = actual.begin(); run != actual.end(); ++run) {
                if (QString(column).endsWith("hours") || mergedStepCounts[run.key()] == fullStepCounts[run.key()])
                    QCOMPARE(run.value(), expected.value(run.key(), -1));
            }
        }
    }

    void limitsCoverageToExportedMonth()
    {
        const auto data = loadTestData({"slurm/season/month-2026-10.txt.gz", "slurm/season/slurm.conf"});
        const ViewState view = makeInitialView(*data);
        QCOMPARE(view.range.from, QDate(2026, 10, 1).startOfDay(view.zone).toSecsSinceEpoch());
        QCOMPARE(view.range.to, QDate(2026, 11, 1).startOfDay(view.zone).toSecsSinceEpoch());
        // Expected value: Allocated / Reported in sreport's cluster report for October.
        QCOMPARE(computeTotal(data, "cpu_allocation", view), 847039265.0 / 3604608000);
        QCOMPARE(computeTotal(data, "cpu_allocation"), 847039265.0 / 3604608000);
    }

    void preservesDumpCoverageWithDuplicateExports()
    {
        const auto dump = test::loadTestData({"slurm/26.05/slurmdbd.sql"});
        const auto mergedData =
            test::loadTestData({"slurm/26.05/pipe.txt", "slurm/26.05/slurmdbd.sql", "slurm/26.05/xdmod-utc.log"});
        QVERIFY(mergedData->includesAllUsers());
        QVERIFY(mergedData->computeTotalCoverage().ranges() == dump->computeTotalCoverage().ranges());
        QVERIFY(
            !test::loadTestData({"slurm/26.05/slurmdbd.sql", "slurm/season/month-2026-10.txt.gz"})->includesAllUsers());
    }

    void computesSameTotalsInAnyTimeZone()
    {
        // Expected value: the `root` row of sreport for the entire `season` dataset.
        for (const char* zone : {"UTC", "America/New_York"})
            QCOMPARE(computeTotal(loadTestData({"slurm/season/jobs.txt.zst"}, zone), "gpu_hours"), 45794875.0 / 3600);
    }

    void clampsRunawayJobToTimeLimit()
    {
        const auto data = loadText("JobID|State|Elapsed|Timelimit|AllocCPUS\n7|RUNNING|90-00:00:00|02:00:00|3\n");
        QCOMPARE(computeTotal(data, "cpu_hours"), 6);
        QCOMPARE(data->sources.front().notes.front().locations, QStringList{"job 7"});
    }

    void reportsUnknownHoursWithoutElapsed()
    {
        QVERIFY(!isKnown(computeTotal(loadTestData({"slurm/22.05/default.txt"}), "cpu_hours")));
    }
};

COREHOURS_TEST(MergingTest)

} // namespace corehours::test

#include "merging_test.moc"
