// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

/// Compares `corehours table` with the recorded output of Slurm's sreport.
class SreportCommandTest : public QObject {
    Q_OBJECT

    /// Seconds by `account|user|TRES`, without the zeros.
    using Usage = QMap<QString, qint64>;

    static Usage readSreportUsage(const QString& path, bool includesAccountRows)
    {
        Usage usage;
        for (const QString& line : QString(readTestData("slurm/" + path)).split('\n').mid(5)) {
            const QStringList cells = line.split('|');
            if (cells.size() == 6 && cells[5] != "0" && (includesAccountRows || !cells[2].isEmpty()))
                usage[cells[1] + '|' + cells[2] + '|' + cells[4]] = cells[5].toLongLong();
        }
        return usage;
    }

    static void addUsage(Usage& usage, const CsvRow& row, const QString& tres, const QString& key,
                         double unitsPerHour = 3600)
    {
        if (const qint64 seconds = qRound64(row[key].toDouble() * unitsPerHour); seconds != 0)
            usage[row["account"] + '|' + row["user"] + '|' + tres] = seconds;
    }

    static Usage queryUsage(const QStringList& arguments)
    {
        Usage usage;
        for (const CsvRow& row :
             runProgram(arguments + QStringList{"--measures", "cpu_hours,mem_gb_hours,billing_hours,gpu_hours"})
                 .parseRows()) {
            addUsage(usage, row, "cpu", "cpu_hours");
            addUsage(usage, row, "mem", "mem_gb_hours", 3600 * 1024);
            addUsage(usage, row, "billing", "billing_hours");
            addUsage(usage, row, "gres/gpu", "gpu_hours");
        }
        for (const QString type : {"a100", "v100"}) {
            for (const CsvRow& row :
                 runProgram(arguments + QStringList{"--measures", "gpu_hours", "--where", "gpu_type=" + type})
                     .parseRows())
                addUsage(usage, row, "gres/gpu:" + type, "gpu_hours");
        }
        return usage;
    }

    static void compareUsage(const Usage& actual, const Usage& expected)
    {
        QVERIFY(expected.size() > 20);
        QCOMPARE(actual.keys(), expected.keys());
        for (const QString& key : expected.keys())
            QCOMPARE(key + ' ' + QString::number(actual[key]), key + ' ' + QString::number(expected[key]));
    }

    static void addDateRangeRows()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("associations");
        QTest::addColumn<QString>("referenceFile");
        for (const QString dateRange :
             {"2026-09-01_2027-01-01", "2026-10-01_2026-11-01", "2026-10-25_2026-10-26", "2026-11-01_2026-12-01"}) {
            QTest::newRow(qPrintable(dateRange))
                << QStringList{"table", "season/jobs.txt.zst", "--from", dateRange.left(10),
                               "--to",  dateRange.right(10)}
                << "season/assoc.txt"
                << "season/sreport-users_" + dateRange + ".txt";
        }
        for (const QString release : {"20.11", "22.05", "26.05"}) {
            QTest::newRow(qPrintable(release))
                << QStringList{"table",           release + "/recommended.sacct", "--from", "2027-01-02T13:00", "--to",
                               "2027-01-02T14:00"}
                << release + "/assoc.txt" << release + "/sreport.txt";
        }
    }

private slots:
    void matchesUserRowsToTheSecond_data() { addDateRangeRows(); }
    void matchesUserRowsToTheSecond()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, referenceFile);
        compareUsage(queryUsage(arguments + QStringList{"--by", "account,user"}),
                     readSreportUsage(referenceFile, false));
    }

    void matchesAccountRowsInTree_data() { addDateRangeRows(); }
    void matchesAccountRowsInTree()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, associations);
        QFETCH(QString, referenceFile);
        compareUsage(queryUsage(arguments + QStringList{associations, "--tree"}),
                     readSreportUsage(referenceFile, true));
    }
};

COREHOURS_TEST(SreportCommandTest)

} // namespace corehours::test

#include "sreport_command_test.moc"
