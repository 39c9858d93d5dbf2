// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/capacity_estimate.h"
#include "model/analysis/findings/findings.h"
#include "model/query/capacity.h"
#include "model/query/caveats.h"
#include "model/query/group_by.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTest>

namespace corehours::test {

class GpuCapacityTest : public QObject {
    Q_OBJECT

    static QByteArray readFault(const char* name) { return readTestData(QString("faults/") + name); }

    static std::shared_ptr<const Dataset> loadTexts(const QByteArrayList& texts)
    {
        std::vector<Source> sources;
        for (const QByteArray& text : texts)
            sources.push_back(makePastedSource(text));
        return loadDataset(sources, makeLoadOptions("UTC"));
    }

    /// Returns jobs that ran for all of 2 March 2026. Each of `jobs` is `User|NodeList|AllocTRES`.
    static QByteArray makeDayJobs(const QByteArrayList& jobs)
    {
        QByteArray text = "JobID|State|Submit|Start|End|TotalCPU|User|NodeList|AllocTRES\n";
        for (int id = 0; const QByteArray& job : jobs)
            text += QByteArray::number(++id) +
                    "|COMPLETED|2026-03-02T00:00:00|2026-03-02T00:00:00|2026-03-03T00:00:00|01:00:00|" + job + '\n';
        return text;
    }

    /// Each of `events` is `NodeName|TimeStart|TimeEnd|StateRaw|TRES`.
    static QByteArray makeEvents(const QByteArrayList& events)
    {
        return "NodeName|TimeStart|TimeEnd|StateRaw|TRES\n" + events.join('\n') + '\n';
    }

    static ViewState makeDayView(QDate day = {2026, 3, 2}, std::vector<Filter> filters = {})
    {
        const auto from = Time(day.startOfDay(Qt::UTC).toSecsSinceEpoch());
        return {.range = {from, from + secondsPerDay}, .filters = std::move(filters)};
    }

    /// Returns text such as `a100=0.25 v100=?`, with four significant digits. Omits the group with an empty label.
    static QString formatGroups(const QueryEngine& engine, const QString& dimension, const QString& measure,
                                const ViewState& view = makeDayView())
    {
        const ResultTable table = groupBy({engine, view}, {{dimension}, {measure}});
        QStringList groups;
        for (std::size_t row = 0; const QString& label : table[dimension].texts) {
            const double value = table[measure].numbers[row++];
            if (!label.isEmpty())
                groups << label + '=' + (isKnown(value) ? QString::number(value, 'g', 4) : "?");
        }
        return groups.join(' ');
    }

    static double computeTotal(const QueryEngine& engine, const QString& measure, const ViewState& view = makeDayView())
    {
        return groupBy({engine, view}, {{}, {measure}})[measure].numbers.front();
    }

private slots:
    void dividesByCapacityOfGpuType_data()
    {
        QTest::addColumn<QByteArray>("nodeList");
        const QByteArray gres = "gpu:nvidia_h100_80gb_hbm3:1(S:0),gpu:nvidia_h100_80gb_hbm3_1g.10gb:7(S:0,1)";
        const QByteArray tres =
            "cpu=32,mem=250G,gres/gpu=8,gres/gpu:nvidia_h100_80gb_hbm3=1,gres/gpu:nvidia_h100_80gb_hbm3_1g.10gb=7";
        QTest::newRow("slurm.conf") << readFault("gpu-types.conf");
        QTest::newRow("scontrol") << QByteArray("NodeName=g1 CPUTot=32\n Gres=" + gres + "\n CfgTRES=" + tres + '\n');
        QTest::newRow("JSON") << QByteArray(
            "{\"nodes\": [{\"name\": \"g1\", \"cpus\": 32, \"real_memory\": 256000, \"gres\": \"" + gres +
            "\", \"tres\": \"" + tres + "\"}]}");
        QTest::newRow("sinfo") << QByteArray("NODELIST|CPUS|GRES\ng1|32|" + gres.toUpper() + '\n');
        QTest::newRow("events") << makeEvents({"|2026-01-01T00:00:00|Unknown|0|" + tres});
    }

