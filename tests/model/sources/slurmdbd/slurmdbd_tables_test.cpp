// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/calendar_days.h"
#include "model/query/group_by.h"
#include "model/sources/formats/slurmdbd/dump_format.h"
#include "model/sources/formats/slurmdbd/rollup_zone.h"
#include "tests/model/sources/slurmdbd/database_checks.h"
#include "tests/model/sources/slurmdbd/sacctmgr_comparison.h"
#include "tests/model/sources/slurmdbd/sql_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTest>

namespace corehours::test {
namespace {

/// Returns the midnights of `dayCount` days from `firstDay` in the zone `zoneId`.
std::set<Time> makeDayStarts(const QByteArray& zoneId, QDate firstDay, int dayCount)
{
    const QTimeZone zone(zoneId);
    std::set<Time> dayStarts;
    for (int day = 0; day < dayCount; ++day)
        dayStarts.insert(getStartOfDay(firstDay.addDays(day), zone));
    return dayStarts;
}

std::shared_ptr<const Dataset> loadDumpInSystemZone(const QByteArray& dump, const QByteArray& systemZoneId)
{
    const ScopedSystemZone systemZone(systemZoneId);
    return loadDataset({makePastedSource(dump)}, {});
}

/// Rewrites a dump of mariadb-dump with the header, spacing and footer of phpMyAdmin.
QByteArray convertToPhpMyAdmin(const QByteArray& dump)
{
    QString body = QString::fromLatin1(dump);
    body.remove(QRegularExpression(R"((?m)^(/\*|--|LOCK TABLES|UNLOCK TABLES|DROP TABLE).*\n)"));
    body.replace(QRegularExpression(R"((?m)^(\(\d+),)"), "\\1, ");
    return "-- phpMyAdmin SQL Dump\n-- version 5.2.1\n\nSET SQL_MODE = \"NO_AUTO_VALUE_ON_ZERO\";\nSTART TRANSACTION;\n"
           "SET time_zone = \"+00:00\";\n" +
           body.toLatin1() + "ALTER TABLE `tres_table`\n  ADD PRIMARY KEY (`id`);\nCOMMIT;\n";
}

} // namespace

class SlurmdbdTablesTest : public QObject {
    Q_OBJECT

private slots:
    void matchesSacctmgr()
    {
        for (const QString directory : {"harbor-22.05", "harbor-26.11"}) {
            const auto data = loadTestData({"slurm/" + directory + "/slurmdbd.sql.zst"});
            QCOMPARE(diffAgainstSacctmgr(data->metadata, directory), QStringList());
            QCOMPARE(data->sources[0].slurmRelease, directory.right(5));
            QCOMPARE(joinNoteReasons(*data), QString());
        }
    }

    void mergesWithSacctmgrLists()
    {
        const QString directory = "slurm/harbor-26.11/";
        QStringList paths{directory + "slurmdbd.sql.zst", directory + "assoc.txt", directory + "qos.txt",
                          directory + "reservations.txt"};
        const ClusterMetadata lists = loadTestData(paths.mid(1))->metadata;
        QVERIFY(
            std::ranges::equal(loadTestData(paths.mid(0, 1))->metadata.qos, lists.qos, {}, &Qos::limits, &Qos::limits));
        QCOMPARE(diffAgainstSacctmgr(loadTestData(paths)->metadata, "harbor-26.11"), QStringList());
    }

    void infersReleaseFromColumnsWithoutController()
    {
        QCOMPARE(loadTestData({"slurm/season/slurmdbd.sql.zst"})->sources[0].slurmRelease, "26.05");
        const auto getRelease = [](const SqlValues& columns, int protocol) {
            return loadText(makeJobInsert(columns) + tresInsert +
                            "INSERT INTO cluster_table (name, rpc_version) VALUES ('north-2'," +
                            QByteArray::number(protocol << 8) + ");\n")
                ->sources[0]
                .slurmRelease;
        };
        QCOMPARE(getRelease({{"restart_cnt", "0"}}, 40), "24.11");
        QCOMPARE(getRelease({{"segment_size", "0"}}, 44), "25.11");
        QCOMPARE(getRelease({}, 0), "");
    }

