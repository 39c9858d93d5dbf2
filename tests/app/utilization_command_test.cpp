// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

/// Compares `corehours utilization` and `cpu_charged_hours` with the recorded output of Slurm's sreport.
class UtilizationCommandTest : public QObject {
    Q_OBJECT

    static QList<CsvRow> readSreportRows(const QString& path)
    {
        return parseCsv(QString(readTestData("slurm/" + path)).section('\n', 4).replace('|', ','));
    }

    static QString formatSeconds(const QString& hours, double unitsPerHour = 3600)
    {
        return QString::number(qRound64(hours.toDouble() * unitsPerHour));
    }

    static QStringList listTextSources(const QString& cluster)
    {
        QStringList paths = {cluster + "/jobs.txt.zst", cluster + "/events.txt", cluster + "/assoc.txt"};
        if (cluster != "season")
            paths << cluster + "/reservations.txt";
        return paths;
    }

    static void addSreportRows()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("referencePattern");
        const QStringList harborRanges = {"2026-11-02T00_2026-11-03T00", "2026-11-03T00_2026-11-04T00",
                                          "2026-11-04T00_2026-11-05T00", "2026-11-05T00_2026-11-06T00",
                                          "2026-11-02T00_2026-11-06T00"};
        const QStringList seasonRanges = {"2026-09-01_2027-01-01", "2026-10-01_2026-11-01", "2026-10-25_2026-10-26",
                                          "2026-11-01_2026-12-01"};
        for (const QString cluster : {"harbor-22.05", "harbor-26.11", "season"}) {
            for (const QString& range : cluster == "season" ? seasonRanges : harborRanges) {
                const QStringList options = {"--from", range.left(10), "--to", range.section('_', 1).left(10)};
                const QString pattern = cluster + "/sreport-%1_" + range + ".txt";
                QTest::newRow(qPrintable(cluster + " text " + range)) << listTextSources(cluster) + options << pattern;
                QTest::newRow(qPrintable(cluster + " dump " + range))
                    << QStringList{cluster + "/slurmdbd.sql.zst"} + options << pattern;
            }
        }
    }

