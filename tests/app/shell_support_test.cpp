// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class ShellSupportTest : public QObject {
    Q_OBJECT

    static QStringList getCompletions(const QString& line)
    {
        return runProgram(QStringList("--complete") + line.split(u' ')).standardOutput.split(u'\n', Qt::SkipEmptyParts);
    }

private slots:
    void completesArguments_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("ta") << "table";
        QTest::newRow("help se") << "seff";
        QTest::newRow("jobs.sacct ta") << "";
        QTest::newRow("--de") << "--demo";
        QTest::newRow("table --me") << "--measures";
        QTest::newRow("jobs --me") << "";
        QTest::newRow("table --by account,q") << "account,qos account,quarter";
        QTest::newRow("table --by=acc") << "--by=account";
        QTest::newRow("table --by=user,acc") << "--by=user,account";
        QTest::newRow("table --measures wait_me") << "wait_mean wait_median";
        QTest::newRow("table --format ") << "csv json text";
        QTest::newRow("table --anonymize --tr") << "--tree";
        QTest::newRow("jobs --where part") << "partition=";
        QTest::newRow("jobs --timezone Europe/Am") << "Europe/Amsterdam";
        QTest::newRow("chart --chart node-us") << "node-usage";
        QTest::newRow("chart --chart node-usage --option norm") << "normalize=off normalize=on";
        QTest::newRow("chart -o ") << "";
    }

    void completesArguments()
    {
        QFETCH(QString, expected);
        QCOMPARE(getCompletions(QTest::currentDataTag()).join(u' '), expected);
    }

    void documentsAndCompletesEveryOption()
    {
        const QString manPage = runProgram({"--man-page"}).standardOutput.replace("\\-", "-");
        const QRegularExpression optionLine(R"(\n  (?:-\w, )?(--[\w-]+)( KEY)?)");
        const QStringList commands = getCompletions("");
        QVERIFY(commands.contains("table"));
        for (const QString& command : commands) {
            QVERIFY2(manPage.contains("\n.SS " + command + u'\n'), qPrintable(command));
            for (const QRegularExpressionMatch& option :
                 optionLine.globalMatch(runProgram({command, "-h"}).standardOutput)) {
                const QString line = command + " --chart node-usage " + option.captured(1) + u' ';
                QVERIFY2(manPage.contains(option.captured(1)), qPrintable(line));
                QVERIFY2(option.captured(2).isEmpty() || !getCompletions(line).isEmpty(), qPrintable(line));
            }
        }
    }

    void printsOnlyImportReportWhenRenderingHeadless()
    {
        const QTemporaryDir directory;
        const QString source = "26.05/recommended.sacct";
        const ProgramResult chartResult =
            runProgram({"chart", source, "--chart", "usage-over-time", "-o", directory.filePath("usage.png")});
        QCOMPARE(chartResult.exitCode, 0);
        QCOMPARE(chartResult.standardError, runProgram({"table", source, "--measures", "jobs"}).standardError);
    }
};

COREHOURS_TEST(ShellSupportTest)

} // namespace corehours::test

#include "shell_support_test.moc"