    void dividesByCapacityOfGpuType()
    {
        QFETCH(const QByteArray, nodeList);
        const auto data = loadTexts({readFault("gpu-types.txt"), nodeList});
        for (const auto& dataset : {data, SavedWorkspace(data).reopen().data}) {
            const QueryEngine engine(dataset);
            // 6 of 24 hours, and 12 of 7 × 24.
            QCOMPARE(formatGroups(engine, "gpu_type", "gpu_allocation"),
                     "nvidia_h100_80gb_hbm3=0.25 nvidia_h100_80gb_hbm3_1g.10gb=0.07143");
            QCOMPARE(computeTotal(engine, "gpu_allocation",
                                  makeDayView({2026, 3, 2}, {{"gpu_type", {"nvidia_h100_80gb_hbm3"}}})),
                     0.25);
            QCOMPARE(computeTotal(engine, "gpu_allocation"), 18 / (8 * 24.0));
        }
    }

    void listsUnusedTypeAndOmitsNodesOfUnknownType()
    {
        const auto data = loadTexts({makeDayJobs({"ada|g1|cpu=1,gres/gpu:a100=1", "ada|x1|cpu=1,gres/gpu:a100=4",
                                                  "ada|x2|cpu=1,gres/gpu:t4=1"}),
                                     "NodeName=g1 CPUs=8 Gres=gpu:a100:4\nNodeName=g2 CPUs=8 Gres=gpu:v100:2\n"});
        QCOMPARE(formatGroups(QueryEngine(data), "gpu_type", "gpu_allocation"), "a100=0.25 t4=? v100=0");
        QCOMPARE(formatGroups(QueryEngine(data), "gpu_type", "gpu_hours"), "a100=120 t4=24");

        // An edited count keeps the listed type, and the settings can give a type.
        const Site site = {.nodes = {{{}, "g1", 8, 1024, 8}, {.name = "x2", .gpuCount = 2, .gpuTypes = {{"t4", 2}}}}};
        QCOMPARE(formatGroups(QueryEngine(data, Site::fromJson(site.toJson())), "gpu_type", "gpu_allocation"),
                 "a100=0.125 t4=0.5 v100=0");
        QCOMPARE(formatGroups(QueryEngine(data, {estimateNodeCapacities(QueryEngine(data), {})}), "gpu_type",
                              "gpu_allocation"),
                 "a100=0.625 t4=1 v100=0");
    }

    void takesUntrackedTypeFromNodes()
    {
        const QByteArray events = makeEvents({"|2026-01-01T00:00:00|Unknown|0|cpu=16,mem=2G,gres/gpu=8",
                                              "g1|2026-03-02T12:00:00|Unknown|268435461|gres/gpu=1"});
        const QByteArray jobs = makeDayJobs({"ada|g1|cpu=1,gres/gpu=2", "ada|g2|cpu=1,gres/gpu=1"});
        QCOMPARE(formatGroups(QueryEngine(loadTexts({jobs, events})), "gpu_type", "gpu_allocation"), "untyped=0.375");

        // The run on g2 may have held either of its types, so neither is 0%.
        const QueryEngine engine(loadTexts(
            {jobs, events, "NodeName=g1 CPUs=8 Gres=gpu:a100:4\nNodeName=g2 CPUs=8 Gres=gpu:t4:2,gpu:v100:2\n"}));
        QCOMPARE(formatGroups(engine, "gpu_type", "gpu_allocation"), "a100=0.5 untyped=?");
        QCOMPARE(formatGroups(engine, "gpu_type", "gpu_down_share"), "a100=0.125 untyped=?");
    }

    void listsNoTypeAsUnusedIfRunsHaveNoType()
    {
        const QByteArray jobs = makeDayJobs({"ada||cpu=1,gres/gpu=2"});
        for (const QByteArray& capacity :
             {QByteArray("NodeName=g1 CPUs=8 Gres=gpu:a100:4,gpu:t4:2\n"),
              makeEvents({"|2026-01-01T00:00:00|Unknown|0|cpu=8,mem=2G,gres/gpu:a100=4,gres/gpu:t4=2"})})
            QCOMPARE(formatGroups(QueryEngine(loadTexts({jobs, capacity})), "gpu_type", "gpu_allocation"), "untyped=?");
    }

    void mergesGpuTypesInAnyOrder()
    {
        const QByteArray typed = "NodeName=g1 CPUs=8 Gres=gpu:a100:4,shard:16\n",
                         untyped = "NODELIST|CPUS|GRES\ng1|8|gpu:4\n";
        for (const QByteArrayList& texts : {QByteArrayList{typed, untyped}, {untyped, typed}}) {
            const Node node = loadTexts(texts + QByteArrayList{makeDayJobs({"ada|g1|cpu=1"})})->metadata.nodes.at(0);
            QVERIFY((node.gpuTypes == std::vector<GpuCount>{{"a100", 4}}));
            QCOMPARE(node.shardCount, 16U);
        }
    }

