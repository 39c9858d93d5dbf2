// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/account_report.h"
#include "model/analysis/findings/findings.h"
#include "model/analysis/seff_report.h"
#include "model/query/group_by.h"
#include "model/query/usage_sources.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/jobstats_records.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTest>

namespace corehours::test {

class MeasuredUsageTest : public QObject {
    Q_OBJECT

    /// Returns a row of a job or step that ran between two hours of one day.
    static QByteArray makeRow(const QByteArray& id, int startHour, int endHour, const QByteArray& cells)
    {
        const auto formatTime = [](int hour) { return "2026-03-02T0" + QByteArray::number(hour) + ":00:00|"; };
        return id + "|COMPLETED|" + formatTime(startHour) + formatTime(endHour) + cells + '\n';
    }

    static QByteArray makeGpuJob(const QByteArray& tres, const QByteArray& usage)
    {
        return "JobID|State|Start|End|AllocTRES|NodeList|TRESUsageInTot\n" + makeRow("1", 0, 4, tres + "|g1|") +
               makeRow("1.0", 0, 4, "|g1|" + usage);
    }

    /// In both texts, an apostrophe stands for a quotation mark.
    static std::shared_ptr<const Dataset> loadTexts(QByteArray first, QByteArray second)
    {
        return loadDataset({makePastedSource(first.replace("'", "\"")), makePastedSource(second.replace("'", "\""))},
                           makeLoadOptions("UTC"));
    }

private slots:
    void addsUpConcurrentGpuSteps()
    {
        QCOMPARE(readRunNumber(loadTestData({"faults/gpu-parallel-steps.txt"}), "gpu_utilization"), 1.0);

        const auto data = loadText("JobID|State|Start|End|AllocTRES|TRESUsageInTot\n" +
                                   makeRow("1", 0, 4, "gres/gpu:a100_40gb=2,gres/gpu=2,node=1|") +
                                   makeRow("1.0", 0, 2, "|gres/gpumem=30G,gres/gpuutil=90") +
                                   makeRow("1.1", 1, 3, "|gres/gpumem=10G,gres/gpuutil=20") +
                                   makeRow("1.2", 2, 4, "|gres/gpumem=5G,gres/gpuutil=100"));
        QCOMPARE(readRunNumber(data, "gpu_utilization"), (20 + 100) / 200.0);
        QCOMPARE(readRunNumber(data, "gpu_mem_efficiency"), (30 + 10) / 80.0);

        // Steps 0 and 1 must have overlapped; step 2 need not.
        const auto undatedData = loadText("JobID|State|Elapsed|AllocTRES|TRESUsageInTot\n"
                                          "1|COMPLETED|04:00:00|gres/gpu=4|\n"
                                          "1.0|COMPLETED|03:00:00||gres/gpuutil=100\n"
                                          "1.1|COMPLETED|03:00:00||gres/gpuutil=100\n"
                                          "1.2|COMPLETED|01:00:00||gres/gpuutil=100\n");
        QCOMPARE(readRunNumber(undatedData, "gpu_utilization"), 0.5);
    }

    void givesGpuMemoryEfficiencyOnlyForKnownSize()
    {
        const auto data = loadText(makeGpuJob("gres/gpu:a100=1,gres/gpu=1", "gres/gpumem=2048M"));
        QCOMPARE(readRunNumber(data, "peak_gpu_mem"), 2048.0 * bytesPerMebibyte);
        QVERIFY(!isKnown(readRunNumber(data, "gpu_mem_efficiency")));
        QVERIFY(!isKnown(readRunNumber(loadText(makeGpuJob("cpu=1", "gres/gpumem=0")), "peak_gpu_mem")));
    }

