// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/job_lookup.h"
#include "model/analysis/node_shares.h"
#include "model/presentation/tables/job_report.h"
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class JobAnalysisTest : public QObject {
    Q_OBJECT

    /// Returns one line per node with its CPU count and used CPU seconds, such as `n1 4 600`. `~` precedes a value
    /// estimated by an equal split.
    static QStringList formatNodeShares(const QByteArray& rows)
    {
        const auto data =
            loadText("JobID|State|AllocCPUS|NTasks|Elapsed|TotalCPU|NodeList|TRESUsageInMax|TRESUsageInMaxNode|"
                     "TRESUsageInMin|TRESUsageInMinNode\n" +
                     rows);
        const auto formatNodePart = [](NodeValue part) {
            return isKnown(part.value) ? (part.isExact ? "" : "~") + QString::number(part.value) : "?";
        };
        QStringList lines;
        for (const NodeShare& share : computeNodeShares(*data, 0)) {
            lines << share.node + ' ' + formatNodePart(share.cpus) + ' ' + formatNodePart(share.usedCpuSeconds) +
                         (share.hasBusiestTask ? " busiest" : "") + (share.hasIdlestTask ? " idlest" : "");
        }
        return lines;
    }

    JobReport loadJobDetails(const QString& id) const { return buildJobReport({m_engine, {}}, id); }

    const QueryEngine m_engine{loadTestData({"slurm/26.05/recommended.sacct"})};

private slots:
    void findsJobByAnyIdFormat_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("expectedIds");
        const std::pair<const char*, const char*> cases[] = {{"3", "3"},
                                                             {" 3 ", "3"},
                                                             {"3.batch", "3"},
                                                             {"30", "30 30"},
                                                             {"7_2", "7_2"},
                                                             {"21", "7_2"},
                                                             {"7", "7_8"},
                                                             {"7_[2-3,8]", "7_2 7_3 7_8"},
                                                             {"7_*", "7_1 7_2 7_3 7_4 7_5 7_6 7_7 7_8"},
                                                             {"47_4", "47_[1-6%2]"},
                                                             {"47_7", ""},
                                                             {"23+1", "23+1"},
                                                             {"24", "23+1"},
                                                             {"3_1", ""},
                                                             {"999", ""},
                                                             {"three", ""},
                                                             {"", ""}};
        for (const auto& [id, expectedIds] : cases)
            QTest::addRow("'%s'", id) << id << expectedIds;
    }

    void findsJobByAnyIdFormat()
    {
        QFETCH(QString, id);
        const auto matches = findRuns(m_engine.data(), {id});
        QStringList ids;
        for (const Row run : matches.front())
            ids << m_engine.data().formatJobId(run);
        QTEST(ids.join(' '), "expectedIds");
    }

    void resolvesNumberToEntireArrayWithoutRawIds()
    {
        const auto data = loadText("JobID|State\n126_1|COMPLETED\n126_[2-5,9%2]|PENDING\n127|FAILED\n");
        QCOMPARE(findRuns(*data, {"126"}).front().size(), 2);
    }

    void reportsExactShareForSingleNode()
    {
        QCOMPARE(formatNodeShares("1|COMPLETED|4||01:00:00|00:10:00|n1||||\n"), QStringList{"n1 4 600"});
    }

    void reportsUnknownUsageOutsideBatchNode()
    {
        QCOMPARE(
            formatNodeShares(
                "114|COMPLETED|40||01:00:00|10:00:00|n[1-4]||||\n114.batch|COMPLETED|10|1|01:00:00|10:00:00|n1||||\n"
                "114.extern|COMPLETED|40|4|01:00:00|00:00.004|n[1-4]||||\n"),
            QStringList({"n1 10 36000", "n2 ~10 ?", "n3 ~10 ?", "n4 ~10 ?"}));
    }

    void assignsRemainderToSecondNode()
    {
        QCOMPARE(formatNodeShares(
                     "1|COMPLETED|8||01:00:00|00:31:00|n[1-2]||||\n1.batch|COMPLETED|6|1|01:00:00|00:01:00|n1||||\n"
                     "1.0|COMPLETED|2|2|01:00:00|00:30:00|n2||||\n"),
                 QStringList({"n1 6 60", "n2 2 1800"}));
    }

    void splitsMultiNodeStepEqually()
    {
        QCOMPARE(formatNodeShares(
                     "1|COMPLETED|8||01:00:00|00:31:00|n[1-2]||||\n1.batch|COMPLETED|4|1|01:00:00|00:01:00|n1||||\n"
                     "1.0|COMPLETED|8|8|01:00:00|00:30:00|n[1-2]|cpu=00:05:00|cpu=n2|cpu=00:01:00|cpu=n1\n"),
                 QStringList({"n1 4 ~960 idlest", "n2 4 ~900 busiest"}));
    }

    void reportsExactMinAndMaxWithOneTaskPerNode()
    {
        QCOMPARE(
            formatNodeShares("1|COMPLETED|4||01:00:00|01:40:00|n[1-4]||||\n"
                             "1.0|COMPLETED|4|4|01:00:00|01:40:00|n[1-4]|cpu=00:50:00|cpu=n3|cpu=00:10:00|cpu=n1\n"),
            QStringList({"n1 ~1 600 idlest", "n2 ~1 ~1200", "n3 ~1 3000 busiest", "n4 ~1 ~1200"}));
    }

    void splitsCpuTimeOfMissingStepsEqually()
    {
        QCOMPARE(formatNodeShares(
                     "1|COMPLETED|2||01:00:00|00:21:00|n[1-2]||||\n1.batch|COMPLETED|1|1|01:00:00|00:01:00|n1||||\n"),
                 QStringList({"n1 1 ~660", "n2 1 ~600"}));
    }

    void sumsNodeSharesToRunTotal()
    {
        const auto data = loadTestData({"slurm/season/jobs.txt.zst"});
        int multiNodeRunCount = 0;
        for (Row run = 0; run < data->size(); ++run) {
            if (!isKnown(data->derived.usedCpu[run]))
                continue;
            double cpuCount = 0;
            double usedCpuSeconds = 0;
            for (const NodeShare& share : computeNodeShares(*data, run)) {
                cpuCount += share.cpus.value;
                usedCpuSeconds += valueOr(share.usedCpuSeconds.value, 0);
            }
            QCOMPARE(cpuCount, data->runs.cpuCount[run]);
            QVERIFY(qAbs(usedCpuSeconds - double(data->derived.usedCpu[run]) / 1e6) < 1);
            multiNodeRunCount += data->runs.nodeCount[run] > 1;
        }
        QVERIFY(multiNodeRunCount > 50);
    }

    void reportsResourcesStepsAndDiskIo()
    {
        const JobReport job = loadJobDetails("10");
        QCOMPARE(job.tres["tres"].texts,
                 QStringList({"cpu", "mem", "node", "billing", "gres/gpu", "gres/gpu:a100", "gres/gpu:v100"}));
        QCOMPARE(job.tres["allocated"].texts.mid(2), QStringList({"2", "82", "4", "2", "2"}));
        QCOMPARE(job.steps["step"].texts, QStringList({"batch", "0"}));
        QCOMPARE(job.steps["step_peak_memory"].numbers, std::vector<double>({12918784, 170328064}));
        QCOMPARE(job.disk["all_tasks"].numbers.front(), 28422 + 7962);
        QVERIFY(job.arrayRuns->empty());
    }

    void summarizesJobArray()
    {
        const ArraySummary array = loadJobDetails("7_3").arraySummary;
        QCOMPARE(array.tasksByState, decltype(array.tasksByState)({{"COMPLETED", 7}, {"FAILED", 1}}));
        // The tasks ran for 5, 6, 6, 6, 6, 7, 7 and 7 seconds.
        QCOMPARE(array.quartiles["elapsed"].numbers, std::vector<double>({5, 6, 6, 7, 7}));
        QCOMPARE(array.quartiles["peak_memory"].numbers.front(), 23470080);
        QCOMPARE(array.quartiles["peak_memory"].numbers.back(), 23900160);
        QCOMPARE(loadJobDetails("47_2").arraySummary.taskCount(), 6);
    }

    void selectsLastRunAndListsAllRuns()
    {
        const JobReport job = loadJobDetails("30");
        QCOMPARE(job.runsWithId.size(), 2);
        QVERIFY(job.seff.contains("State: COMPLETED"));
        QVERIFY_THROWS_EXCEPTION(InputError, loadJobDetails("999"));
    }
};

COREHOURS_TEST(JobAnalysisTest)

} // namespace corehours::test

#include "job_analysis_test.moc"