    void decodesReasonByRelease()
    {
        const auto getReason = [](const SqlValues& columns) {
            return makeRecordSnapshot(*loadText(makeJobInsert(columns) + tresInsert)).first()["reason"];
        };
        QCOMPARE(getReason({{"state_reason_prev", "17"}, {"restart_cnt", "0"}}), "FrontEndDown");
        QCOMPARE(getReason({{"state_reason_prev", "17"}, {"slurm_rc", "0"}}), "NvidiaImexChannels");
        QCOMPARE(getReason({{"state_reason_prev", "222"}}), "PartitionCpuLimit");
        QCOMPARE(getReason({{"state_reason_prev", "223"}}), "223");
        QCOMPARE(getReason({}), "");
    }

    void readsReservationRowsAndNames()
    {
        // Id 4 is used twice. The first row is deleted, and has the flags MAINT, IGNORE_JOBS and MAGNETIC.
        const QByteArray reservations =
            "INSERT INTO `north-2_resv_table` (id_resv, deleted, resv_name, time_start, time_end, time_force, flags, "
            "tres, "
            "nodelist, assoclist) VALUES (4,1,'early',500,900,600,4294967361,'1=8,1003=2','n1',',5,-9,'),"
            "(4,0,'late',1500,0,0,0,'1=4','n1','');\n";
        const auto getName = [&](SqlValues columns) {
            columns["id_resv"] = "4";
            return makeRecordSnapshot(*loadText(makeJobInsert(columns) + reservations + tresInsert))
                .first()["reservation"];
        };
        QCOMPARE(getName({}), "late");
        QCOMPARE(getName({{"time_start", "1200"}}), "early");
        QCOMPARE(getName({{"time_start", "0"}}), "late");
        QCOMPARE(getName({{"time_start", "0"}, {"time_submit", "700"}}), "early");

        const auto data = loadText(tresInsert + reservations + makeJobInsert({{"id_resv", "5"}}));
        QCOMPARE(data->runs.reservationId[0], 5u);
        QCOMPARE(data->runs.reservation[0], Code::None);
        QCOMPARE(data->metadata.reservations.size(), 2u);
        const Reservation& early = data->metadata.reservations[0];
        QCOMPARE(early.flags, (QStringList{"MAINT", "IGNORE_JOBS", "MAGNETIC"}));
        QCOMPARE(early.forcedStart, 600u);
        QCOMPARE(early.tres.gpuCount, 2u);
        QCOMPARE(early.associationIds, (std::vector<std::int64_t>{5, -9}));
        QCOMPARE(data->metadata.reservations[1].range.to, TimeRange::maxTime);
        QVERIFY(!isKnown(data->metadata.reservations[1].forcedStart));
    }

    void readsSuspensions()
    {
        const QByteArray suspensions = "INSERT INTO `north-2_suspend_table` (job_db_inx, time_start, time_end) VALUES "
                                       "(1,2500,0),(1,2100,2200),(2,2300,2400);\n";
        const QByteArray job =
            makeJobInsert({{"state", "2"}, {"time_end", "0"}, {"time_suspended", "2400"}, {"mod_time", "2800"}});
        QCOMPARE(makeRecordSnapshot(*loadText(suspensions + job + tresInsert)).first()["suspensions"],
                 "100-200,500-800");

        for (const QString release : {"20.11", "22.05", "26.05"}) {
            RecordSnapshot snapshot = makeRecordSnapshot(*loadTestData({"slurm/" + release + "/slurmdbd.sql"}));
            snapshot.removeIf([](RecordSnapshot::iterator record) { return record->value("suspensions").isEmpty(); });
            QCOMPARE(snapshot.size(), 1);
            const QStringList bounds = snapshot.first()["suspensions"].split('-');
            QCOMPARE(bounds.last().toInt() - bounds.first().toInt(), snapshot.first()["suspended"].toInt());
        }
    }

    void countsPendingArrayTasksAsSlurm()
    {
        // array_task_str, array_max_tasks and array_task_pending are adjacent columns.
        const QRegularExpression pendingArrayPattern(R"('0x[0-9A-F]+',\d+,(\d+),)");
        for (const QByteArray& dump : {readTestData("slurm/22.05/slurmdbd.sql"), readCompressedDump("harbor-26.11")}) {
            QList<Count> expectedCounts, counts;
            for (const QRegularExpressionMatch& match : pendingArrayPattern.globalMatch(QString::fromLatin1(dump)))
                expectedCounts << match.captured(1).toUInt();
            const auto data = loadText(dump);
            for (Row row = 0; row < data->size(); ++row) {
                if (data->runs.idKind[row] == IdKind::PendingArrayTasks)
                    counts << data->derived.jobCount[row];
            }
            QVERIFY(!counts.isEmpty() && std::ranges::is_permutation(counts, expectedCounts));
        }
    }

