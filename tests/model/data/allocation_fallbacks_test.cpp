// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/seff_report.h"
#include "model/query/caveats.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTest>

namespace corehours::test {

class AllocationFallbacksTest : public QObject {
    Q_OBJECT

    static QString getCaveats(const std::shared_ptr<const Dataset>& data, const QString& key,
                              const ViewState& view = {})
    {
        const QueryEngine engine(data);
        return getFallbackCaveats({engine, view}, {key}).join(u'\n');
    }

    static bool hasEqualValues(const ChartSpec& a, const ChartSpec& b)
    {
        const auto isEqual = [](double x, double y) { return x == y || (!isKnown(x) && !isKnown(y)); };
        return std::ranges::equal(a.data.columns, b.data.columns, [&](const ResultColumn& x, const ResultColumn& y) {
            return x.texts == y.texts && std::ranges::equal(x.numbers, y.numbers, isEqual);
        });
    }

private slots:
    void usesAndLabelsFallback_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("measure");
        QTest::addColumn<double>("expectedValue");
        QTest::addColumn<QString>("expectedCaveat");
        const QByteArray requestOnly = readTestData("faults/reqcpus-only.txt");
        const char* requestCaveat = "Requested CPUs stand in for the allocated CPUs of 1 run";
        QTest::newRow("ReqCPUS") << requestOnly << "cpu_hours" << 4.0 << requestCaveat;
        QTest::newRow("ReqCPUS, efficiency") << requestOnly << "cpu_efficiency" << 0.75 << requestCaveat;
        QTest::newRow("ReqCPUS, unrelated") << requestOnly << "cpu_used_hours" << 3.0 << "";
        QTest::newRow("CPUTimeRAW") << readTestData("faults/cputime-only.txt") << "cpu_hours" << 3.0
                                    << "The CPU hours of 2 runs come from CPUTime";
        QTest::newRow("CPUTime, efficiency") << QByteArray("JobID|CPUTime|TotalCPU|ReqCPUS\n1|04:00:00|01:00:00|3\n")
                                             << "cpu_efficiency" << 0.25 << "The CPU hours of 1 run come from CPUTime";
        QTest::newRow("NodeList") << QByteArray("JobID|Elapsed|NodeList\n1|02:00:00|n[1-3],m7\n") << "node_hours" << 8.0
                                  << "The nodes of 1 run are counted from the node list";
        QTest::newRow("ReqNodes") << QByteArray("JobID|Elapsed|ReqNodes\n1|02:00:00|3\n") << "node_hours" << 6.0
                                  << "Requested nodes stand in for the allocated nodes of 1 run";
        QTest::newRow("ReqTRES") << QByteArray("JobID|Elapsed|ReqTRES\n1|02:00:00|cpu=1,gres/gpu=2\n") << "gpu_hours"
                                 << 4.0 << "Requested GPUs stand in for the allocated GPUs of 1 run";
        const QByteArray header = "JobID|State|Elapsed|AllocCPUS|ReqCPUS\n1|COMPLETED|01:00:00|2|1\n";
        QTest::newRow("AllocCPUS 0") << header + "2|COMPLETED|01:00:00|0|4\n" << "cpu_hours" << 6.0 << requestCaveat;
        QTest::newRow("AllocCPUS 0, no request")
            << header + "2|COMPLETED|01:00:00|0|\n"
            << "cpu_hours" << 2.0 << "The CPUs of 1 run are not recorded, and are left out";
        QTest::newRow("cancelled while waiting") << header + "2|CANCELLED|00:00:00|0|4\n" << "cpu_hours" << 2.0 << "";
    }