    void leavesMigSlicesUnknown()
    {
        const auto data = loadTestData({"faults/gpu-mig.txt"});
        const QueryEngine engine(data);
        QVERIFY(!isKnown(readRunNumber(data, "gpu_utilization")) && !isKnown(readRunNumber(data, "peak_gpu_mem")));
        QVERIFY(!buildFindingsTable(QueryContext{engine})["rule"].texts.contains("idle_gpu"));
        QVERIFY(getRunWarnings(*data, 0).join(u' ').contains("MIG"));
        QVERIFY(findMissingInputs(engine, getField("gpu_utilization")).join(u' ').contains("MIG"));
        QVERIFY(buildChartById(engine, "gpu-utilization-histogram").unavailableReason.contains("MIG"));

        const QueryEngine entireGpuEngine(loadText(readTestData("faults/gpu-mig.txt").replace("_3g.20gb", "")));
        QVERIFY(buildFindingsTable(QueryContext{entireGpuEngine})["rule"].texts.contains("idle_gpu"));
    }

    void scalesAmdUtilization()
    {
        QCOMPARE(readRunNumber(loadTestData({"faults/gpu-amd.txt"}), "gpu_utilization"), 1.0);
        const auto readUtilization = [](const QByteArray& type) {
            return readRunNumber(loadText(makeGpuJob("gres/gpu:" + type + "=8,gres/gpu=8,node=2", "gres/gpuutil=100")),
                                 "gpu_utilization");
        };
        QCOMPARE(readUtilization("MI300X"), 0.5);
        QCOMPARE(readUtilization("h100"), 0.125);
    }

    void takesGpuTypeFromNodes()
    {
        const auto readUtilization = [](const QByteArray& gres, const QByteArray& percent) {
            return readRunNumber(loadTexts(makeGpuJob("gres/gpu=2,node=1", "gres/gpuutil=" + percent),
                                           "NodeName=g1 CPUs=8 Gres=" + gres + '\n'),
                                 "gpu_utilization");
        };
        QCOMPARE(readUtilization("gpu:mi210:2", "80"), 0.8);
        QCOMPARE(readUtilization("gpu:a100:2,gpu:1g.5gb:7", "80"), 0.4);
        QVERIFY(!isKnown(readUtilization("gpu:a100:2,gpu:1g.5gb:7", "0")));
        QCOMPARE(readUtilization("gpu:a100:2", "0"), 0.0);
    }

    void discardsGpuUsageOfDefectiveReleases()
    {
        const auto isMeasured = [](const QByteArray& release, const QByteArray& tres) {
            // The release is that of another source, with a later job.
            const QByteArray json = "{'meta':{'slurm':{'release':'" + release +
                                    "'}},'jobs':[{'job_id':2,'time':{'start':1780000000,'end':1780000001}}]}";
            return isKnown(
                readRunNumber(loadTexts(makeGpuJob(tres + ",node=1", "gres/gpuutil=50"), json), "gpu_utilization"));
        };
        QVERIFY(!isMeasured("23.02.2", "gres/gpu=1"));
        QVERIFY(isMeasured("23.02.3", "gres/gpu=1"));
        QVERIFY(isMeasured("23.02", "gres/gpu=1"));
        QVERIFY(!isMeasured("23.11", "gres/gpu=2"));
        QVERIFY(!isMeasured("24.05.0", "gres/gpu=2"));
        QVERIFY(isMeasured("24.05.0", "gres/gpu:mi250=2,gres/gpu=2"));
        QVERIFY(isMeasured("24.05.1", "gres/gpu=2"));
    }

    void keepsGpuUsageAfterUpgrade()
    {
        const auto makeJson = [](const QByteArray& release, const QByteArray& start) {
            return "{'meta':{'slurm':{'release':'" + release + "'}},'jobs':[{'job_id':" + start +
                   ",'state':{'current':'COMPLETED'},'time':{'elapsed':60,'start':" + start +
                   "},'tres':{'allocated':[{'type':'gres','name':'gpu','count':2}]},'steps':[{'tres':"
                   "{'requested':{'total':[{'type':'gres','name':'gpuutil','count':50}]}}}]}]}";
        };
        const auto data = loadTexts(makeJson("23.11.9", "1700000000"), makeJson("25.05.1", "1780000000"));
        QVERIFY(readRunText(data, "gpu_source", 0).contains("before 24.05.1"));
        QCOMPARE(readRunNumber(data, "gpu_utilization", 1), 0.25);
    }

