// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class DamagedInputTest : public QObject {
    Q_OBJECT

    static ProgramResult countJobs(const QByteArray& input)
    {
        return runProgram({"table", "-", "--measures", "jobs"}, {.standardInput = input});
    }

    /// Runs `script` in a directory where the files `a` and `b` hold one job each. Returns its standard output.
    static QByteArray packExports(const QString& script)
    {
        const QTemporaryDir directory;
        QProcess shell;
        shell.setWorkingDirectory(directory.path());
        shell.start("sh",
                    {"-ec", R"(printf 'JobID|State\n1|FAILED\n' >a; printf 'JobID|State\n2|FAILED\n' >b; )" + script});
        return shell.waitForFinished() && shell.exitCode() == 0 ? shell.readAllStandardOutput() : QByteArray();
    }

    /// Returns the lab dump as --compact writes it with the job table named last, without the jobs at the indices for
    /// which `isDropped` is true.
    static QByteArray makeCompactDump(const std::function<bool(int)>& isDropped)
    {
        QByteArray otherTables, jobTable;
        int jobIndex = 0;
        bool isInJobInsert = false;
        for (const QByteArray& line : readTestData("slurm/22.05/slurmdbd.sql").split('\n')) {
            if (line.startsWith("INSERT"))
                isInJobInsert = line.contains("`lab_job_table`");
            if (isInJobInsert && line.startsWith('(')) {
                if (!isDropped(jobIndex++))
                    jobTable += "INSERT INTO `lab_job_table` VALUES " + line.chopped(1) + ";\n";
            } else if (!line.contains("SQL_MODE") && !line.startsWith("INSERT INTO `lab_job_table`")) {
                otherTables += line + '\n';
            }
        }
        return otherTables + jobTable;
    }

private slots:
    void rejectsTruncatedSamples()
    {
        for (const char* name : {"cut-between-members.tar", "cut-second-stream.bz2"}) {
            const ProgramResult result = runProgram({"jobs", QString("../faults/") + name});
            QCOMPARE(result.exitCode, 1);
            QVERIFY(result.standardError.contains(name) && result.standardError.contains("cut short"));
            QCOMPARE(result.standardOutput, "");
        }
    }

    void readsIntactArchives_data()
    {
        QTest::addColumn<QString>("script");
        for (const char* script :
             {"gzip -c a b", "bzip2 -c a b", "xz -c a b", "zstd -c a b", "tar -cf - a b", "tar --format=pax -cf - a b",
              "tar -b 1 -cf - a b", "tar -cjf - a b", "tar -cf - a; tar -cf - b",
              "bzip2 -c a b; head -c 100000 /dev/zero", "xz -c a b; head -c 512 /dev/zero", "zip -q z a b; cat z.zip",
              "zip -q - a b | cat", "zip -q -fz z a b; cat z.zip",
              "mkdir d; mv a b d; echo comment | zip -qrz z d; cat z.zip"})
            QTest::newRow(script) << script;
    }

    void readsIntactArchives()
    {
        QFETCH(QString, script);
        QCOMPARE(countJobs(packExports(script)).standardOutput, "jobs\n2\n");
    }

    void neverLosesSecondMemberSilently_data()
    {
        QTest::addColumn<QByteArray>("archive");
        QTest::addColumn<qsizetype>("validSize");
        QTest::addColumn<int>("step");
        // The first of two compressed streams is a valid file by itself.
        for (const QString tool : {"gzip", "bzip2", "xz", "zstd"})
            QTest::newRow(qPrintable(tool)) << packExports(tool + " -c a b") << packExports(tool + " -c a").size() << 1;
        for (const char* script : {"tar -b 1 -cf - a b", "tar --format=pax -b 1 -cf - a b"})
            QTest::newRow(script) << packExports(script) << qsizetype(0) << 256;
        QTest::newRow("zip") << packExports("zip -q z a b; cat z.zip") << qsizetype(0) << 1;
    }

    void neverLosesSecondMemberSilently()
    {
        QFETCH(QByteArray, archive);
        QFETCH(qsizetype, validSize);
        QFETCH(int, step);
        QCOMPARE(loadText(archive)->size(), 2U);
        for (qsizetype size = step; size < archive.size(); size += step) {
            try {
                const Row runCount = loadText(archive.left(size))->size();
                QVERIFY2(runCount == (size == validSize ? 1U : 2U), qPrintable(QString::number(size)));
            } catch (const InputError&) {
                QVERIFY(size != validSize);
            }
        }
    }

    void rejectsZipWithCorruptEntryHeader()
    {
        QByteArray archive = packExports("zip -q z a b; cat z.zip");
        archive[archive.indexOf("PK\3\4", 1)] = '\0';
        QVERIFY(countJobs(archive).standardError.contains("lists more entries"));
    }

    void rejectsTruncatedTarInsideIntactCompression()
    {
        QVERIFY(countJobs(packExports("tar -cf - a b | head -c 1024 | gzip")).standardError.contains("cut short"));
    }

    void reportsTruncatedLastLine_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("location");
        QTest::newRow("fixed width") << readTestData("faults/fixed-width-cut.txt") << "(line 4)";
        QTest::newRow("duration") << QByteArray("JobID|Elapsed\n1|01:00:00\n2|01:00") << "(line 3)";
        QTest::newRow("state") << QByteArray("JobID|State\n1|COMP") << "(line 2)";
        QTest::newRow("epoch") << QByteArray("JobID|End\n1|179984869") << "(line 2)";
        QTest::newRow("whitespace") << QByteArray("JobID State AllocCPUS\n1 FAILED 12") << "(line 2)";
        QTest::newRow("node list") << QByteArray("NODELIST CPUS\nn1 128\nn2 12") << "(line 3)";
    }

    void reportsTruncatedLastLine()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, location);
        const QString report = countJobs(text).standardError;
        QVERIFY2(report.contains("may be truncated " + location), qPrintable(report));
        QVERIFY(!countJobs(text + '\n').standardError.contains("truncated"));
    }

    void acceptsCompleteLastLineWithoutNewline()
    {
        for (const char* text : {"JobID|State|\n1|FAILED|", "JobID  State\n----- ------\n1     FAILED"}) {
            const ProgramResult result = countJobs(text);
            QCOMPARE(result.standardOutput, "jobs\n1\n");
            QVERIFY(!result.standardError.contains("truncated"));
        }
    }

    void rejectsCompactDumpWithTruncatedJobTable()
    {
        const ProgramResult result = countJobs(makeCompactDump([](int jobIndex) { return jobIndex >= 20; }));
        QCOMPARE(result.exitCode, 1);
        QVERIFY(result.standardError.contains("beyond the end of its job table"));
    }

    void readsCompactDumpWithPurgedJobs()
    {
        const ProgramResult result = countJobs(makeCompactDump([](int jobIndex) { return jobIndex < 20; }));
        QCOMPARE(result.exitCode, 0);
        QVERIFY(result.standardError.contains("A step's job is not in the job table"));
    }
};

COREHOURS_TEST(DamagedInputTest)

} // namespace corehours::test

#include "damaged_input_test.moc"