    void readsControllerOutages()
    {
        const auto data =
            loadText(makeJobInsert() + tresInsert +
                     "INSERT INTO `north-2_event_table` (node_name, time_start, time_end, state, tres, "
                     "cluster_nodes, reason) VALUES ('',100,0,0,'1=8','n1',''),('',2100,2400,1,'1=8','','');\n");
        QCOMPARE(data->metadata.events.size(), 1u);
        QCOMPARE(data->metadata.controllerOutages.size(), 1u);
        QVERIFY(data->metadata.controllerOutages[0].range == (TimeRange{2100, 2400}));
        QCOMPARE(data->metadata.controllerOutages[0].totals.cpuCount, 8u);
    }

    void inheritsMaxLimitsAndQos()
    {
        const auto data = loadText(
            makeJobInsert() +
            "INSERT INTO `north-2_assoc_table` (id_assoc, user, acct, parent_acct, `partition`, shares, deleted, qos, "
            "delta_qos, "
            "grp_jobs, max_jobs, max_wall_pj, max_tres_pj) VALUES "
            "(3,'ada','lab','','gpu',1,0,'',',-1',NULL,0,NULL,'1=4'),"
            "(2,'','lab','root','',1,0,'',',+2',5,NULL,90,'1=8,2=1536'),(1,'','root','','',1,0,',1,','',NULL,20,NULL,''"
            "),"
            "(4,'','loop','loop','',1,0,'','',NULL,NULL,NULL,'');\n"
            "INSERT INTO qos_table (id, name, deleted, usage_factor, flags, grp_wall, max_tres_pu, max_jobs_pa) VALUES "
            "(1,'normal',0,0.5,320,60,'2=2097152,1003=1024',3),(2,'high',0,1e-05,NULL,NULL,'2=1000',NULL),(3,'old',1,1,"
            "0,NULL,'',NULL);\n" +
            tresInsert);
        const auto getAssociation = [&](Count id) {
            return *std::ranges::find(data->metadata.associations, id, &Association::id);
        };
        QCOMPARE(data->metadata.associations.size(), 4u);
        const Association lab = getAssociation(2), ada = getAssociation(3);
        QCOMPARE(lab.qosNames, (QStringList{"high", "normal"}));
        QVERIFY(
            lab.limits ==
            (Limits{.grpJobs = 5, .maxTresPerJob = "cpu=8,mem=1.50G", .maxWallPerJob = 5400, .maxJobsPerUser = 20}));
        QCOMPARE(ada.partition, "gpu");
        QCOMPARE(ada.qosNames, QStringList{"high"});
        QVERIFY(ada.limits == (Limits{.maxTresPerJob = "cpu=4,mem=1.50G", .maxWallPerJob = 5400, .maxJobsPerUser = 0}));

        QCOMPARE(data->metadata.qos.size(), 2u);
        const auto normal = std::ranges::find(data->metadata.qos, "normal", &Qos::name);
        QCOMPARE(normal->usageFactor, 0.5);
        QCOMPARE(normal->flags, (QStringList{"DenyOnLimit", "NoDecay"}));
        QVERIFY(normal->limits ==
                (Limits{.grpWall = 3600, .maxTresPerUser = "gres/gpu=1024,mem=2T", .maxJobsPerAccount = 3}));
        QCOMPARE(std::ranges::find(data->metadata.qos, "high", &Qos::name)->limits.maxTresPerUser, "mem=1000M");
    }

    void namesMissingTables()
    {
        const auto data =
            loadText(readCompressedDump("harbor-22.05").replace("_resv_table", "_other_table"), testDataZone);
        QVERIFY(joinNoteReasons(*data).startsWith("The dump lacks _resv_table (reservations). "));
        QVERIFY(data->metadata.reservations.empty());
        const RecordSnapshot snapshot = makeRecordSnapshot(*data);
        QVERIFY(std::ranges::any_of(snapshot, [](const auto& cells) { return cells["reservationId"] == "1"; }));
    }