    void countsEachNodesEnergyOnce_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<Joules>("expectedEnergy");
        // Every node uses 1,000 J an hour.
        QTest::newRow("one node") << makeRow("1", 0, 4, "a|9000") + makeRow("1.batch", 0, 4, "a|4000") +
                                         makeRow("1.0", 0, 3, "a|3000") + makeRow("1.1", 1, 3, "a|2000")
                                  << Joules(4000);
        const QByteArray steps = makeRow("1.batch", 0, 4, "a|4000") + makeRow("1.0", 0, 2, "a,b|4000") +
                                 makeRow("1.1", 1, 3, "b|2000") + makeRow("1.2", 1, 2, "c|1000");
        QTest::newRow("three nodes") << makeRow("1", 0, 4, "a,b,c|11000") + steps << Joules(4000 + 3000 + 1000);
        QTest::newRow("no job figure") << makeRow("1", 0, 4, "a,b,c|") + steps << Joules(8000);
        QTest::newRow("extern step") << makeRow("1", 0, 4, "a,b,c|12000") + steps +
                                            makeRow("1.extern", 0, 4, "a,b,c|12000")
                                     << Joules(12000);
        QTest::newRow("consecutive steps")
            << makeRow("1", 0, 4, "a|4000") + makeRow("1.0", 0, 1, "a|1000") + makeRow("1.1", 1, 4, "a|3000")
            << Joules(4000);
        QTest::newRow("missing steps") << makeRow("1", 0, 4, "a|4000") + makeRow("1.1", 1, 2, "a|1000") << Joules(4000);
    }

    void countsEachNodesEnergyOnce()
    {
        const QFETCH(QByteArray, rows);
        const QFETCH(Joules, expectedEnergy);
        const auto data = loadText("JobID|State|Start|End|NodeList|ConsumedEnergyRaw\n" + rows);
        QCOMPARE(data->runs.energy[0], expectedEnergy);
        QCOMPARE(SavedWorkspace(data).reopen().data->runs.energy[0], expectedEnergy);
    }

    void usesMaxRssWithoutTaskCountAsLowerBound()
    {
        const auto data = loadText("JobID|State|Elapsed|AllocCPUS|ReqMem|MaxRSS\n"
                                   "1|COMPLETED|01:00:00|4|10G|\n"
                                   "1.batch|COMPLETED|01:00:00|4||100M\n"
                                   "1.0|COMPLETED|01:00:00|4||9G\n"
                                   "2|COMPLETED|01:00:00|4|10G|\n"
                                   "2.batch|COMPLETED|01:00:00|4||1G\n");
        const QueryEngine engine(data);
        QCOMPARE(groupBy({engine}, {{}, {"mem_efficiency"}})["mem_efficiency"].numbers[0], 0.5);
        QCOMPARE(getUsageSourceCaveats({engine}, {"mem_efficiency"}),
                 QStringList("Memory use is at least this: without NTasks, 50% of the measured hours count only the "
                             "largest task"));
        QVERIFY(buildAccountReport({engine}, {}).usageCaveats.value(0).contains("at least"));
        QVERIFY(formatSeffReport(*data, 0).contains("Memory Efficiency: at least 90.00%"));
        QCOMPARE(readRunText(data, "mem_source", 1), "Slurm");
    }

    void basesNoFindingOnLowerBound()
    {
        const auto findRules = [](const QByteArray& taskCount) {
            QByteArray text = "JobID|User|JobName|State|Elapsed|AllocCPUS|ReqMem|MaxRSS|NTasks\n";
            for (int id = 1; id <= 20; ++id) {
                text += QByteArray::number(id) + "|ada|fit|COMPLETED|10:00:00|4|400G||\n" + QByteArray::number(id) +
                        ".0||fit|COMPLETED|10:00:00|4||1G|" + taskCount + '\n';
            }
            const QueryEngine engine(loadText(text));
            return buildFindingsTable(QueryContext{engine})["rule"].texts;
        };
        QCOMPARE(findRules("4"), QStringList("memory"));
        QCOMPARE(findRules(""), QStringList());
    }
};

COREHOURS_TEST(MeasuredUsageTest)

} // namespace corehours::test

#include "measured_usage_test.moc"
