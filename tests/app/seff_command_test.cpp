// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTest>

namespace corehours::test {

/// Compares `corehours seff` with the recorded output of Slurm's seff.
class SeffCommandTest : public QObject {
    Q_OBJECT

    /// Returns the reports in `text` by job id, each as lines, without warnings.
    static QMap<QString, QList<QStringList>> parseReports(const QString& text)
    {
        QMap<QString, QList<QStringList>> reports;
        for (const QString& block : text.split("\n\n")) {
            QStringList lines = block.split('\n', Qt::SkipEmptyParts);
            lines.removeIf([](const QString& line) { return line.startsWith("WARNING"); });
            if (lines.value(0).startsWith("Job ID: "))
                reports[lines.front().mid(8)].append(lines);
        }
        return reports;
    }

    /// Removes the per-core or per-node suffix: sacct's text does not say which of the two was requested.
    static QString stripMemoryBasis(QString line)
    {
        return line.remove(QRegularExpression(R"( \([^()]*/(core|node)\)$)"));
    }

    static bool hasZeroValue(const QString& line)
    {
        return line.contains(QRegularExpression(R"(: (00:00:00|0\.00 MB|0\.00% of .*)$)"));
    }

    static double parseSeconds(const QString& line)
    {
        const auto match = QRegularExpression(R"((?:(\d+)-)?(\d\d):(\d\d):(\d\d))").match(line);
        return ((match.captured(1).toInt() * 24.0 + match.captured(2).toInt()) * 60 + match.captured(3).toInt()) * 60 +
               match.captured(4).toInt();
    }

    static double parsePercent(const QString& line) { return line.section(": ", 1).section('%', 0, 0).toDouble(); }

    static bool matchesSeffLine(const QString& actual, const QString& expected, bool hasOneSecondTolerance)
    {
        if (stripMemoryBasis(actual) == stripMemoryBasis(expected))
            return true;
        if (actual.section(':', 0, 0) != expected.section(':', 0, 0))
            return false;
        if (actual.contains(": unknown"))
            return hasZeroValue(expected);
        if (hasOneSecondTolerance && actual.startsWith("CPU Utilized"))
            return parseSeconds(expected) - parseSeconds(actual) == 1;
        if (hasOneSecondTolerance && actual.startsWith("CPU Efficiency"))
            return parseSeconds(actual) == parseSeconds(expected) &&
                   qAbs(parsePercent(expected) - parsePercent(actual)) <= 100 / parseSeconds(expected) + 0.0101;
        // The database does not store group names.
        if (actual.startsWith("User/Group") && actual.endsWith('/'))
            return expected.startsWith(actual);
        // seff reports one core for a job that never started.
        return actual == "Cores: 0" && expected == "Cores: 1";
    }

    static QString runSeffCommand(const QByteArray& text, const QString& job)
    {
        return runProgram({"seff", "-", "--job", job}, {text}).standardOutput;
    }

private slots:
    void matchesSeff_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("referenceFile");
        QTest::addColumn<bool>("hasOneSecondTolerance");
        QTest::addColumn<int>("jobCount");
        QTest::newRow("text") << "26.05/recommended.sacct"
                              << "26.05/seff.txt" << false << 44;
        QTest::newRow("database") << "26.05/slurmdbd.sql"
                                  << "26.05/seff.txt" << false << 44;
        QTest::newRow("season") << "season/jobs.txt.zst"
                                << "season/seff.txt" << true << 300;
    }

    void matchesSeff()
    {
        QFETCH(QString, source);
        QFETCH(QString, referenceFile);
        QFETCH(bool, hasOneSecondTolerance);
        QFETCH(int, jobCount);
        const auto actualReports = parseReports(runProgram({"seff", source}).standardOutput);
        const auto expectedReports = parseReports(readTestData("slurm/" + referenceFile));
        QCOMPARE(expectedReports.size(), jobCount);
        for (const QString& job : expectedReports.keys()) {
            const QStringList expected = expectedReports[job].front();
            if (expected.contains("State: RUNNING"))
                continue;
            const auto matchesExpected = [&](const QStringList& lines) {
                return std::equal(lines.begin(), lines.end(), expected.begin(), expected.end(),
                                  [&](const QString& actualLine, const QString& expectedLine) {
                                      return matchesSeffLine(actualLine, expectedLine, hasOneSecondTolerance);
                                  });
            };
            const QList<QStringList> runs = actualReports.value(job);
            QVERIFY2(std::any_of(runs.begin(), runs.end(), matchesExpected),
                     qPrintable((expected + runs.value(0)).join('\n')));
        }
    }