private slots:
    void matchesClusterUtilizationToTheSecond_data() { addSreportRows(); }
    void matchesClusterUtilizationToTheSecond()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, referencePattern);
        QMap<QString, CsvRow> rowsByTres;
        for (const CsvRow& row : runProgram(QStringList{"utilization"} + arguments).parseRows())
            rowsByTres[row["tres"]] = row;
        const QList<CsvRow> expectedRows = readSreportRows(referencePattern.arg("cluster"));
        QVERIFY(expectedRows.size() >= 2);
        for (const CsvRow& expected : expectedRows) {
            const QString tres = expected["TRES Name"];
            for (const QString column : {"Allocated", "Down", "PLND Down", "Idle", "Planned", "Reported"}) {
                const QString key = column == "PLND Down" ? "planned_down" : column.toLower();
                const QString label = tres + ' ' + key + ' ';
                QCOMPARE(label + formatSeconds(rowsByTres[tres][key], tres == "mem" ? 3600 * 1024 : 3600),
                         label + expected[column]);
            }
        }
    }

    void matchesUsedCpuSecondsInAccountTree_data() { addSreportRows(); }
    void matchesUsedCpuSecondsInAccountTree()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, referencePattern);
        QStringList expected, actual;
        for (const CsvRow& row : readSreportRows(referencePattern.arg("users"))) {
            if (row["TRES Name"] == "cpu" && row["Used"] != "0")
                expected << row["Account"] + '|' + row["Login"] + '|' + row["Used"];
        }
        for (const CsvRow& row :
             runProgram(QStringList{"table", "--tree", "--measures", "cpu_charged_hours"} + arguments).parseRows()) {
            if (row["cpu_charged_hours"] != "0")
                actual << row["account"] + '|' + row["user"] + '|' + formatSeconds(row["cpu_charged_hours"]);
        }
        expected.sort();
        actual.sort();
        QVERIFY(expected.size() > 10);
        QCOMPARE(actual, expected);
    }

    void printsRowsForEachPeriod()
    {
        const QList<CsvRow> rows = runProgram({"utilization", "harbor-26.11/slurmdbd.sql.zst", "--by", "day", "--from",
                                               "2026-11-03", "--to", "2026-11-05"})
                                       .parseRows();
        QCOMPARE(rows.size(), 2 * 4);
        QCOMPARE(rows[4]["day"] + ' ' + rows[4]["tres"], "2026-11-04 cpu");
        QCOMPARE(formatSeconds(rows[4]["planned"]),
                 readSreportRows("harbor-26.11/sreport-cluster_2026-11-04T00_2026-11-05T00.txt").front()["Planned"]);
    }

    void omitsTimeBeyondAnExport()
    {
        const ProgramResult result = runProgram({"utilization", "season/month-2026-10.txt.gz", "season/events.txt",
                                                 "--from", "2026-10-01", "--to", "2026-12-01"});
        QVERIFY(result.standardError.contains("Incomplete"));
        QCOMPARE(formatSeconds(result.parseRows().front()["reported"]),
                 readSreportRows("season/sreport-cluster_2026-10-01_2026-11-01.txt").front()["Reported"]);
    }

    void leavesDowntimeUnknownWithoutEvents()
    {
        const ProgramResult result = runProgram(
            {"utilization", "season/jobs.txt.zst", "season/slurm.conf", "--from", "2026-10-01", "--to", "2026-11-01"});
        const CsvRow cpu = result.parseRows().front();
        QCOMPARE(cpu["down"] + cpu["planned_down"], "");
        QCOMPARE(formatSeconds(cpu["idle"]),
                 readSreportRows("season/sreport-cluster_2026-10-01_2026-11-01.txt").front()["Idle"]);
        QVERIFY(result.standardError.contains("Without node events"));
    }

    void rejectsInvalidRequests()
    {
        const ProgramResult filtered =
            runProgram({"utilization", "harbor-26.11/slurmdbd.sql.zst", "--where", "user=ada"});
        QCOMPARE(filtered.exitCode, 2);
        QVERIFY(filtered.standardError.contains("cannot be filtered by \"user\""));
        QCOMPARE(runProgram({"utilization", "harbor-26.11/slurmdbd.sql.zst", "--by", "user"}).exitCode, 2);
        QVERIFY(runProgram({"utilization", "harbor-26.11/jobs.txt.zst"}).standardError.contains("capacity is unknown"));
    }

    void chargesOnlyTheAccountsOfALimitedExport()
    {
        const QTemporaryDir directory;
        const std::pair<QString, QByteArray> files[] = {
            {"about.txt", "corehours-export=1\nzone=Europe/Amsterdam\naccounts=plasma\n"},
            {"accounts.txt", readTestData("slurm/harbor-26.11/assoc.txt")},
            {"reservations.txt", readTestData("slurm/harbor-26.11/reservations.txt")},
            {"jobs.sacct", "JobID|User|Account|State|Start|End|AllocCPUS|ReservationId\n"
                           "1|dev|plasma|COMPLETED|2026-11-02T01:00:00|2026-11-05T01:00:00|1|0\n"}};
        for (const auto& [name, content] : files) {
            QFile file(directory.filePath(name));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(content) > 0);
        }
        const QList<CsvRow> rows =
            runProgram({"table", directory.path(), "--by", "account", "--measures", "cpu_charged_hours"}).parseRows();
        QCOMPARE(rows.size(), 1);
        // The job, and half of the second row of `course`.
        QCOMPARE(formatSeconds(rows.front()["cpu_charged_hours"]), QString::number(72 * 3600 + 990'656 / 2));
    }

    void keepsChargesInWorkspaceAndSubset()
    {
        const QTemporaryDir directory;
        const QString dump = "harbor-26.11/slurmdbd.sql.zst";
        // The reservation `course` is open to both accounts, and only ecology ran jobs in it.
        for (const QString account : {"ecology", "plasma", "turbines"}) {
            const QStringList query = {"--measures", "cpu_charged_hours", "--by",
                                       "day,user",   "--where",           "account=" + account};
            const QString path = directory.filePath(account + ".corehours");
            QCOMPARE(runProgram({"save", dump, "--where", "account=" + account, "-o", path}).exitCode, 0);
            QCOMPARE(runProgram(QStringList{"table", path} + query).standardOutput,
                     runProgram(QStringList{"table", dump} + query).standardOutput);
        }
        const QString path = directory.filePath("anonymized.corehours");
        QCOMPARE(runProgram({"save", dump, "--anonymize", "-o", path}).exitCode, 0);
        QCOMPARE(runProgram({"utilization", path}).standardOutput, runProgram({"utilization", dump}).standardOutput);
    }
};

COREHOURS_TEST(UtilizationCommandTest)

} // namespace corehours::test

#include "utilization_command_test.moc"
