// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/workspace_loss.h"
#include "tests/model/sources/slurmdbd/database_checks.h"
#include "tests/model/sources/slurmdbd/sql_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {
namespace {

/// Compares each record of `actual` with that of `expected`, apart from `ignoredFields`.
QStringList diffCommonFields(RecordSnapshot actual, const RecordSnapshot& expected, const QStringList& ignoredFields)
{
    for (QMap<QString, QString>& cells : actual) {
        for (const QString& field : ignoredFields)
            cells.remove(field);
        if (cells["state"] == "RUNNING") // the sources were exported at different times
            cells.remove("elapsed");
    }
    QStringList differences = diffSnapshots(actual, expected);
    differences.removeIf([](const QString& line) { return line.endsWith("missing record"); });
    return differences;
}

QMap<QString, QString> loadFirstRun(const QByteArrayList& texts)
{
    std::vector<Source> sources;
    for (const QByteArray& text : texts)
        sources.push_back(makePastedSource(text));
    return makeRecordSnapshot(*loadDataset(sources, makeLoadOptions("UTC"))).first();
}

} // namespace

class SourceAgreementTest : public QObject {
    Q_OBJECT

    QMap<QString, RecordSnapshot> m_dumpSnapshots;

private slots:
    void matchesDump_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("runCount");
        QTest::addColumn<QString>("ignoredFields");
        const auto addCase = [](const char* path, int runCount, const QString& ignoredFields) {
            QTest::newRow(path) << QString("slurm/") + path << runCount << ignoredFields;
        };
        // The ignored fields are those that one of the two sources lacks. ReqMem is compared as reqMemory.
        const QString absentFromText = "gid workDir submitLine energy memoryAsked memoryBasis";
        addCase("harbor-22.05/jobs.txt.zst", 2248, absentFromText);
        addCase("harbor-26.11/jobs.txt.zst", 1919, absentFromText + " failedNode");
        addCase("harbor-26.11/all-fields.txt", 38, "group memoryBasis");
        addCase("harbor-26.11/jobs.json.zst", 38, "uid gid group energy");
    }

    void matchesDump()
    {
        QFETCH(QString, path);
        QFETCH(int, runCount);
        QFETCH(QString, ignoredFields);
        const auto data = loadTestData({path});
        const QString dumpPath = path.section('/', 0, 1) + "/slurmdbd.sql.zst";
        if (!m_dumpSnapshots.contains(dumpPath))
            m_dumpSnapshots[dumpPath] = makeRecordSnapshot(*loadTestData({dumpPath}));
        const QStringList differences =
            diffCommonFields(makeRecordSnapshot(*data), m_dumpSnapshots[dumpPath], ignoredFields.split(' '));
        QVERIFY2(differences.isEmpty(), qPrintable(differences.mid(0, 20).join('\n')));
        QCOMPARE(int(data->size()), runCount);
        QCOMPARE(joinNoteReasons(*data), QString());
    }

    void readsSchedulerFieldsOfEachRelease()
    {
        for (const QString path : {"20.11/all-fields.txt", "22.05/all-fields.txt", "26.05/all-fields.txt",
                                   "22.05/jobs.json", "26.05/jobs.json"}) {
            const RecordSnapshot dump = makeRecordSnapshot(*loadTestData({"slurm/" + path.left(6) + "slurmdbd.sql"}));
            RecordSnapshot snapshot = makeRecordSnapshot(*loadTestData({"slurm/" + path}));
            snapshot.removeIf([](RecordSnapshot::iterator record) { return !record->contains("rawId"); });
            QCOMPARE(snapshot.size(), 47);
            for (const auto& [name, cells] : snapshot.asKeyValueRange()) {
                for (const char* field : {"reservationId", "reservation", "reason", "priority", "failedNode"})
                    QCOMPARE(cells[field], dump[name][field]);
                QString expectedFlags = dump[name]["flags"];
                if (path == "22.05/jobs.json") // parser v0.0.38 has no name for this flag
                    expectedFlags.remove(",StartReceived").remove("StartReceived");
                QCOMPARE(cells["flags"], expectedFlags);
            }
        }
        QCOMPARE(loadTestData({"slurm/harbor-26.11/jobs.json.zst"})->sources[0].slurmRelease, "26.11.2");
    }

    void distinguishesNoReservationFromUnknown()
    {
        QCOMPARE(loadFirstRun({"JobID|State|Elapsed\n1|COMPLETED|01:00:00\n"})["reservationId"], "");
        QCOMPARE(loadFirstRun({"JobID|Elapsed|ReservationId\n1|01:00:00|\n"})["reservationId"], "0");
        QCOMPARE(loadFirstRun({"JobID|Elapsed|Reservation\n1|01:00:00|\n"})["reservationId"], "0");
        QCOMPARE(loadFirstRun({"JobID|Elapsed|Reservation\n1|01:00:00|course\n"})["reservationId"], "");
        const auto cells = loadFirstRun({"JobID,Elapsed,ReservationId,Priority\n1,01:00:00,x,4.29E+09\n"});
        QCOMPARE(cells["elapsed"], "3600");
        QCOMPARE(cells["reservationId"] + cells["priority"], "");
    }

    void ignoresSchedulerFieldsFromBeforeStart()
    {
        const QByteArray header = "JobID|State|Submit|Start|End|ReservationId|Reason|Priority|Flags\n";
        const QByteArray pending = header + "1|PENDING|1790000000|Unknown|Unknown||BeginTime|5|StartReceived\n";
        const QByteArray running = header + "1|RUNNING|1790000000|1790000100|Unknown|3|Licenses|9|SchedMain\n";
        const QByteArray finished = "JobID|State|Submit|Start|End\n1|COMPLETED|1790000000|1790000100|1790000200\n";
        const auto getFields = [](const QByteArrayList& texts) {
            const auto cells = loadFirstRun(texts);
            return QStringList{cells["state"], cells["reservationId"], cells["reason"], cells["priority"],
                               cells["flags"]}
                .join('|');
        };
        QCOMPARE(getFields({pending, finished}), "COMPLETED||||");
        QCOMPARE(getFields({pending, finished, running}), "COMPLETED|3|Licenses|9|SchedMain");
    }

    void reportsOnlyRealLossOfSchedulerFields()
    {
        const auto describeLoss = [](const QByteArray& previous, const QByteArray& replacement) {
            const auto merged =
                loadDataset({makePastedSource(previous), makePastedSource(replacement)}, makeLoadOptions("UTC"));
            return describeWorkspaceLoss({}, {.data = loadText(replacement), .state = WorkspaceState()}, *merged);
        };
        const QByteArray job =
            makeJobInsert({{"time_suspended", "100"}, {"id_resv", "0"}, {"flags", "16"}}) + tresInsert;
        const QByteArray suspension =
            "INSERT INTO `north-2_suspend_table` (job_db_inx, time_start, time_end) VALUES (1,2100,2200);\n";
        QCOMPARE(describeLoss(job + suspension, QByteArray(job).replace(",16,", ",0,")), "");
        QCOMPARE(describeLoss(job, makeJobInsert({{"time_suspended", "100"}}) + tresInsert),
                 "details of at least 1 run");
    }

    void readsNameAfterCancelled()
    {
        for (const char* text : {"JobID|User|State|Elapsed\n1|ada|CANCELLED by j.doe|01:00:00\n",
                                 "JobID User State Elapsed\n1 ada CANCELLED by j.doe 01:00:00\n"}) {
            const auto cells = loadFirstRun({text});
            QCOMPARE(cells["user"] + ' ' + cells["state"] + ' ' + cells["elapsed"], "ada CANCELLED 3600");
        }
    }

    void countsNothingForQueuedSteps()
    {
        const QByteArray text = "JobID|State|Start|End|Elapsed|AllocCPUS|NTasks|TotalCPU|MaxRSS\n"
                                "7|COMPLETED|1790000000|1790001000|00:16:40|4||10:00.000|\n"
                                "7.0|COMPLETED|1790000000|1790001000|00:16:40|4|1|10:00.000|1G\n";
        const QByteArray dump = makeJobInsert() +
                                makeStepInsert({{"user_sec", "600"}, {"tres_usage_in_max", "'2=1073741824'"}}) +
                                tresInsert;
        const QByteArray queuedLines = "7.1|PENDING|Unknown|Unknown|00:00:00|0|4|00:00:00|\n"
                                       "7.2|CANCELLED by ada|None|1790000500|00:00:00|0|4|00:00:00|\n";
        const QByteArray queuedRows =
            makeStepInsert({{"id_step", "1"}, {"state", "0"}, {"time_start", "0"}, {"time_end", "0"}}) +
            makeStepInsert({{"id_step", "2"}, {"state", "4"}, {"time_start", "0"}, {"exit_code", "-2"}});
        for (const auto& [original, queuedSteps] : {std::pair(text, queuedLines), std::pair(dump, queuedRows)}) {
            const auto data = loadText(original + queuedSteps);
            QCOMPARE(data->steps.size(), 3u);
            for (const Row step : {1u, 2u})
                QVERIFY(!isKnown(data->steps.start[step]) && data->steps.elapsed[step] == 0);
            QCOMPARE(data->derived.usedCpu[0], 600 * microsPerSecond);
            QCOMPARE(data->derived.peakMemory[0], Bytes(1) << 30);
            QCOMPARE(makeRecordSnapshot(*data).first(), loadFirstRun({original}));
        }
    }
};

COREHOURS_TEST(SourceAgreementTest)

} // namespace corehours::test

#include "source_agreement_test.moc"
