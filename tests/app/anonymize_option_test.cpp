// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QSet>
#include <QStandardPaths>
#include <QTest>

#include <cmath>

namespace corehours::test {

class AnonymizeOptionTest : public QObject {
    Q_OBJECT

    /// Has an array with pending tasks, a heterogeneous job and a requeued job, with ids from 4101 to 4131.
    static inline const QString sourceFile = "../workspaces/anonymized-source.txt";
    static inline const QString releasedWorkspace = "../workspaces/version-1-anonymized.corehours";
    static inline const QString octoberFile = "season/month-2026-10.txt.gz";
    static inline const QString novemberFile = "season/month-2026-11.txt.gz";

    /// Job 4101 under the fixture's key, from a separate implementation. Saved workspaces depend on it: never change
    /// it.
    static inline const QString keyedJobId = "121516339";

    QTemporaryDir m_directory;
    int m_workspaceCount = 0;

    static QString getKeyPath()
    {
        return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/corehours/pseudonym.key";
    }

    static void writeKey(const QByteArray& key)
    {
        QVERIFY(QDir().mkpath(QFileInfo(getKeyPath()).path()));
        QFile file(getKeyPath());
        QVERIFY(file.open(QIODevice::WriteOnly));
        QCOMPARE(file.write(key), key.size());
    }

    static ProgramResult runSuccessfully(const QStringList& arguments, const ProgramOptions& options = {})
    {
        ProgramResult result = runProgram(arguments, options);
        if (result.exitCode != 0)
            throw std::runtime_error((arguments.join(u' ') + " failed: " + result.standardError).toStdString());
        return result;
    }

    QString saveWorkspace(const QStringList& arguments)
    {
        const QString path = m_directory.filePath(QString("%1.corehours").arg(++m_workspaceCount));
        runSuccessfully(QStringList{"save", "-o", path} + arguments);
        return path;
    }

    static QList<CsvRow> listJobs(const QStringList& arguments, const QString& columns)
    {
        return runSuccessfully(QStringList{"jobs", "--columns", columns} + arguments).parseRows();
    }

    static QStringList listSortedJobs(const QStringList& arguments)
    {
        QStringList lines;
        for (const CsvRow& row : listJobs(arguments, "job_id,job_id_raw,user,submit,elapsed,total_cpu,peak_mem"))
            lines << row.values().join(u',');
        lines.sort();
        return lines;
    }

    static CsvRow computeTotals(const QStringList& arguments)
    {
        const QString measures = "jobs,runs,users,cpu_hours,gpu_hours,cpu_efficiency,mem_efficiency,wait_mean";
        return runSuccessfully(QStringList{"table", "--measures", measures} + arguments).parseRows().at(0);
    }

    static void verifyRejected(const QStringList& arguments, const QString& expectedMessage)
    {
        const ProgramResult result = runProgram(QStringList{"table", "--measures", "runs"} + arguments);
        QCOMPARE(result.exitCode, 1);
        QVERIFY2(result.standardError.contains(expectedMessage), qPrintable(result.standardError));
    }

private slots:
    void init() { writeKey(readTestData("workspaces/anonymized-source.key")); }
    void cleanup() { QFile::remove(getKeyPath()); }

