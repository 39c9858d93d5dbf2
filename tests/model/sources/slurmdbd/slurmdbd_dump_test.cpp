// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/dump_format.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"
#include "tests/model/sources/slurmdbd/database_checks.h"
#include "tests/model/sources/slurmdbd/sql_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QTest>

#include <rapidcheck.h>

namespace corehours::test {
namespace {

QByteArray quoteSqlTestString(QByteArray text)
{
    text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n").replace('\r', "\\r").replace('\0', "\\0");
    return '\'' + text + '\'';
}

/// Removes from both snapshots the fields that sacct's text and the database do not represent identically.
void removeIncomparableFields(RecordSnapshot& database, RecordSnapshot& sacct)
{
    for (auto record = sacct.begin(); record != sacct.end(); ++record) {
        if (!database.contains(record.key()))
            continue;
        QMap<QString, QString>& databaseRecord = database[record.key()];
        const auto removeFields = [&](std::initializer_list<const char*> fields) {
            for (const char* field : fields) {
                databaseRecord.remove(field);
                record->remove(field);
            }
        };
        const auto removeIfWithinTolerance = [&](const char* field, qlonglong tolerance) {
            const qlonglong difference = databaseRecord.value(field).toLongLong() - record->value(field).toLongLong();
            if (difference >= 0 && difference < tolerance &&
                databaseRecord.value(field).isEmpty() == record->value(field).isEmpty())
                removeFields({field});
        };
        // Each of these fields exists in only one of the two sources. ReqMem is compared as reqMemory.
        removeFields({"group", "gid", "submitLine", "maxDiskWrite", "memoryAsked", "memoryBasis", "reason", "priority",
                      "flags", "failedNode", "suspensions"});
        removeIfWithinTolerance("totalCpu", 1000);
        for (const char* field : {"usageCpu", "busiestCpu", "idlestCpu"})
            removeIfWithinTolerance(field, microsPerSecond);
        if (databaseRecord.value("state") == "RUNNING")
            removeFields({"elapsed"});
    }
}

} // namespace

class SlurmdbdDumpTest : public QObject {
    Q_OBJECT

private slots:
    void matchesSacct_data()
    {
        QTest::addColumn<QString>("directory");
        for (const char* release : {"20.11", "22.05", "26.05"})
            QTest::newRow(release) << QString("slurm/%1/").arg(release);
    }

    void matchesSacct()
    {
        QFETCH(QString, directory);
        const auto data = loadTestData({directory + "slurmdbd.sql"});
        RecordSnapshot dump = makeRecordSnapshot(*data);
        RecordSnapshot sacct = makeRecordSnapshot(*loadTestData({directory + "recommended.sacct"}));
        // sacct -S omits jobs that never became eligible.
        const auto isHeld = [](RecordSnapshot::iterator record) {
            return record->contains("eligible") && record->value("eligible").isEmpty();
        };
        QCOMPARE(dump.removeIf(isHeld), 3);
        removeIncomparableFields(dump, sacct);
        // Slurm 20.11 prints no line for the only step of a standalone srun, so the text has no allocation for that
        // step.
        if (directory.contains("20.11"))
            dump["lab 36 1798894695 0"].remove("allocTres");
        const QStringList differences = diffSnapshots(dump, sacct);
        QVERIFY2(differences.isEmpty(), qPrintable(differences.join('\n')));
        QVERIFY(directory.contains(data->sources[0].slurmRelease + '/'));
    }

    void matchesSreportForSeasonData()
    {
        const auto data = loadTestData({"slurm/season/slurmdbd.sql.zst"});
        QCOMPARE(diffAgainstSeasonReports(data), QStringList());
        QVERIFY(data->includesAllUsers());
        // Coverage extends from the day of the first job, 1 September, to the last rollup.
        QCOMPARE(data->computeTotalCoverage().bounds().from, 1788213600u);
        QCOMPARE(data->sources[0].exportTime, 1798894800u);
    }

    void readsAccountsAndEvents()
    {
        const ClusterMetadata metadata = loadTestData({"slurm/26.05/slurmdbd.sql"})->metadata;
        const auto physics = std::ranges::find_if(metadata.associations, [](const Association& association) {
            return association.account == "physics" && association.user.isEmpty();
        });
        QVERIFY(physics != metadata.associations.end());
        QCOMPARE(physics->parent, "science");
        QCOMPARE(physics->shares, 1u);
        QCOMPARE(metadata.events.size(), 1u);
        QCOMPARE(metadata.events[0].totals.gpuCount, 6u);
        QCOMPARE(metadata.events[0].totals.memory, 328000u);
        QCOMPARE(metadata.events[0].range.to, TimeRange::maxTime);
        const auto drainOutage = std::ranges::find(metadata.outages, "gpu02", &Outage::node);
        QVERIFY(drainOutage != metadata.outages.end());
        QCOMPARE(drainOutage->range.length(), 22u);
        QCOMPARE(drainOutage->tres.gpuCount, 2u);
        QVERIFY(!drainOutage->isPlanned);
    }

