// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/analysis/findings/synthetic_runs.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class FindingsCommandTest : public QObject {
    Q_OBJECT

    /// Runs `corehours findings` on three days of serial runs, one per hour.
    static ProgramResult runFindingsCommand(const QStringList& options)
    {
        return runProgram(QStringList{"findings", "-", "--timezone", "UTC"} + options,
                          {formatSyntheticRuns(generateRuns(72, [](SyntheticRun& run, int) { run.busyCpus = 1; }))});
    }

private slots:
    void printsOneRowPerFinding()
    {
        const ProgramResult result = runFindingsCommand({});
        QVERIFY2(result.standardOutput.startsWith("rule,user,hours,sentence\nserial,ada,1008,"),
                 qPrintable(result.standardOutput));
        QCOMPARE(result.parseRows().size(), 1);
        QVERIFY(result.standardError.contains("GPUs held but idle (needs"));
        QVERIFY(runFindingsCommand({"--where", "user!=ada"}).standardError.contains("No findings"));
    }

    void printsRecommendedRequests()
    {
        QCOMPARE(runFindingsCommand({"--right-size"}).parseRows().value(0)["sbatch"],
                 "--ntasks=1 --cpus-per-task=1 --mem=16G --time=05:00:00");
    }

    void printsChangesOnlyBetweenCoveredPeriods()
    {
        // The first day's first hour has one run, and every later hour two.
        const QStringList changeArguments{"--changed", "cpu_hours", "--to", "2026-03-03", "--from"};
        QCOMPARE(runFindingsCommand(changeArguments + QStringList{"2026-03-02"}).parseRows().value(0)["change"], "8");
        QCOMPARE(runFindingsCommand(changeArguments + QStringList{"2026-03-01"}).exitCode, 1);
        QCOMPARE(runFindingsCommand({"--changed", "cpu_efficiency"}).exitCode, 2);
    }
};

COREHOURS_TEST(FindingsCommandTest)

} // namespace corehours::test

#include "findings_command_test.moc"