    void replacesJobIdsAndKeepsTheirStructure()
    {
        const QList<CsvRow> realRows = listJobs({sourceFile}, "job_id,job_id_raw");
        static const QRegularExpression idPattern(R"(^(\d+)(.*)$)");
        for (const QString option : {"--anonymize", "--anonymize=users"}) {
            const QString workspace = saveWorkspace({sourceFile, option});
            const QList<CsvRow> keyedRows = listJobs({workspace}, "job_id,job_id_raw");
            QCOMPARE(keyedRows.size(), realRows.size());
            QMap<QString, QString> keyedByReal;
            for (qsizetype i = 0; i < realRows.size(); ++i) {
                for (const QString column : {"job_id", "job_id_raw"}) {
                    const auto real = idPattern.match(realRows[i][column]);
                    const auto keyed = idPattern.match(keyedRows[i][column]);
                    QCOMPARE(keyed.captured(2), real.captured(2));
                    QCOMPARE(keyedByReal.value(real.captured(1), keyed.captured(1)), keyed.captured(1));
                    keyedByReal[real.captured(1)] = keyed.captured(1);
                }
            }
            QStringList allNumbers = keyedByReal.keys() + keyedByReal.values();
            QCOMPARE(allNumbers.removeDuplicates(), 0);
            QCOMPARE(keyedByReal["4101"], keyedJobId);
            QCOMPARE(computeTotals({workspace}), computeTotals({sourceFile}));
        }
    }

    void mergesOverlappingExports()
    {
        const QString october = saveWorkspace({octoberFile, "--anonymize"});
        const QString november = saveWorkspace({novemberFile, "--anonymize"});
        const CsvRow expected = computeTotals({octoberFile, novemberFile});
        QVERIFY(computeTotals({october})["runs"].toInt() + computeTotals({november})["runs"].toInt() >
                expected["runs"].toInt());
        QCOMPARE(computeTotals({october, november}), expected);
        const QString extended = saveWorkspace({october, novemberFile, "--anonymize"});
        QCOMPARE(computeTotals({extended}), expected);
        QCOMPARE(listSortedJobs({extended}), listSortedJobs({octoberFile, novemberFile, "--anonymize"}));
    }

    void mergesWithReleasedAnonymizedWorkspace()
    {
        // The fixture was saved from `sourceFile` read in UTC.
        const QStringList source = {sourceFile, "--timezone", "UTC", "--anonymize"};
        const QString workspace = saveWorkspace(source);
        const QStringList expected = listSortedJobs(source);
        QCOMPARE(listSortedJobs({releasedWorkspace, "--anonymize"}), expected);
        QCOMPARE(listSortedJobs({releasedWorkspace, sourceFile, "--anonymize"}), expected);
        QCOMPARE(listSortedJobs({workspace, releasedWorkspace, "--anonymize"}), expected);
        verifyRejected({workspace, releasedWorkspace}, "Anonymize them together");
    }

    void rejectsSourcesWithDifferentKeys()
    {
        const QString workspace = saveWorkspace({sourceFile, "--anonymize"});
        const QStringList expected = listSortedJobs({workspace});
        writeKey(QByteArray(32, 'x'));
        verifyRejected({workspace, sourceFile, "--anonymize"}, "another pseudonym.key");
        verifyRejected({workspace, saveWorkspace({sourceFile, "--anonymize"})}, "another pseudonym.key");
        QCOMPARE(listSortedJobs({workspace, "--anonymize"}), expected);
    }

    void selectsJobsByRealOrKeyedId()
    {
        for (const QString& jobId : {QString("4101"), keyedJobId}) {
            const QList<CsvRow> expected = {{{"job_id", keyedJobId}}};
            QCOMPARE(listJobs({sourceFile, "--anonymize", "--where", "job_id=" + jobId}, "job_id"), expected);
            const QString report = runSuccessfully({"seff", sourceFile, "--anonymize", "--job", jobId}).standardOutput;
            QVERIFY2(report.startsWith("Job ID: " + keyedJobId + u'\n'), qPrintable(report));
        }
        const QString reports = runSuccessfully({"seff", sourceFile, "--anonymize", "--job", "4103_*"}).standardOutput;
        QCOMPARE(reports.count("Array Job ID"), 3);
        QCOMPARE(runProgram({"jobs", sourceFile, "--anonymize", "--where", "job_id_raw>4110"}).exitCode, 2);
    }

