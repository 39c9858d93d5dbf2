// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/query_context.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTest>

namespace corehours::test {

class ImpossibleValuesTest : public QObject {
    Q_OBJECT

    static bool hasNote(const Dataset& data, const QString& text)
    {
        return formatImportNotes(data).join(u'\n').contains(text);
    }

private slots:
    void repairsAndReportsRun_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<double>("expectedCpuHours");
        QTest::addColumn<double>("expectedGpuHours");
        QTest::addColumn<QString>("expectedNote");
        QTest::newRow("suspended runaway") << readTestData("faults/suspended-runaway.txt") << 4.0 << 1.0
                                           << "only the time from Start to End counts (job 2)";
        QTest::newRow("start at the epoch")
            << readTestData("faults/start-at-epoch.txt") << 8.0 << 0.0 << "End minus Elapsed is used (job 99999)";

        // Job 1 has 2 CPU hours and 1 GPU hour.
        const auto addCase = [](const char* name, const QByteArray& cells) -> QTestData& {
            return QTest::newRow(name) << "JobID|State|Start|End|Elapsed|Suspended|Timelimit|AllocTRES|NodeList\n"
                                          "1|COMPLETED|2026-10-01T00:00:00|2026-10-01T01:00:00|01:00:00|00:00:00|"
                                          "02:00:00|cpu=2,gres/gpu=1|n1\n2|" +
                                              cells + "|cpu=2,gres/gpu=1|n1\n";
        };
        addCase("Elapsed since the epoch",
                "COMPLETED|1970-01-01T00:00:01|2026-10-01T01:00:00|20727-00:59:59|00:00:00|02:00:00")
            << 2.0 << 1.0 << "Elapsed is longer";
        addCase("Elapsed until 2099",
                "COMPLETED|2026-10-01T00:00:00|2099-10-01T00:00:00|26663-00:00:00|00:00:00|02:00:00")
            << 2.0 << 1.0 << "over a year ahead";
        addCase("End in 2099", "COMPLETED|2026-10-01T00:00:00|2099-10-01T00:00:00|03:00:00|00:00:00|04:00:00")
            << 8.0 << 4.0 << "over a year ahead";
        addCase("Elapsed beyond End",
                "COMPLETED|2026-10-01T00:00:00|2026-10-01T03:00:00|400-00:00:00|00:00:00|04:00:00")
            << 8.0 << 4.0 << "Elapsed is longer";
        for (const char* limit : {"UNLIMITED", "Partition_Limit"}) {
            addCase(limit, QByteArray("RUNNING|2025-10-01T00:00:00|Unknown|365-00:00:00|00:00:00|") + limit)
                << 4.0 << 2.0 << "the longest finished run (job 2)";
        }
        addCase("suspended for a year", "SUSPENDED|2025-10-01T00:00:00|Unknown|01:00:00|365-00:00:00|02:00:00")
            << 4.0 << 2.0 << "the suspension is not counted (job 2)";
        addCase("59 days without a limit", "RUNNING|2026-08-03T00:00:00|Unknown|59-00:00:00|00:00:00|UNLIMITED")
            << 2.0 + 2 * 59 * 24 << 1.0 + 59 * 24 << "";
        addCase("within a long limit", "RUNNING|2026-01-01T00:00:00|Unknown|200-00:00:00|00:00:00|365-00:00:00")
            << 2.0 + 2 * 200 * 24 << 1.0 + 200 * 24 << "";
        addCase("real suspension", "COMPLETED|2026-10-01T00:00:00|2026-10-01T05:00:00|01:00:00|04:00:00|02:00:00")
            << 4.0 << 6.0 << "";
    }