    void countsDaysInClusterZone()
    {
        const auto data = loadDumpInSystemZone(readCompressedDump("season"), "UTC");
        const QueryEngine engine(data);
        const ResultTable table = groupBy({engine, makeInitialView(*data)}, {{"month"}, {"cpu_hours"}});
        QCOMPARE(table["month"].texts.mid(0, 2), (QStringList{"2026-09", "2026-10"}));
        QCOMPARE(qRound(table["cpu_hours"].numbers[1]), 235'289); // sreport: 847,039,265 s
        QVERIFY(joinNoteReasons(*data).contains("Europe/Amsterdam, because the database's daily totals"));
    }

    void prefersGivenZone()
    {
        const QByteArray dump = readCompressedDump("harbor-22.05");
        QCOMPARE(loadDumpInSystemZone(dump, "Europe/Oslo")->zone.id(), "Europe/Oslo");
        const auto explicitData = loadText(dump, "Asia/Tokyo");
        QCOMPARE(explicitData->zone.id(), "Asia/Tokyo");
        QCOMPARE(explicitData->sources[0].clusterZone, testDataZone);
        QVERIFY(joinNoteReasons(*explicitData).contains("sreport's start at midnight in Europe/Amsterdam"));
        const auto dataWithoutRollups = loadDumpInSystemZone(makeJobInsert() + tresInsert, "Asia/Tokyo");
        QCOMPARE(dataWithoutRollups->zone.id(), "Asia/Tokyo");
        QVERIFY(joinNoteReasons(*dataWithoutRollups).contains("this computer's is assumed"));
    }

    void infersZoneFromDayStarts()
    {
        const auto infer = [](const std::set<Time>& dayStarts) {
            return slurmdbd::inferRollupZone(dayStarts, QTimeZone("Europe/Oslo")).id();
        };
        const QDate newYear(2026, 1, 1);
        for (const QByteArray zoneId : {"UTC", "Europe/London", "Africa/Lagos", "America/Phoenix", "Asia/Kolkata"})
            QCOMPARE(infer(makeDayStarts(zoneId, newYear, 200)), zoneId);

        // Chile is not among the common zones, and skips midnight on 6 September 2026.
        const std::set<Time> chile = makeDayStarts("America/Santiago", newYear, 300);
        QCOMPARE(makeDayStarts(infer(chile), newYear, 300), chile);

        std::set<Time> afterMove = makeDayStarts("UTC", newYear, 30);
        afterMove.insert_range(makeDayStarts("Asia/Kolkata", newYear.addDays(31), 10));
        QCOMPARE(infer(afterMove), "Asia/Kolkata");
        QCOMPARE(infer({}), QByteArray());
    }

    void readsDumpsAfterWarningsAndGtidStatements()
    {
        const RecordSnapshot expected = makeRecordSnapshot(*loadTestData({"faults/mysql-compact-gtid.sql"}));
        QVERIFY(!expected.isEmpty());
        QCOMPARE(makeRecordSnapshot(*loadTestData({"faults/mysql-warnings-merged.sql"})), expected);
        QVERIFY(isSlurmdbdDump("/usr/bin/mysqldump: Deprecated program name.\nWARNING: insecure\n-- MariaDB dump\n"));
        QVERIFY(!isSlurmdbdDump("Warning: old data\nJobID|State\n"));
    }

    void readsPhpMyAdminDump()
    {
        VERIFY_ERROR(loadTestData({"faults/phpmyadmin.sql"}), "The dump has no jobs");
        const QByteArray original = readTestData("slurm/22.05/slurmdbd.sql");
        const QByteArray dump = convertToPhpMyAdmin(original);
        const auto data = loadText(dump);
        QCOMPARE(diffSnapshots(makeRecordSnapshot(*data), makeRecordSnapshot(*loadText(original))), QStringList());
        QCOMPARE(joinNoteReasons(*data), QString());
        VERIFY_ERROR(loadText(dump.left(dump.indexOf("ALTER TABLE `tres_table`"))), "cut short");
    }
};

COREHOURS_TEST(SlurmdbdTablesTest)

} // namespace corehours::test

#include "slurmdbd_tables_test.moc"