    void countsSharesAsFractionOfGpu()
    {
        const auto data = loadTexts({readFault("shards.txt"), readFault("shards.conf")});
        QCOMPARE(computeTotal(QueryEngine(data), "gpu_hours"), 24.0);
        QCOMPARE(computeTotal(QueryEngine(SavedWorkspace(data).reopen().data), "gpu_allocation"), 1.0);

        const QueryEngine engine(
            loadTexts({makeDayJobs({"ada|g1|cpu=1,mem=1G,gres/shard:a100=2", "ben|g2|cpu=1,mem=1G,gres/mps=50",
                                    "cy|g[1,3]|cpu=2,mem=1G,gres/shard=4"}),
                       "NodeName=g1 CPUs=8 Gres=gpu:a100:2,shard:a100:16\nNodeName=g2 CPUs=8 "
                       "Gres=gpu:t4:2,mps:200\nNodeName=g3 CPUs=8 Gres=gpu:a100:1,shard:2\n"}),
            {.rates = {{.gpu = 1}, {.gpuType = "a100", .gpu = 2}}, .energy = {1, 0, 1000, 0}});
        // 2/8 of a GPU, 50/100, and 2/8 + 2/2.
        QCOMPARE(formatGroups(engine, "user", "gpu_hours"), "ada=6 ben=12 cy=30");
        QCOMPARE(formatGroups(engine, "gpu_type", "gpu_allocation"), "a100=0.5 t4=0.25");
        QCOMPARE(formatGroups(engine, "user", "cost"), "ada=12 ben=12 cy=60");
        QCOMPARE(formatGroups(engine, "user", "energy_kwh"), "ada=6 ben=12 cy=30");
        const ChartSpec sizes = buildChartById(engine, "job-gpus");
        QCOMPARE(sizes.categories.at(0).name, "less than 1");
        QCOMPARE(sizes.getCategoryTotal(0), 2.0);
    }

    void leavesSharesOfUnknownSizeUnknown()
    {
        const QueryEngine onlyShards(loadTexts({readFault("shards.txt")}));
        QVERIFY(!isKnown(computeTotal(onlyShards, "gpu_hours")));
        QVERIFY(buildChartById(onlyShards, "gpu-hours").unavailableReason.contains("shards"));

        const QueryEngine engine(loadTexts({makeDayJobs({"ada|g1|cpu=1,gres/shard=2", "ada|c1|cpu=1", "ben|c1|cpu=1",
                                                         "cy|g1|cpu=1,gres/gpu=1"})}),
                                 {.rates = {{.gpu = 1}}});
        QCOMPARE(formatGroups(engine, "user", "gpu_hours"), "ada=? ben=0 cy=24");
        const QString caveat = "GPU hours leave out 1 run with an unknown part of a GPU (shards or MPS)";
        QVERIFY(buildChartById(engine, "gpu-hours").getCaveatTexts().contains(caveat));
        QVERIFY(
            buildChartById(engine, "gpu-hours", {.filters = {{"user", {"ada"}}}}).unavailableReason.contains(caveat));
        QVERIFY(buildChartById(engine, "cost").getCaveatTexts().contains("Leaves out 1 run whose cost is unknown"));
    }

    void appliesNoCpuRuleToGpuRuns()
    {
        const auto countFindings = [](const QByteArrayList& texts) {
            return computeAdvice({QueryEngine(loadTexts(texts))}).findings.size();
        };
        const QByteArray cpuJobs = readFault("shard-jobs.txt").replace("gres/shard=4,", "");
        QCOMPARE(countFindings({cpuJobs}), 1U);
        QCOMPARE(countFindings({readFault("shard-jobs.txt")}), 0U);
        QCOMPARE(countFindings({readFault("shard-jobs.txt"), readFault("shards.conf")}), 0U);
        QCOMPARE(countFindings({cpuJobs, readFault("gpus-not-accounted.nodes")}), 0U);
    }