    void readsMemoryPerCpuAndHyphenatedClusterName()
    {
        const auto data = loadText(makeJobInsert({{"mem_req", "9223372036854777856"}}) + tresInsert);
        QCOMPARE(data->derived.reqMemory[0], 8192u);
        QCOMPARE(data->clusters, QStringList{"north-2"});
    }

    void measuresRunningJobsToLatestTimestamp()
    {
        const auto data =
            loadText(makeJobInsert({{"state", "1"}, {"time_end", "0"}, {"mod_time", "2600"}}) + tresInsert);
        QCOMPARE(data->runs.elapsed[0], 600u);
    }

    void includesOngoingSuspension()
    {
        // The job was suspended for 100 s earlier, and has been suspended again since timestamp 2500.
        const auto data = loadText(
            makeJobInsert({{"state", "2"}, {"time_end", "0"}, {"time_suspended", "2400"}, {"mod_time", "2800"}}) +
            tresInsert);
        QCOMPARE(data->runs.suspended[0], 400u);
        QCOMPARE(data->runs.elapsed[0], 400u);
    }

    void decodesSentinelValues()
    {
        const auto data = loadText(makeJobInsert({{"timelimit", "4294967295"},
                                                  {"time_eligible", "4294967295"},
                                                  {"tres_alloc", "'1=4,3=18446744073709551614'"}}) +
                                   makeStepInsert({{"consumed_energy", "18446744073709551614"}}) + tresInsert);
        QCOMPARE(data->runs.timeLimit[0], unlimitedTime);
        QVERIFY(!isKnown(data->runs.eligible[0]));
        QVERIFY(!isKnown(data->runs.energy[0]));
    }

    void acceptsTablesInAnyOrder()
    {
        const QByteArray steps = makeStepInsert({{"job_db_inx", "99"}, {"tres_usage_in_tot", "'1002=11'"}}) +
                                 makeStepInsert({{"tres_usage_in_tot", "'1=5,1001=4096,1002=180'"}});
        const QByteArray job = makeJobInsert({{"tres_alloc", "'1=4,1003=2'"}});
        for (const QByteArray& dump : QByteArrayList{job + steps + tresInsert, tresInsert + steps + job}) {
            const auto data = loadText(dump);
            QCOMPARE(data->runs.gpuCount[0], 2u);
            QCOMPARE(data->steps.size(), 1u);
            QCOMPARE(data->steps.gpuUtilization[0], 180u);
            QCOMPARE(data->sources[0].countSkippedRows(), 1u);
        }
    }

    void copiesJobEndAndStateToUnfinishedStep()
    {
        const auto data = loadText(makeJobInsert({{"state", "7"}}) +
                                   makeStepInsert({{"state", "1"}, {"time_end", "0"}}) + tresInsert);
        QCOMPARE(data->steps.end[0], 3000u);
        QCOMPARE(data->dictionaries->state.text(data->steps.state[0]), "NODE_FAIL");
    }

    void distinguishesUsersWithoutAssociation()
    {
        const RecordSnapshot snapshot = makeRecordSnapshot(
            *loadText(makeJobInsert() + makeJobInsert({{"job_db_inx", "2"}, {"id_job", "8"}, {"id_assoc", "3"}}) +
                      makeJobInsert({{"job_db_inx", "3"}, {"id_job", "9"}, {"id_user", "77"}}) + tresInsert +
                      "INSERT INTO `north-2_assoc_table` (id_assoc, user, acct, parent_acct, shares, deleted) "
                      "VALUES (3,'ada','physics','',1,1);\n"));
        QCOMPARE(snapshot["north-2 7 1000"]["user"], "ada");
        QCOMPARE(snapshot["north-2 8 1000"]["account"], "physics");
        QCOMPARE(snapshot["north-2 9 1000"]["user"], "77");
    }

    void resolvesIdsPerDatabase()
    {
        const SqlValues gpuOverrides{{"tres_alloc", "'1=4,1003=2'"}};
        const RecordSnapshot snapshot =
            makeRecordSnapshot(*loadText("CREATE DATABASE `a`;\nUSE `a`;\n" + makeJobInsert(gpuOverrides) + tresInsert +
                                         "USE `b`;\n" + makeJobInsert(gpuOverrides).replace("north-2", "south") +
                                         QByteArray(tresInsert).replace("'gpu'", "'shard'")));
        QCOMPARE(snapshot["north-2 7 1000"]["gpus"], "2");
        QCOMPARE(snapshot["south 7 1000"]["gpus"], "0");
    }

