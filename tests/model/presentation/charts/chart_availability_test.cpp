// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {
namespace {

/// Fails the test unless exactly the charts in `expectedIds` are unavailable in the initial view of `engine`.
void verifyUnavailableCharts(const QueryEngine& engine, const QStringList& expectedIds)
{
    QStringList errors;
    for (const QString& id : expectedIds) {
        if (!std::ranges::contains(getChartDefinitions(), id, &ChartDefinition::id))
            errors << id + " is not in the catalogue";
    }
    for (const ChartDefinition& chart : getChartDefinitions()) {
        const QString reason = buildChartById(engine, chart.id).unavailableReason;
        if (reason.isEmpty() == expectedIds.contains(chart.id))
            errors << chart.id + (reason.isEmpty() ? " is available" : " is unavailable: " + reason);
    }
    QVERIFY2(errors.isEmpty(), qPrintable(errors.join(u'\n')));
}

QStringList getGpuChartIds()
{
    return {"gpu-hours", "gpu-hours-histogram",    "gpu-hours-by-type", "gpu-utilization-histogram",
            "job-gpus",  "gpu-allocation-by-type", "stranded-gpus"};
}

} // namespace

/// The layout suite accepts an unavailable chart, so this suite asserts which charts its samples produce.
/// what-changed is unavailable in every initial view: the range is the coverage, so the previous range has no data.
class ChartAvailabilityTest : public QObject {
    Q_OBJECT

private slots:
    void hasContentCaseForEveryChart()
    {
        QStringList testedIds;
        for (const auto makeCases :
             {makeOverviewChartCases, makeUsageChartCases, makeEfficiencyChartCases, makeNodeChartCases,
              makeTimingChartCases, makeSizeChartCases, makeFindingsChartCases}) {
            for (const ChartCase& chartCase : makeCases())
                testedIds << chartCase.id;
        }
        QStringList untestedIds;
        for (const ChartDefinition& chart : getChartDefinitions()) {
            if (!testedIds.contains(chart.id))
                untestedIds << chart.id;
        }
        QCOMPARE(untestedIds.join(u' '), QString());
    }

    void makesEveryChartFromDemo()
    {
        const std::shared_ptr<const Dataset> demo = loadDataset({{Source::Kind::Demo}});
        const QueryEngine engine(demo, Site{.rates = {{.cpu = 0.01, .gpu = 0.5}}, .currency = "EUR"});
        // The demo lists the capacity of every node.
        verifyUnavailableCharts(engine, {"unknown-capacity-nodes", "what-changed"});

        ViewState lastWeek = makeInitialView(*demo);
        lastWeek.range.from = lastWeek.range.to - 7 * secondsPerDay;
        QCOMPARE(buildChartById(engine, "what-changed", lastWeek).unavailableReason, QString());
    }

    void makesChartsFromReferenceCluster()
    {
        verifyUnavailableCharts(getReferenceEngine(), {"reservations", "stranded-gpus", "what-changed"});
    }

    void makesChartsFromSeason()
    {
        // The sample has no rates, no GPU utilization and no stranded GPU, and lists every node.
        verifyUnavailableCharts(getSeasonEngine(), {"cost", "reservations", "gpu-utilization-histogram",
                                                    "stranded-gpus", "unknown-capacity-nodes", "what-changed"});
    }

    void makesChartsFromSixJobs()
    {
        // The sample has no rates and no GPUs, and lists every node.
        verifyUnavailableCharts(getSixJobEngine(),
                                getGpuChartIds() +
                                    QStringList{"cost", "reservations", "unknown-capacity-nodes", "what-changed"});
    }

    void makesChartsFromJobsOfManyUsers_data()
    {
        QTest::addColumn<int>("userCount");
        QTest::newRow("1 user") << 1;
        QTest::newRow("30 users") << 30;
    }

    void makesChartsFromJobsOfManyUsers()
    {
        QFETCH(const int, userCount);
        // The sample has no rates, GPUs, memory, time limits or node sizes. Estimating energy needs memory.
        const QStringList memoryIds = {"mem-hours", "mem-hours-histogram", "mem-efficiency-histogram", "job-memory"};
        const QStringList energyIds = {"footprint-figures", "energy", "power", "co2"};
        const QStringList timeLimitIds = {"time-efficiency-histogram", "wait-by-time-limit"};
        const QStringList capacityIds = {"allocation-gauges", "allocation-over-time", "least-used-nodes"};
        verifyUnavailableCharts(QueryEngine(loadText(makeOneJobPerUserText(userCount))),
                                getGpuChartIds() + memoryIds + energyIds + timeLimitIds + capacityIds +
                                    QStringList{"cost", "reservations", "what-changed"});
    }
};

COREHOURS_TEST(ChartAvailabilityTest)

} // namespace corehours::test

#include "chart_availability_test.moc"