    void leavesUnaccountedGpusUnknown_data()
    {
        QTest::addColumn<QByteArrayList>("evidence");
        const QByteArray node = "NodeName=g1 CPUs=16 Gres=gpu:4\n";
        QTest::newRow("CfgTRES") << QByteArrayList{readFault("gpus-not-accounted.nodes")};
        QTest::newRow("slurm.conf") << QByteArrayList{"AccountingStorageTRES=license/matlab\n" + node};
        QTest::newRow("default of slurm.conf") << QByteArrayList{"GresTypes=gpu\n" + node};
        QTest::newRow("events") << QByteArrayList{node, makeEvents({"|2026-01-01T00:00:00|Unknown|0|cpu=16,mem=60G"})};
        QTest::newRow("configuration") << QByteArrayList{
            readTestData("slurm/harbor-22.05/config.txt").replace(",gres/gpu,gres/gpu:a100", "")};
    }

    void leavesUnaccountedGpusUnknown()
    {
        QFETCH(const QByteArrayList, evidence);
        const auto data = loadTexts(evidence + QByteArrayList{readFault("gpus-not-accounted.txt")});
        for (const auto& dataset : {data, SavedWorkspace(data).reopen().data}) {
            const QueryEngine engine(dataset);
            QVERIFY(!isKnown(computeTotal(engine, "gpu_hours")));
            QVERIFY(!isKnown(computeTotal(engine, "gpu_allocation")));
            QCOMPARE(computeTotal(engine, "cpu_hours"), 16 * 24.0);
            QVERIFY(findMissingInputs(engine, getField("gpu_hours")).join(' ').contains("AccountingStorageTRES"));
            QVERIFY(
                buildChartById(engine, "gpu-hours").unavailableReason.contains("does not record which jobs hold GPUs"));
        }
    }

    void keepsZeroGpuHoursWithoutEvidence()
    {
        const QByteArray jobs = readFault("gpus-not-accounted.txt");
        QCOMPARE(computeTotal(QueryEngine(loadTexts({jobs, "NodeName=g1 CPUs=16 Gres=gpu:4\n"})), "gpu_hours"), 0.0);
        QCOMPARE(computeTotal(QueryEngine(loadTexts({jobs, "AccountingStorageTRES=cpu\nNodeName=g1 CPUs=16\n"})),
                              "gpu_hours"),
                 0.0);

        // Accounting began on 2 March, after the node list was taken.
        const QByteArray earlierJobs =
            makeDayJobs({"ada|g1|cpu=1"}).replace("1|COMP", "9|COMP").replace("-03-0", "-02-0");
        const QueryEngine engine(loadTexts({earlierJobs, makeDayJobs({"ben|g1|cpu=1,gres/gpu=1", "cy|g1|cpu=1"}),
                                            readFault("gpus-not-accounted.nodes")}));
        QCOMPARE(formatGroups(engine, "user", "gpu_hours", {}), "ada=? ben=24 cy=0");
        QCOMPARE(getGpuCountCaveat({engine}), "GPU hours leave out 1 run whose GPUs Slurm did not record");
    }

    void takesOnlyTresOfPartialDrain()
    {
        const QueryEngine engine(
            loadTexts({readFault("events-degraded.txt"), readFault("one-day.txt"), readFault("two-nodes.conf")}));
        const ViewState view = makeDayView({2026, 12, 1});
        QCOMPARE(formatGroups(engine, "node", "cpu_down_share", view), "g1=0 g2=0");
        QCOMPARE(formatGroups(engine, "node", "mem_down_share", view), "g1=0 g2=0");
        QCOMPARE(formatGroups(engine, "node", "gpu_down_share", view), "g1=0.25 g2=0");
        QCOMPARE(computeTotal(engine, "gpu_down_share", view), 0.125);
    }

