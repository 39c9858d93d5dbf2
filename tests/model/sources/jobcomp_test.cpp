// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours {

/// The records follow JOB_FORMAT in each release's jobcomp_filetxt.c.
class JobcompTest : public QObject {
    Q_OBJECT

    using Lines = QStringList;

    /// Returns the first record of the test file, after replacing each pair of `replacements`.
    static QByteArray makeRecord(const QList<std::pair<QByteArray, QByteArray>>& replacements = {})
    {
        QByteArray record = test::readTestData("faults/jobcomp.log").split('\n').front() + '\n';
        for (const auto& [before, after] : replacements)
            record.replace(before, after);
        return record;
    }

    static Lines loadRunFields(const QByteArray& text, const QString& fields)
    {
        return test::formatRunFields(*test::loadText(text), fields);
    }

private slots:
    void readsEveryValue()
    {
        const auto data = test::loadTestData({"faults/jobcomp.log"});
        QCOMPARE(test::computeTotalOf(data, "jobs"), 2);
        QCOMPARE(test::computeTotalOf(data, "cpu_hours"), 16);
        QCOMPARE(test::computeTotalOf(data, "mem_gb_hours"), 32);
        QCOMPARE(test::formatRunFields(*data, "id user uid group gid jobName state partition timeLimit nodeList nodes "
                                              "workDir account qos cluster exitCode submit start")
                     .front(),
                 "1020|ines|4101|geo|410|tide "
                 "fit|COMPLETED|main|7200|n[1-2]|2|/home/ines|geo|normal|c|0|1772434800|1772438400");
    }

    void readsEveryRelease()
    {
        const QByteArray tres = "Tres=cpu=8,mem=16G,node=2,billing=8", record = makeRecord();
        const QString fields = "id cpus gpus workDir";
        QCOMPARE(loadRunFields(record.left(record.indexOf("ReservationName")) + '\n', fields),
                 Lines{"1020|8|?|/home/ines"});
        QCOMPARE(loadRunFields(
                     makeRecord({{tres, "Gres=gpu:v100:3"}, {" Derived", " PackJobId=1019 PackJobOffset=1 Derived"}}),
                     fields),
                 Lines{"1019+1|8|3|/home/ines"});
        QCOMPARE(loadRunFields(makeRecord({{tres, "Tres=cpu=2,gres/gpu=4"},
                                           {" Derived", " HetJobId=1019 HetJobOffset=1 Derived"}}),
                               fields),
                 Lines{"1019+1|8|4|/home/ines"});
        QCOMPARE(loadRunFields(
                     makeRecord({{" \n", " SlurmRC=0 \r\n"}, {" Derived", " ArrayJobId=1000 ArrayTaskId=7 Derived"}}),
                     "id rawId"),
                 Lines{"1000_7|1020"});
    }

    void keepsKeysAndNewlinesInText()
    {
        const QByteArray name = "a=1 JobState=FAILED ProcCnt=9|\nb", directory = "/x y Account=z ReservationName=w";
        const QByteArray text = makeRecord({{"tide fit", name}, {"/home/ines", directory}});
        for (const std::size_t chunkBytes : {1, 1 << 16})
            QCOMPARE(test::formatRunFields(*loadDataset({test::makePastedSource(text)}, {.chunkBytes = chunkBytes}),
                                           "jobName workDir state cpus account"),
                     Lines(name + '|' + directory + "|COMPLETED|8|geo"));
    }

    void countsRequeuedResizedAndUnstartedJobs()
    {
        const QByteArray requeued =
            makeRecord({{"COMPLETED", "PENDING"}}) + makeRecord({{"T10", "T12"}, {"T09", "T11"}, {"T08", "T10"}});
        const QByteArray resized = makeRecord({{"COMPLETED", "RESIZING"}}) +
                                   makeRecord({{"T10", "T11"}, {"T09", "T10"}, {"ProcCnt=8", "ProcCnt=4"}});
        const QByteArray cancelled =
            makeRecord({{"COMPLETED", "CANCELLED"}, {"n[1-2] NodeCnt=2", "(null) NodeCnt=0"}, {"T09", "T10"}});
        for (const auto& [text, expectedHours] : {std::pair(requeued, 16), {resized, 12}}) {
            QCOMPARE(test::computeTotalOf(test::loadText(text), "jobs"), 1);
            QCOMPARE(test::computeTotalOf(test::loadText(text), "cpu_hours"), expectedHours);
        }
        QCOMPARE(loadRunFields(cancelled, "start cpus"), Lines{"?|?"});
    }

    void prefersSacctAllocation()
    {
        const auto data =
            loadDataset({test::makePastedSource(makeRecord()),
                         test::makePastedSource("JobID|Submit|Start|End|State|AllocTRES\n1020|2026-03-02T08:00:00|"
                                                "2026-03-02T09:00:00|2026-03-02T10:00:00|COMPLETED|cpu=8,mem=64G\n")});
        QCOMPARE(test::computeTotalOf(data, "mem_gb_hours"), 64);
    }

    void reportsDamagedRecords()
    {
        const QByteArray text = makeRecord().mid(50) + makeRecord() + makeRecord({{"1020", "1021"}}).left(235) + '\n' +
                                makeRecord({{"1020", "1022"}, {"ProcCnt=8", "ProcCnt=x"}}) +
                                makeRecord({{"1020", "1023"}, {"TimeLimit=120", "TimeLimit=x"}});
        QCOMPARE(loadRunFields(text, "id timeLimit"), Lines({"1020|7200", "1023|?"}));
        QCOMPARE(test::formatImportNotes(*test::loadText(text)).mid(1),
                 Lines({"skipped: the line is not the start of a record (line 1)",
                        "skipped: the record is incomplete (line 3)", "skipped: AllocCPUS is not a number (line 4)",
                        "warning: Timelimit is not a duration, so the row is read without it (line 5)"}));
        QCOMPARE(test::getLoadErrorMessage({test::makePastedSource(makeRecord().left(150))}),
                 "pasted text: none of its jobs can be read; line 1: the record is incomplete.");
    }
};

COREHOURS_TEST(JobcompTest)

} // namespace corehours

#include "jobcomp_test.moc"