    void roundTripsArbitraryStrings()
    {
        const auto characterGenerator = rc::gen::elementOf(std::string("ab '\"\\,();\n\r`_0x\0", 17));
        QVERIFY(rc::check([&] {
            const auto name =
                QByteArray::fromStdString(*rc::gen::nonEmpty(rc::gen::container<std::string>(characterGenerator)));
            const QByteArray literal =
                *rc::gen::element<QByteArray>(quoteSqlTestString(name), "_binary " + quoteSqlTestString(name),
                                              "0x" + name.toHex(), quoteSqlTestString(name).replace("b\\'", "b''"));
            const auto data = loadText(makeJobInsert({{"job_name", literal}, {"extra", literal}}) + tresInsert);
            RC_ASSERT(std::string(data->dictionaries->jobName[data->runs.jobName[0]]) == name.toStdString());
        }));
    }

    void isIndependentOfChunkSizeThreadsAndLineBreaks()
    {
        const QByteArray dump = readTestData("slurm/26.05/slurmdbd.sql");
        const RecordSnapshot expected = makeRecordSnapshot(*loadText(dump));
        const auto threadCountGuard = qScopeGuard([] { setThreadCount(0); });
        const QByteArrayList variants{dump, QByteArray(dump).replace("\n", "\r\n"),
                                      QByteArray(dump).replace("),\n(", "),(").replace("VALUES\n", "VALUES ")};
        for (const QByteArray& variant : variants) {
            for (const unsigned chunkBytes : {1u, 61u, 4096u}) {
                setThreadCount(chunkBytes % 5);
                const auto data =
                    loadDataset({makePastedSource(variant)}, {.zone = QTimeZone::utc(), .chunkBytes = chunkBytes});
                QCOMPARE(diffSnapshots(makeRecordSnapshot(*data), expected), QStringList());
            }
        }
    }

    void rejectsTruncatedDump()
    {
        const QByteArray dump = readTestData("slurm/22.05/slurmdbd.sql");
        const qsizetype bodyOffset = dump.indexOf("DROP TABLE");
        const qsizetype trailerOffset = dump.indexOf("SET SQL_MODE=@OLD_SQL_MODE");
        QVERIFY(rc::check([&] {
            const QByteArray truncatedDump =
                dump.left(*rc::gen::resize(100, rc::gen::inRange(bodyOffset, trailerOffset)));
            for (const QByteArray& text : {truncatedDump, truncatedDump.left(truncatedDump.lastIndexOf(";\n") + 2)})
                RC_ASSERT(captureErrorMessage([&] { loadText(text); }).contains("cut short"));
        }));
        VERIFY_ERROR(loadText(dump.left(dump.indexOf("UNLOCK TABLES")) + dump), "cut short");
        VERIFY_ERROR(loadText(readTestData("slurm/season/slurmdbd.sql.zst").left(100'000)), "pasted text");
    }

    void reportsCauseForInvalidDump_data()
    {
        QTest::addColumn<QByteArray>("dump");
        QTest::addColumn<QString>("expectedError");
        const auto addCase = [](const char* name, const QByteArray& dump, const QString& expectedError) {
            QTest::newRow(name) << dump << expectedError;
        };
        addCase("non-Slurm database", "CREATE TABLE `posts` (\n `id` int\n);\nINSERT INTO `posts` VALUES (1);\n",
                "no job table");
        addCase("unsupported release", makeJobInsert().replace("het_job_id", "pack_job_id") + tresInsert,
                "20.11 or later");
        addCase("CR line terminators", "-- MySQL dump\rDROP TABLE a;\r", "carriage returns");
        addCase("no TRES", makeJobInsert(), "tres_table");
        addCase("no columns", "INSERT INTO `lab_job_table` VALUES (1,2);\n", "--no-create-info");
        addCase("extra value", tresInsert + makeJobInsert({{"state", "3,3"}}),
                "line 2, in the table north-2_job_table");
        addCase("non-numeric value", makeJobInsert({{"state", "done"}}), "whole number");
        addCase("unterminated string", makeJobInsert({{"work_dir", "'/home"}}), "closing quote");
        addCase("row outside INSERT", makeJobInsert() + "(1,2);\n", "outside any INSERT");
    }

    void reportsCauseForInvalidDump()
    {
        QFETCH(QByteArray, dump);
        QFETCH(QString, expectedError);
        VERIFY_ERROR(loadText(dump), expectedError);
    }

    void doesNotDetectSqlInJobNameAsDump()
    {
        QVERIFY(!isSlurmdbdDump("JobID|JobName\n1|x\nINSERT INTO y|\n"));
        QVERIFY(isSlurmdbdDump("mysqldump: [Warning] Using a password\n-- MySQL dump 10.13\n"));
    }
};

COREHOURS_TEST(SlurmdbdDumpTest)

} // namespace corehours::test

#include "slurmdbd_dump_test.moc"