    void capsOverlappingOutagesAtNodeSize()
    {
        const QByteArray events =
            makeEvents({"|2026-01-01T00:00:00|Unknown|0|cpu=8,mem=8G,gres/gpu=4",
                        "g1|2026-03-02T00:00:00|Unknown|268435461|gres/gpu=1",
                        "g1|2026-03-02T06:00:00|2026-03-02T18:00:00|268435461|cpu=2,mem=1G,gres/gpu=2",
                        "g1|2026-03-02T12:00:00|2026-03-02T15:00:00|268435461|gres/gpu=3",
                        "g1|2026-03-02T21:00:00|Unknown|4098|cpu=8,mem=8G,gres/gpu=4"});
        const QueryEngine engine(
            loadTexts({makeDayJobs({"ada|g1|cpu=1"}), events, "NodeName=g1 CPUs=8 RealMemory=8192 Gres=gpu:4\n"}));
        // From the cluster's totals, and from the node.
        for (const ViewState& view : {makeDayView(), makeDayView({2026, 3, 2}, {{"node", {"g1"}}})}) {
            QCOMPARE(computeTotal(engine, "gpu_down_share", view),
                     (1 * 6 + 3 * 6 + 4 * 3 + 3 * 3 + 1 * 3) / (4 * 24.0));
            QCOMPARE(computeTotal(engine, "cpu_down_share", view), 2 * 12 / (8 * 24.0));
            QCOMPARE(computeTotal(engine, "gpu_planned_down_share", view), 3 / 24.0);
        }
    }

    void countsPoweredDownNodeAsPlannedDown()
    {
        const QueryEngine engine(
            loadTexts({readFault("events-powered-down.txt"), readFault("one-day.txt"), readFault("two-nodes.conf")}),
            {.includesAllUsers = true});
        ViewState view = makeDayView({2026, 12, 1});
        QCOMPARE(computeTotal(engine, "cpu_down_share", view), 0.0);
        QCOMPARE(computeTotal(engine, "cpu_planned_down_share", view), 0.5);
        const ResultTable nodes = buildChartById(engine, "least-used-nodes", view).data;
        QCOMPARE(nodes["node"].texts.front(), "g2");
        QCOMPARE(nodes["cpu_planned_down_share"].numbers.front(), 1.0);
        QCOMPARE(nodes["cpu_down_share"].numbers.front() + nodes["rest"].numbers.front(), 0.0);
        view.options = {{"normalize", "on"}};
        QCOMPARE(buildChartById(engine, "node-usage", view).series.back().name, "Planned down");
    }

    void countsNoHoursBeforeFirstClusterEvent()
    {
        const QueryEngine engine(
            loadTexts({makeDayJobs({"ada|g1|cpu=2"}), makeEvents({"|2026-03-02T18:00:00|Unknown|0|cpu=8,mem=8G"})}));
        QCOMPARE(computeTotal(engine, "cpu_allocation"), 0.25);
    }

    void averagesOverCoveredTime()
    {
        const QueryEngine engine(loadTestData({"slurm/season/slurmdbd.sql.zst"}));
        const ViewState year = {.range = {makeDayView({2026, 1, 1}).range.from, makeDayView({2027, 1, 1}).range.from}};
        QCOMPARE(qRound(computeTotal(engine, "cpus_running", year)), 268);
        QCOMPARE(computeTotal(engine, "cpus_running", year), 1344 * computeTotal(engine, "cpu_allocation", year));
        QVERIFY(!isKnown(computeTotal(engine, "cpus_running", makeDayView())));
    }

    void averagesOverCoveredTimeOfEachCluster()
    {
        const QByteArray header = "JobID|Cluster|Submit|Start|End|AllocCPUS\n";
        const QueryEngine engine(
            loadTexts({header + "1|east|2026-03-02T00:00:00|2026-03-02T00:00:00|2026-03-02T12:00:00|8\n",
                       header + "1|west|2026-03-09T00:00:00|2026-03-09T00:00:00|2026-03-09T06:00:00|4\n"}));
        QCOMPARE(formatGroups(engine, "cluster", "cpus_running", {}), "east=4 west=1");
    }

    void qualifiesNodesOnlyForClustersWithRunsOrNodes()
    {
        const QByteArrayList texts = {readFault("one-day.txt"), readFault("two-nodes.conf")};
        const auto getBusiestNode = [&](const QByteArray& otherText) {
            const ChartSpec spec =
                buildChartById(QueryEngine(loadTexts(texts + QByteArrayList{otherText})), "node-usage");
            return spec.categories.empty() ? spec.unavailableReason : spec.categories.front().name;
        };
        QCOMPARE(getBusiestNode("Cluster|Account|User|ParentName|Share\nc|lab||root|1\nother|lab||root|1\n"), "g1");
        QCOMPARE(getBusiestNode("ClusterName=other\nNodeName=g1 CPUs=8\n"), "c/g1");
    }
};

COREHOURS_TEST(GpuCapacityTest)

} // namespace corehours::test

#include "gpu_capacity_test.moc"
