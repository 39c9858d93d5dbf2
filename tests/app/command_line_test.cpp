// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class CommandLineTest : public QObject {
    Q_OBJECT

    static inline const QByteArray threeJobs =
        "JobID|JobName|User|State|Start|End|AllocCPUS|NodeList|Timelimit\n"
        "1|=SUM(A1)|ada|COMPLETED|2024-05-02T08:00:00|2024-05-02T10:00:00|4|n[1-2]|UNLIMITED\n"
        "2|a, \"b\" 名|ben|FAILED|2024-05-02T23:00:00|2024-05-03T01:00:00|1|n3|04:00:00\n"
        "3|c|ben|COMPLETED|2024-12-02T08:00:00|2024-12-02T08:20:00|1|n1|\n";

    /// Runs the program on `threeJobs`. `commandLine` is split at spaces.
    static ProgramResult runOnThreeJobs(const QString& commandLine)
    {
        return runProgram(commandLine.split(' ') << "-", {threeJobs});
    }

    static QByteArray readFileOrEmpty(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QString writeFile(const QString& name, const QByteArray& content) const
    {
        QFile file(m_directory.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(content) >= 0 ? file.fileName() : QString();
    }

    QTemporaryDir m_directory;

private slots:
    void printsExactCsv()
    {
        const ProgramResult result =
            runOnThreeJobs("jobs --columns job_id,job_name,start,cpu_hours,timelimit,cpu_efficiency");
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(result.standardOutput, "job_id,job_name,start,cpu_hours,timelimit,cpu_efficiency\n"
                                        "1,=SUM(A1),2024-05-02T08:00:00+02:00,8,UNLIMITED,\n"
                                        "2,\"a, \"\"b\"\" 名\",2024-05-02T23:00:00+02:00,2,14400,\n"
                                        "3,c,2024-12-02T08:00:00+01:00,0.3333333333333333,,\n");
        QVERIFY(result.standardError.contains("3 runs"));
        QVERIFY(result.standardError.contains("cpu_efficiency is unknown: it needs TotalCPU"));
    }

    void printsJson()
    {
        const QJsonArray rows =
            QJsonDocument::fromJson(
                runOnThreeJobs("jobs --columns job_name,cpu_hours,wait --format json").standardOutput.toUtf8())
                .array();
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[1].toObject(),
                 QJsonObject({{"job_name", "a, \"b\" 名"}, {"cpu_hours", 2}, {"wait", QJsonValue::Null}}));
        QVERIFY(
            QJsonDocument::fromJson(runOnThreeJobs("jobs --where user=nobody --format json").standardOutput.toUtf8())
                .isArray());
    }

    void printsAlignedText()
    {
        QCOMPARE(runOnThreeJobs("table --by user --measures runs --format text").standardOutput,
                 "User  Runs\nada      1\nben      2\n");
    }

    void appliesRangeAndFilters_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<double>("cpuHours");
        QTest::newRow("from a day") << "--from 2024-05-03" << 1 + 1.0 / 3;
        QTest::newRow("to a time") << "--to 2024-05-02T09:30" << 6.0;
        QTest::newRow("with an offset") << "--to 2024-05-02T07:00Z" << 4.0;
        QTest::newRow("in another zone") << "--timezone Asia/Tokyo --to 2024-05-02T00:00Z" << 4.0;
        QTest::newRow("values") << "--where user=ada,nobody" << 8.0;
        QTest::newRow("two conditions") << "--where user=ben --where state!=failed" << 1.0 / 3;
        QTest::newRow("a host list") << "--where node=n[2-3]" << 6.0;
        QTest::newRow("equal to a number") << "--where alloc_cpus=4" << 8.0;
        QTest::newRow("below a number") << "--where elapsed<7200" << 1.0 / 3;
        QTest::newRow("above a number") << "--where alloc_cpus>1" << 8.0;
    }

    void appliesRangeAndFilters()
    {
        QFETCH(QString, options);
        QTEST(runOnThreeJobs("table --measures cpu_hours " + options).parseRows().value(0)["cpu_hours"].toDouble(),
              "cpuHours");
    }

    void warnsAboutIncompleteCoverage()
    {
        const QString commandLine = "table --measures cpu_hours,runs ";
        QVERIFY(!runOnThreeJobs(commandLine).standardError.contains("Incomplete"));
        QVERIFY(
            !runOnThreeJobs(commandLine + "--from 2024-06-01 --to 2024-07-01").standardError.contains("Incomplete"));
        QCOMPARE(runOnThreeJobs(commandLine + "--from 2024-06-01 --to 2024-07-01").standardOutput,
                 "cpu_hours,runs\n0,0\n");
        QVERIFY(runOnThreeJobs(commandLine + "--from 2024-04-29 --to 2024-05-03")
                    .standardError.contains("covers 25% of this range"));
        const ProgramResult uncoveredResult = runOnThreeJobs(commandLine + "--from 2023-01-01 --to 2023-02-01");
        QCOMPARE(uncoveredResult.standardOutput, "cpu_hours,runs\n,\n");
        QVERIFY(uncoveredResult.standardError.contains("covers none of this range"));
        const QList<CsvRow> tree = runProgram({"table", "26.05/pipe.txt", "26.05/assoc.txt", "--tree", "--measures",
                                               "cpu_hours", "--from", "2023-01-01", "--to", "2023-02-01"})
                                       .parseRows();
        QVERIFY(!tree.isEmpty());
        QVERIFY(std::ranges::all_of(tree, [](const CsvRow& row) { return row["cpu_hours"].isEmpty(); }));
    }

    void warnsAboutUnmatchedFilterValues()
    {
        const QString errorOutput =
            runOnThreeJobs("table --measures runs --where user=Ada,ben,cy --where state!=failed --where node=n[1-3]")
                .standardError;
        QVERIFY(errorOutput.contains("No run has the user \"Ada\". There is \"ada\".\nNo run has the user \"cy\".\n"));
        QCOMPARE(errorOutput.count("No run has"), 2);
    }

    void warnsThatDowntimeRequiresEvents()
    {
        const ProgramResult result =
            runProgram({"table", "-", writeFile("slurm.conf", "ClusterName=lab\nNodeName=n[1-3] CPUs=4\n"),
                        "--measures", "cpu_down_share"},
                       {threeJobs});
        QVERIFY2(result.standardError.contains("cpu_down_share is unknown: it needs node events."),
                 qPrintable(result.standardError));
    }

    void acceptsFieldsAndClusterOptions()
    {
        const ProgramResult result = runProgram({"table", "-", "--fields", "jobid,alloccpus,elapsed", "--cluster",
                                                 "north", "--by", "cluster", "--measures", "cpu_hours"},
                                                {"1|2|01:00:00\n2|4|00:30:00\n"});
        QCOMPARE(result.standardOutput, "cluster,cpu_hours\nnorth,4\n");
    }

    void rejectsInvalidArguments_data()
    {
        QTest::addColumn<QString>("commandLine");
        QTest::addColumn<QString>("expectedError");
        const std::pair<const char*, const char*> testCases[] = {
            {"tabel x.txt", "tabel"},
            {"table x.txt", "--measures"},
            {"table --measures jobs", "SOURCE"},
            {"table x.txt --measures cpu_hourz", "cpu_hourz"},
            {"table x.txt --measures user", "not a measure"},
            {"table x.txt --measures jobs --by elapsed", "not a dimension"},
            {"table x.txt --measures jobs,jobs", "twice"},
            {"jobs x.txt --columns wait_p95", "wait_p95"},
            {"jobs x.txt --colour red", "colour"},
            {"jobs x.txt --format xml", "xml"},
            {"jobs x.txt -o jobs.ods", ".xlsx"},
            {"jobs x.txt --from 2024-02-30", "2024-02-30"},
            {"jobs x.txt --from 2024-05-02 --to 2024-05-02", "later"},
            {"jobs x.txt --from 2026-10-25T02:30", "clocks change"},
            {"jobs x.txt --from 2026-03-29T02:30", "clocks change"},
            {"jobs x.txt --timezone Mars/Olympus", "Mars/Olympus"},
            {"jobs x.txt --where ada", "KEY=VALUE"},
            {"jobs x.txt --where colour=red", "colour"},
            {"jobs x.txt --where elapsed>long", "such as 24h"},
            {"jobs x.txt --tls maybe", "maybe"},
            {"jobs x.txt --tls off --tls-ca ca.pem", "--tls-ca"},
            {"seff x.txt --job twelve", "twelve"},
        };
        for (const auto& [commandLine, expectedError] : testCases)
            QTest::newRow(commandLine) << commandLine << expectedError;
    }

    // x.txt does not exist, so each error must be detected before a source is read.
    void rejectsInvalidArguments()
    {
        QFETCH(QString, commandLine);
        QFETCH(QString, expectedError);
        const ProgramResult result = runProgram(commandLine.split(' '));
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(result.standardError.contains(expectedError), qPrintable(result.standardError));
        QCOMPARE(result.standardOutput, "");
    }

    void rejectsPasswordInUrlWithoutPrintingIt()
    {
        const ProgramResult result =
            runProgram({"jobs", "mysql://ada:hunter2@localhost/db?socket=" + m_directory.filePath("none")});
        QCOMPARE(result.exitCode, 2);
        QVERIFY(result.standardError.contains("MYSQL_PWD") && !result.standardError.contains("hunter2"));
    }

    void reportsPathOfInvalidFile()
    {
        for (const QString& path :
             {writeFile("empty.txt", ""),
              writeFile("binary.dat", QByteArray("\x7f"
                                                 "ELF\0\0\1\2",
                                                 8)),
              writeFile("letter.txt", "Dear all,\nthe cluster is down.\n"), m_directory.filePath("missing.txt")}) {
            const ProgramResult result = runProgram({"table", path, "--measures", "jobs"});
            QCOMPARE(result.exitCode, 1);
            QVERIFY2(result.standardError.contains(path.section('/', -1)), qPrintable(result.standardError));
            QCOMPARE(result.standardOutput, "");
        }
    }

    void reportsSkippedRow()
    {
        const ProgramResult result = runProgram({"table", "-", "--measures", "runs"}, {threeJobs + "half a|row\n"});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(result.standardOutput, "runs\n3\n");
        QVERIFY2(result.standardError.contains("1 row skipped") && result.standardError.contains("line 5"),
                 qPrintable(result.standardError));
    }

    void reportsWriteError()
    {
        if (!QFile::exists("/dev/full"))
            QSKIP("This system has no device that is always full");
        for (const char* command : {"jobs", "seff"}) {
            const ProgramResult result = runProgram({command, "-"}, {threeJobs, "/dev/full"});
            QCOMPARE(result.exitCode, 1);
            QVERIFY(result.standardError.contains("standard output could not be written"));
        }
    }

    void writesCsvAndXlsxFiles()
    {
        const QString csv = m_directory.filePath("out.csv");
        QCOMPARE(
            runProgram({"jobs", "-", "--columns", "job_name", "--where", "user=ada", "-o", csv}, {threeJobs}).exitCode,
            0);
        QCOMPARE(readFileOrEmpty(csv), "\xEF\xBB\xBFjob_name\n'=SUM(A1)\n");
        const QString xlsx = m_directory.filePath("out.xlsx");
        QCOMPARE(runProgram({"table", "-", "--measures", "jobs", "-o", xlsx}, {threeJobs}).exitCode, 0);
        QVERIFY(readFileOrEmpty(xlsx).startsWith("PK"));
        QCOMPARE(runProgram({"jobs", "-", "-o", m_directory.filePath("no/such.csv")}, {threeJobs}).exitCode, 1);
    }

    void rejectsOverwritingSource()
    {
        const QString path = writeFile("jobs.csv", threeJobs);
        QCOMPARE(runProgram({"jobs", path, "-o", path}).exitCode, 2);
        QCOMPARE(readFileOrEmpty(path), threeJobs);
    }

    void printsVersionAndHelp()
    {
        QVERIFY(runProgram({"--version"}).standardOutput.startsWith("corehours "));
        const ProgramResult generalHelp = runProgram({"--help"});
        QCOMPARE(generalHelp.exitCode, 0);
        for (const auto& [command, expectedText] :
             {std::pair("table", "wait_median"), {"jobs", "max_rss_ratio"}, {"seff", "--job"}}) {
            QVERIFY(generalHelp.standardOutput.contains(QString("\n  %1 ").arg(command)));
            const ProgramResult help = runProgram({command, "--help"});
            QCOMPARE(help.exitCode, 0);
            QVERIFY(help.standardOutput.contains(expectedText) && help.standardOutput.contains("--timezone"));
        }
    }

    void suggestsCommandsWithoutDisplay()
    {
#ifndef Q_OS_LINUX
        QSKIP("Other systems always have a display");
#endif
        const ProgramResult result = runProgram({"--demo"});
        QCOMPARE(result.exitCode, 1);
        QVERIFY2(result.standardError.contains("no display") && result.standardError.contains("table"),
                 qPrintable(result.standardError));
    }

    void labelsHoursFromCpuTime()
    {
        const ProgramResult result = runProgram({"table", "../faults/cputime-only.txt", "--measures", "cpu_hours"});
        QCOMPARE(result.standardOutput, "cpu_hours\n3\n");
        QVERIFY(result.standardError.contains("come from CPUTime") && !result.standardError.contains("is unknown"));
    }
};

COREHOURS_TEST(CommandLineTest)

} // namespace corehours::test

#include "command_line_test.moc"