    void usesAndLabelsFallback()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, measure);
        const auto data = loadText(text);
        const SubsetExport anonymized{.anonymizationLevel = AnonymizationLevel::All};
        for (const auto& dataset :
             {data, SavedWorkspace(data).reopen().data, SavedWorkspace(data, {}, anonymized).reopen().data}) {
            QTEST(computeTotal(dataset, measure), "expectedValue");
            QTEST(getCaveats(dataset, measure), "expectedCaveat");
        }
    }

    void takesZeroCpusAsUnknown()
    {
        const auto data = loadText("JobID|State|Elapsed|AllocCPUS|CPUTimeRAW\n7|COMPLETED|01:00:00|0|0\n");
        QVERIFY(!isKnown(computeTotal(data, "cpu_hours")));
        QVERIFY(formatImportNotes(*data).join(u'\n').contains("AllocCPUS is 0 although the job ran"));
    }

    void prefersRecordedAllocationInMerge()
    {
        const Source recorded = makePastedSource("JobID|State|Elapsed|AllocCPUS|NNodes\n7|COMPLETED|01:00:00|8|1\n");
        for (const char* columns :
             {"ReqCPUS|NodeList\n7|COMPLETED|01:00:00|4|n[1-2]\n", "AllocCPUS|NNodes\n7|COMPLETED|01:00:00|0|0\n"}) {
            const QByteArray text = QByteArray("JobID|State|Elapsed|") + columns;
            const SavedWorkspace saved(loadText(text));
            for (const Source& first : {Source{.path = saved.path()}, makePastedSource(text)}) {
                const auto data = loadDataset({first, recorded});
                QCOMPARE(computeTotal(data, "cpu_hours"), 8);
                QCOMPARE(computeTotal(data, "node_hours"), 1);
                QCOMPARE(getCaveats(data, "cpu_hours") + getCaveats(data, "node_hours"), QString());
            }
        }
        const SavedWorkspace saved(loadTestData({"faults/reqcpus-only.txt"}));
        const auto data = loadDataset({{.path = saved.path()}, makePastedSource("JobID|User\n1160|ada\n")});
        QCOMPARE(computeTotal(data, "cpu_hours"), 4);
        QVERIFY(!getCaveats(data, "cpu_hours").isEmpty());
    }

    void labelsEveryChartThatDependsOnFallback()
    {
        const auto loadWithRequests = [](int cpuCount) {
            QByteArray text = "JobID|User|Account|JobName|State|Submit|Start|End|ReqCPUS|TotalCPU|NodeList\n";
            for (int id = 1; id < 9; ++id)
                text +=
                    QString("%1|u%2|a%2|fit|COMPLETED|2026-03-0%1T08:00:00|2026-03-0%1T09:00:00|2026-03-0%1T19:00:00|"
                            "%3|05:00:00|n1\n")
                        .arg(id)
                        .arg(id % 2)
                        .arg(cpuCount)
                        .toUtf8();
            return loadDataset({makePastedSource(text), makePastedSource("NodeName=n[1-2] CPUs=64 RealMemory=1000\n")},
                               makeLoadOptions("UTC"));
        };
        const Site site{.rates = {{.cpu = 0.01}}};
        const QueryEngine engine(loadWithRequests(4), site), otherEngine(loadWithRequests(40), site);
        QStringList dependentIds, unlabelledIds;
        for (const ChartDefinition& chart : getChartDefinitions()) {
            const ChartSpec spec = buildChartById(engine, chart.id);
            // These two show the request itself.
            if (chart.id == "job-cpus" || chart.id == "wait-by-size" || !spec.unavailableReason.isEmpty() ||
                hasEqualValues(spec, buildChartById(otherEngine, chart.id)))
                continue;
            dependentIds << chart.id;
            if (!spec.getCaveatTexts().contains("Requested CPUs stand in for the allocated CPUs of 8 runs"))
                unlabelledIds << chart.id;
        }
        QVERIFY(dependentIds.size() > 10);
        QCOMPARE(unlabelledIds.join(u' '), QString());
        QCOMPARE(buildChartById(engine, "wait-histogram").getCaveatTexts(), QStringList());
        QCOMPARE(buildChartById(engine, "job-nodes").unavailableReason, QString());
        QVERIFY(getRunWarnings(engine.data(), 0).join(u' ').contains("Requested CPUs stand in"));
        QCOMPARE(getCaveats(engine.sharedData(), "cpu_hours", {.filters = {{"user", {"u1"}}}}),
                 "Requested CPUs stand in for the allocated CPUs of 4 runs");
    }

    void ranksByGpuHoursWithoutCpus()
    {
        const QueryEngine engine(loadText("JobID|User|Elapsed|AllocGRES\n1|ada|01:00:00|gpu:2\n"));
        QCOMPARE(buildChartById(engine, "top-users", {.options = {{"resource", "gpu"}}}).getCategoryTotal(0), 2);
    }
};

COREHOURS_TEST(AllocationFallbacksTest)

} // namespace corehours::test

#include "allocation_fallbacks_test.moc"