    void repairsAndReportsRun()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expectedNote);
        const auto data = loadText(text);
        for (const auto& dataset : {data, SavedWorkspace(data).reopen().data}) {
            QTEST(computeTotal(dataset, "cpu_hours"), "expectedCpuHours");
            QTEST(computeTotal(dataset, "gpu_hours"), "expectedGpuHours");
            QVERIFY2(expectedNote.isEmpty() ? formatImportNotes(*dataset).isEmpty() : hasNote(*dataset, expectedNote),
                     qPrintable(formatImportNotes(*dataset).join(u'\n')));
        }
    }

    void keepsAllocationOfSeason()
    {
        const QStringList season = {"slurm/season/jobs.txt.zst", "slurm/season/slurm.conf"};
        const auto cleanData = loadTestData(season);
        for (const char* year : {"1970", "2099"}) {
            std::vector<Source> sources = {
                makePastedSource(readTestData("faults/date-1970.txt").replace("1970", year))};
            for (const QString& path : season)
                sources.push_back({.path = getTestDataPath(path)});
            const auto data = loadDataset(sources, makeLoadOptions(testDataZone));
            QCOMPARE(computeTotal(data, "cpu_allocation"), computeTotal(cleanData, "cpu_allocation"));
            QCOMPARE(computeTotal(data, "cpu_allocation", makeInitialView(*data)),
                     computeTotal(cleanData, "cpu_allocation"));
            QCOMPARE(computeTotal(data, "cpu_hours"), computeTotal(cleanData, "cpu_hours") + 8);
            QVERIFY(hasNote(*data, "taken as unknown (job 99999)"));
        }
    }

    void keepsCoverageOfJsonAndDump_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("original");
        QTest::addColumn<QByteArray>("replacement");
        // The times of job 1: Submit, Eligible, Start and End.
        const QByteArray times = "1798894690,1798894690,1798894690,1798894703";
        QTest::newRow("dump, 1970") << "slurmdbd.sql" << times << QByteArray("90000,90000,90000,90013");
        QTest::newRow("dump, 2099") << "slurmdbd.sql" << times << times.first(33) + "4090000000";
        QTest::newRow("JSON, 1970") << "jobs.json" << QByteArray("\"submission\": 1798894690")
                                    << QByteArray("\"submission\": 90000");
        QTest::newRow("JSON, 2099") << "jobs.json" << QByteArray("\"end\": 1798894703")
                                    << QByteArray("\"end\": 4090000000");
    }

    void keepsCoverageOfJsonAndDump()
    {
        QFETCH(QString, path);
        QFETCH(QByteArray, original);
        QFETCH(QByteArray, replacement);
        QByteArray text = readTestData("slurm/26.05/" + path);
        const double cleanHours = computeTotal(loadText(text), "cpu_hours");
        const auto data = loadText(text.replace(text.indexOf(original), original.size(), replacement));
        QVERIFY(hasNote(*data, "taken as unknown (job 1)"));
        QVERIFY(data->computeTotalCoverage().bounds().length() <= secondsPerDay);
        QVERIFY(data->extent.length() <= secondsPerDay);
        QVERIFY(std::abs(computeTotal(data, "cpu_hours") - cleanHours) < 0.1);
    }

    void countsFederatedJobOnce()
    {
        const auto data = loadTestData({"faults/federation.txt"});
        QCOMPARE(computeTotal(data, "jobs"), 1);
        QCOMPARE(computeTotal(data, "started_runs"), 1);
        QCOMPARE(computeTotal(data, "cpu_hours"), 4);
        QCOMPARE(computeTotal(loadText("JobID|State|Start\n67108870|REVOKED|2026-12-01T01:00:00\n"), "started_runs"),
                 0);
        QCOMPARE(computeTotal(loadText("JobID|Cluster|User|State|Submit\n67108871|a|ana|PENDING|2026-12-01T00:00:00\n"
                                       "67108871|b|ana|PENDING|2026-12-01T00:00:01\n"
                                       "7|a|ana|PENDING|2026-12-01T00:00:00\n7|b|ben|PENDING|2026-12-01T00:00:00\n"),
                              "jobs"),
                 3);
    }
};

COREHOURS_TEST(ImpossibleValuesTest)

} // namespace corehours::test

#include "impossible_values_test.moc"
