// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/capacity_estimate.h"
#include "model/query/caveats.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

#include <rapidcheck.h>

namespace corehours::test {

class CapacityEstimateTest : public QObject {
    Q_OBJECT

    static inline const QByteArray header = "JobID|State|Start|End|Elapsed|AllocTRES|NodeList|Partition\n";

    static QByteArray formatRunLine(int id, int start, int end, const QByteArray& tres, const QByteArray& nodeList,
                                    int suspendedSeconds = 0)
    {
        constexpr int baseTimestamp = 1'700'000'000;
        return QString("%1|COMPLETED|%2|%3|00:00:%4|%5|%6|batch\n")
            .arg(id)
            .arg(baseTimestamp + start)
            .arg(baseTimestamp + end)
            .arg(end - start - suspendedSeconds, 2, 10, QChar('0'))
            .arg(QString(tres), QString(nodeList))
            .toUtf8();
    }

    static QStringList formatNodeSizes(const std::vector<Node>& nodes)
    {
        QStringList lines;
        for (const Node& node : nodes)
            lines << QString("%1 %2 %3 %4%5")
                         .arg(node.name)
                         .arg(node.cpuCount)
                         .arg(node.memory)
                         .arg(node.gpuCount)
                         .arg(node.isEstimate ? " estimate" : "");
        return lines;
    }

private slots:
    void omitsEstimateCaveatForClusterTotals()
    {
        const auto data = loadTestData({"slurm/season/slurmdbd.sql.zst"});
        const QueryEngine engine(
            data,
            {.nodes = {{.cluster = data->clusters.front(), .name = "cn0001", .cpuCount = 8, .isEstimate = true}}});
        QVERIFY(getCapacityCaveat({engine}, CapacityLevel::Cluster).isEmpty());
        QCOMPARE(getCapacityCaveat({engine}, CapacityLevel::Node), "Capacity is an estimate");
        QCOMPARE(getCapacityCaveat({engine, {.filters = {{"node", {"cn0001"}}}}}, CapacityLevel::Cluster),
                 "Capacity is an estimate");
        QVERIFY(getCapacityCaveat({engine, {.filters = {{"node", {"cn0002"}}}}}, CapacityLevel::Node).isEmpty());
    }

    void estimatesEachResourceFromPeakAllocation()
    {
        const QueryEngine engine(loadText(header + formatRunLine(1, 0, 20, "cpu=8,mem=2G,node=2", "n[1-2]") +
                                          formatRunLine(2, 10, 20, "cpu=2,mem=1G,gres/gpu=2,node=1", "n1") +
                                          formatRunLine(3, 20, 30, "cpu=1,mem=9G,node=1", "n1")));
        const std::vector<Node> nodes = estimateNodeCapacities(engine);
        QCOMPARE(formatNodeSizes(nodes), QStringList({"n1 6 9216 2 estimate", "n2 4 1024 0 estimate"}));
        QCOMPARE(nodes.front().partitions, QStringList{"batch"});
    }

    void doesNotAddSuspendedRunToPreemptingRun()
    {
        const QueryEngine engine(loadText(header + formatRunLine(1, 0, 50, "cpu=8,mem=1G,node=1", "n1", 10) +
                                          formatRunLine(2, 10, 20, "cpu=8,mem=1G,node=1", "n1")));
        QCOMPARE(estimateNodeCapacities(engine).at(0).cpuCount, 8);
    }

    void keepsEditedNodesAndRecomputesEstimates()
    {
        Site site;
        site.nodes = {{.name = "n1", .cpuCount = 64, .memory = 1, .gpuCount = 0},
                      {.name = "n2", .cpuCount = 99, .isEstimate = true}};
        const QueryEngine engine(loadText(header + formatRunLine(1, 0, 20, "cpu=8,mem=2G,node=2", "n[1-2]")), site);
        QCOMPARE(formatNodeSizes(estimateNodeCapacities(engine)), QStringList({"n1 64 1 0", "n2 4 1024 0 estimate"}));
    }

    void doesNotEstimateConfiguredNodes()
    {
        QVERIFY(estimateNodeCapacities(QueryEngine(loadTestData({"slurm/26.05/pipe.txt", "slurm/26.05/slurm.conf"})))
                    .empty());
    }

    void matchesPerSecondReference()
    {
        QVERIFY(rc::check([] {
            QByteArray text = header;
            std::vector<Count> allocatedCpusBySecond(60);
            for (int id = *rc::gen::inRange(1, 20); id > 0; --id) {
                const int start = *rc::gen::inRange(0, 30);
                const int end = start + *rc::gen::inRange(1, 30);
                const Count cpuCount = *rc::gen::inRange(1, 9);
                text += formatRunLine(id, start, end, "cpu=" + QByteArray::number(cpuCount), "n1");
                for (int second = start; second < end; ++second)
                    allocatedCpusBySecond[second] += cpuCount;
            }
            RC_ASSERT(estimateNodeCapacities(QueryEngine(loadText(text))).at(0).cpuCount ==
                      *std::max_element(allocatedCpusBySecond.begin(), allocatedCpusBySecond.end()));
        }));
    }
};

COREHOURS_TEST(CapacityEstimateTest)

} // namespace corehours::test

#include "capacity_estimate_test.moc"