    void replacesAccountsNamedAfterPeople()
    {
        const QString source = "../faults/accounts-named-after-people.txt";
        const QByteArray content = readExpandedWorkspace(saveWorkspace({source, "--anonymize"}));
        QVERIFY(!content.contains("smith") && !content.contains("mjones"));
        QVERIFY(!readExpandedWorkspace(saveWorkspace({source, "--anonymize=users"})).contains("smith"));

        const QByteArray jobs = "JobID|User|Account\n1|jonesm2|def-jones\n2|eva.novak|Novak_lab\n3|astro1|astro\n";
        const QString accounts =
            runSuccessfully({"jobs", "-", "--anonymize=users", "--columns", "account"}, {jobs}).standardOutput;
        QVERIFY2(accounts.contains(QRegularExpression(R"(\ndef-account-\w{8}\naccount-\w{8}_lab\nastro\n)")),
                 qPrintable(accounts));
    }

    void publishesNoValueToJoinOn()
    {
        const QString columns = "job_id,job_id_raw,cluster,partition,qos,node_list,submit,eligible,start,end";
        const QString workspace = saveWorkspace({sourceFile, "--anonymize=publish"});
        QSet<QString> knownValues;
        for (const CsvRow& row : listJobs({sourceFile}, columns) + listJobs({sourceFile, "--anonymize"}, columns)) {
            for (const QString& value : row)
                knownValues.insert(value);
        }
        const QList<CsvRow> publishedRows = listJobs({workspace}, columns);
        QCOMPARE(publishedRows.size(), 11);
        for (const CsvRow& row : publishedRows) {
            for (const QString& value : row)
                QVERIFY2(value.isEmpty() || !knownValues.contains(value), qPrintable(value));
        }
        const QByteArray content = readExpandedWorkspace(workspace);
        for (const char* name : {"alder", "batch", "normal", "adaline", "optics"})
            QVERIFY2(!content.contains(name), name);

        // Job 4101 starts at 01:00 and runs for two hours.
        const CsvRow job =
            listJobs({sourceFile, "--anonymize=publish", "--where", "job_id=4101"}, "start,elapsed").at(0);
        const int delaySeconds = QTime(1, 0).secsTo(QDateTime::fromString(job["start"], Qt::ISODate).time());
        QVERIFY2(delaySeconds >= 300 && delaySeconds <= 3600, qPrintable(job["start"]));
        QVERIFY(job["elapsed"] != "7200" && std::abs(job["elapsed"].toInt() - 7200) <= 144);
    }

    void keepsTotalsCloseWhenPublishing()
    {
        const QStringList range = {"--from", "2026-01-01", "--to", "2027-06-01"};
        const QString october = saveWorkspace({octoberFile, "--anonymize=publish"});
        const QString november = saveWorkspace({novemberFile, "--anonymize=publish"});
        const CsvRow expected = computeTotals(QStringList{octoberFile, novemberFile} + range);
        const CsvRow actual = computeTotals(QStringList{october, november} + range);
        for (const QString key : {"jobs", "runs", "users"})
            QCOMPARE(actual[key], expected[key]);
        for (const QString key : {"cpu_hours", "gpu_hours", "cpu_efficiency", "mem_efficiency", "wait_mean"})
            QVERIFY2(std::abs(actual[key].toDouble() / expected[key].toDouble() - 1) < 0.005, qPrintable(key));
    }

    void rejectsPublishedDataWithOtherSources()
    {
        const QString published = saveWorkspace({sourceFile, "--anonymize=publish"});
        verifyRejected({published, sourceFile}, "for publication");
        verifyRejected({published, sourceFile, "--anonymize=publish"}, "for publication");
        verifyRejected({published, saveWorkspace({sourceFile, "--anonymize"})}, "for publication");
        writeKey(QByteArray(32, 'x'));
        verifyRejected({published, saveWorkspace({sourceFile, "--anonymize=publish"})}, "for publication");
    }
};

COREHOURS_TEST(AnonymizeOptionTest)

} // namespace corehours::test

#include "anonymize_option_test.moc"
