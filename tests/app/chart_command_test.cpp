// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>
#include <QTextStream>
#include <QtEndian>

namespace corehours::test {

class ChartCommandTest : public QObject {
    Q_OBJECT

    ProgramResult runChartCommand(const QString& arguments, const QString& file)
    {
        const QByteArray jobs = "JobID|User|Partition|State|Start|End|Elapsed|AllocCPUS\n"
                                "1|ada|short|COMPLETED|2026-03-30T00:00:00|2026-03-30T02:00:00|02:00:00|4\n"
                                "2|ben|long|COMPLETED|2026-03-31T22:00:00|2026-04-01T01:00:00|03:00:00|2\n";
        const QStringList baseArguments{"chart", "-",          "--from", "2026-03-01",
                                        "--to",  "2026-05-01", "-o",     m_directory.filePath(file)};
        return runProgram(baseArguments + arguments.split(u' '), {jobs});
    }

    QByteArray readOutputFile(const QString& file)
    {
        QFile outputFile(m_directory.filePath(file));
        return outputFile.open(QIODevice::ReadOnly) ? outputFile.readAll() : QByteArray();
    }

    QTemporaryDir m_directory;

private slots:
    void listsChartsAndOptions()
    {
        const ProgramResult result = runProgram({"chart", "--list"});
        QCOMPARE(result.exitCode, 0);
        QVERIFY(result.standardOutput.contains(QRegularExpression("\nnode-usage .*normalize=off\\|on\n")));
    }

    void writesPngOfRequestedSize()
    {
        QCOMPARE(runChartCommand("--chart usage-by-user --size 500x300 --scale 2", "users.png").exitCode, 0);
        const QByteArray png = readOutputFile("users.png");
        QVERIFY(png.startsWith("\x89PNG"));
        QCOMPARE(qFromBigEndian<quint32>(png.data() + 16), 1000U);
        QCOMPARE(qFromBigEndian<quint32>(png.data() + 20), 600U);
    }

    void omitsFilteredOutUsers()
    {
        QCOMPARE(runChartCommand("--chart usage-by-user --where user=ben", "ben.svg").exitCode, 0);
        QVERIFY(readOutputFile("ben.svg").contains("ben has 6 CPU hours."));
        QVERIFY(!readOutputFile("ben.svg").contains(">ada<"));
    }

    void writesCsvByPeriodAndColorBy()
    {
        QCOMPARE(runChartCommand("--chart usage-over-time --period month --color-by partition", "usage.csv").exitCode,
                 0);
        const QList<CsvRow> expected{{{"month", "2026-03"}, {"short", "8"}, {"long", "4"}},
                                     {{"month", "2026-04"}, {"short", "0"}, {"long", "2"}}};
        QCOMPARE(parseCsv(QTextStream(readOutputFile("usage.csv")).readAll()), expected);
    }

    void reportsMissingInputField()
    {
        const ProgramResult result = runChartCommand("--chart cpu-efficiency-histogram", "efficiency.svg");
        QCOMPARE(result.exitCode, 1);
        QVERIFY(result.standardError.contains("TotalCPU"));
        QVERIFY(!QFile::exists(m_directory.filePath("efficiency.svg")));
    }

    void rejectsInvalidArguments_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("expectedError");
        QTest::newRow("chart") << "--chart pie"
                               << "no.png" << 2 << "pie";
        QTest::newRow("format") << "--chart cost"
                                << "no.gif" << 2 << ".svg";
        QTest::newRow("data format") << "--chart cost" << "no.ods" << 2 << ".csv or .xlsx";
        QTest::newRow("scale") << "--chart cost --scale abc" << "no.png" << 2 << "--scale value 'abc'";
        QTest::newRow("size overflow") << "--chart cost --size 99999999999x300" << "no.png" << 2 << "99999999999x300";
        QTest::newRow("option") << "--chart node-usage --option normalize=maybe"
                                << "no.png" << 2 << "off|on";
        QTest::newRow("colour") << "--chart cost --color-by jobs"
                                << "no.png" << 2 << "dimension";
        QTest::newRow("size") << "--chart cost --size 90000x90000"
                              << "no.png" << 2 << "16384";
        QTest::newRow("directory") << "--chart top-users"
                                   << "missing/no.pdf" << 1 << "could not be written";
    }

    void rejectsInvalidArguments()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, file);
        QFETCH(QString, expectedError);
        const ProgramResult result = runChartCommand(arguments, file);
        QTEST(result.exitCode, "status");
        QVERIFY2(result.standardError.contains(expectedError), qPrintable(result.standardError));
        QVERIFY(!QFile::exists(m_directory.filePath(file)));
    }
};

COREHOURS_TEST(ChartCommandTest)

} // namespace corehours::test

#include "chart_command_test.moc"