    void printsMemoryBasisWhenKnown()
    {
        const QString text = runProgram({"seff", "26.05/slurmdbd.sql", "--job", "3,4"}).standardOutput;
        QVERIFY(text.contains("Memory Efficiency: 40.81% of 900.00 MB (150.00 MB/core)\n"));
        QVERIFY(text.contains("Memory Efficiency: 19.77% of 2.00 GB (1.00 GB/node)\n"));
    }

    void printsEachRunOfRequeuedOrResizedJob()
    {
        const auto reports =
            parseReports(runProgram({"seff", "26.05/recommended.sacct", "--job", "30,44"}).standardOutput);
        QCOMPARE(reports.keys(), QStringList({"30", "44"}));
        QCOMPARE(reports["30"].size(), 2);
        QVERIFY(reports["30"][0].contains("State: REQUEUED (exit code 0)"));
        QVERIFY(reports["30"][1].contains("State: COMPLETED (exit code 0)"));
        QCOMPARE(reports["44"].size(), 2);
    }

    void neverPrintsUnknownAsZero()
    {
        const QString runningJobReport = runProgram({"seff", "26.05/recommended.sacct", "--job", "45"}).standardOutput;
        QVERIFY(runningJobReport.contains("CPU Utilized: unknown\n") &&
                runningJobReport.contains("Memory Utilized: unknown\n"));
        QVERIFY(runningJobReport.contains("WARNING: The job has not ended"));
        const QString minimalReport = runProgram({"seff", "22.05/default.txt"}).standardOutput;
        QVERIFY(minimalReport.contains("Job Wall-clock time: unknown\n"));
        QVERIFY(!minimalReport.contains("0.00") && !minimalReport.contains("00:00:00") &&
                !minimalReport.contains("nan"));
    }

    void matchesReferenceExample()
    {
        const QString text =
            runSeffCommand("JobID|State|Elapsed|TotalCPU|CPUTime|ReqTRES|MaxRSS\n"
                           "9|COMPLETED|00:22:43|05:57:50|07:34:20|billing=240,cpu=20,mem=5.86G,node=1|\n"
                           "9.ba+|COMPLETED|00:22:43|05:57:50|07:34:20||5.29G\n"
                           "9.ex+|COMPLETED|00:22:43|00:00:00|07:34:20||0\n",
                           "9");
        QVERIFY2(text.contains("CPU Efficiency: 78.76% of 07:34:20 core-walltime\n"), qPrintable(text));
        QVERIFY2(text.contains("Memory Efficiency: 90.27% of 5.86 GB"), qPrintable(text));
    }

    void warnsAboutImplausibleEfficiency()
    {
        const QByteArray jobs = "JobID|State|AllocCPUS|Elapsed|TotalCPU\n"
                                "112|COMPLETED|2|00:30:00|1-16:00:00\n113|COMPLETED|2|00:30:00|00:30:00\n";
        QVERIFY(runSeffCommand(jobs, "112").contains("CPU Efficiency: 4000.00%"));
        QVERIFY(runSeffCommand(jobs, "112").contains("WARNING: This CPU efficiency is implausible"));
        QVERIFY(!runSeffCommand(jobs, "113").contains("WARNING"));
    }

    void warnsWhenOnlyOneNodeWasMeasured()
    {
        const QString text =
            runSeffCommand("JobID|State|AllocCPUS|NNodes|Elapsed|TotalCPU\n114|COMPLETED|40|4|01:00:00|10:00:00\n"
                           "114.batch|COMPLETED|10|1|01:00:00|10:00:00\n",
                           "114");
        QVERIFY(text.contains("CPU Efficiency: 25.00%"));
        QVERIFY(text.contains("Only 1 of its 4 nodes was measured"));
    }

    void reportsMissingJobAfterFoundJobs()
    {
        const ProgramResult result = runProgram({"seff", "26.05/pipe.txt", "--job", "999,7_[1,2]"});
        QCOMPARE(result.exitCode, 1);
        QCOMPARE(result.standardOutput.count("Array Job ID: 7_"), 2);
        QVERIFY(result.standardError.contains("no job 999"));
    }
};

COREHOURS_TEST(SeffCommandTest)

} // namespace corehours::test

#include "seff_command_test.moc"
