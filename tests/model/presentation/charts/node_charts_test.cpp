// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/suite.h"

namespace corehours::test {
namespace {

/// The reference cluster, resized so that job 3 takes all CPUs of g1 and job 5 all memory of g2.
const QueryEngine& getSmallGpuNodeEngine()
{
    static const QueryEngine engine(
        getReferenceEngine().sharedData(),
        {.nodes = {{{}, "g1", 8, 65536, 4}, {{}, "g2", 8, 8192, 2}}, .includesAllUsers = true});
    return engine;
}

} // namespace

ChartCases makeNodeChartCases()
{
    using enum ChartSpec::Kind;
    const QStringList days = getReferenceDayNames();
    // The allocated shares of each node's CPU capacity. Job 2 has 64 CPU hours on each of c1 and c2.
    constexpr double c1Share = (40 + 64) / (8 * 72.0);
    constexpr double c2Share = (64 + 6) / (8 * 72.0);
    constexpr double g1Share = 40 / (16 * 72.0);
    constexpr double g2Share = 4 / (8 * 72.0);

    // The cluster has 48 CPUs, 6 GPUs and 192 GiB. Job 6 is excluded, because the capacity of x1 is unknown.
    constexpr double cpuShare = (236 - 18) / (48 * 72.0);
    constexpr double gpuShare = (10 + 4) / (6 * 72.0);
    constexpr double memoryShare = (638 - 18) / (192 * 72.0);
    constexpr double cpuDownShare = 8 * 12 / (48 * 72.0);
    constexpr double memoryDownShare = 32 * 12 / (192 * 72.0);
    return {
        {.id = "node-usage",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = {"c1", "c2", "g1", "x1", "g2", "c3"},
         .series = {{"CPU hours", {40 + 64, 64 + 6, 40, 18, 4, 0}}},
         .summaryParts = {"6 nodes is c1", formatExpectedNumber(40 + 64) + " CPU hours", "1 ran nothing"}},
        {.id = "node-usage",
         .options = {{"node-order", "name"}},
         .colorBy = "user",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = {"c1", "c2", "c3", "g1", "g2", "x1"},
         .series = {{"ada", {40 + 64, 64, 0, 0, 0, 0}}, {"ben", {0, 6, 0, 40, 0, 0}}, {"cy", {0, 0, 0, 0, 4, 18}}},
         .summaryParts = {"6 nodes is c1", formatExpectedNumber(40 + 64) + " CPU hours"}},
        {.id = "node-usage",
         .options = {{"normalize", "on"}},
         .kind = Columns,
         .unit = Unit::Ratio,
         .categories = {"c1", "c2", "g1", "g2", "c3"},
         .series = {{"Allocated", {c1Share, c2Share, g1Share, g2Share, 0}}, {"Down", {0, 0, 0, 0, 12 / 72.0}}},
         .summaryParts = {"5 nodes is c1", formatExpectedPercent(c1Share) + " of its capacity"},
         .caveats = {"1 node of unknown capacity left out"}},
        {.id = "node-heat-map",
         .kind = HeatMap,
         .unit = Unit::Ratio,
         .categories = days,
         .series = {{"c1", {(40 + 32) / (8 * 24.0), 32 / (8 * 24.0), 0}},
                    {"c2", {32 / (8 * 24.0), (32 + 6) / (8 * 24.0), 0}},
                    {"c3", {0, 0, 0}},
                    {"g1", {0, 40 / (16 * 24.0), 0}},
                    {"g2", {0, 0, 4 / (8 * 24.0)}}},
         .summaryParts = {"5 nodes is c1", formatExpectedPercent(c1Share) + " of its capacity", "1 ran nothing"}},
        {.id = "node-heat-map",
         .options = {{"resource", "gpu"}},
         .kind = HeatMap,
         .unit = Unit::Ratio,
         .categories = days,
         .series = {{"g1", {0, 10 / (4 * 24.0), 0}}, {"g2", {0, 0, 4 / (2 * 24.0)}}},
         .summaryParts = {"2 nodes is g1", formatExpectedPercent(10 / (4 * 72.0)) + " of its capacity"}},
        {.id = "least-used-nodes",
         .kind = Table,
         .unit = Unit::Hours,
         .categories = {"c3", "g2", "g1", "c2", "c1"},
         .series = {{"Allocated", {0, g2Share, g1Share, c2Share, c1Share}},
                    {"Down", {12 / 72.0, 0, 0, 0, 0}},
                    {"Free", {1 - 12 / 72.0, 1 - g2Share, 1 - g1Share, 1 - c2Share, 1 - c1Share}}},
         .summaryParts = {"less than 10%", "3 of 5 nodes"}},
        {.id = "unknown-capacity-nodes",
         .kind = Table,
         .unit = Unit::Hours,
         .categories = {"x1"},
         .series = {{"CPU hours", {3 * 6}}},
         .summaryParts = {"1 node"}},
        {.id = "gpu-allocation-by-type",
         .kind = Bars,
         .unit = Unit::Ratio,
         .categories = {"a100", "v100"},
         .series = {{"Allocated", {10 / (4 * 72.0), 4 / (2 * 72.0)}}},
         .summaryParts = {formatExpectedPercent(10 / (4 * 72.0)) + " of the a100 GPUs",
                          formatExpectedPercent(4 / (2 * 72.0)) + " of the v100 GPUs"}},
        {.id = "stranded-gpus",
         .getEngine = getSmallGpuNodeEngine,
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"g1", "g2"},
         .series = {{"CPUs all taken", {2 * 5, 0}}, {"Memory all taken", {0, 1 * 4}}},
         .summaryParts = {"14 GPU hours", formatExpectedPercent(14 / (6 * 72.0)) + " of the GPU capacity",
                          "CPUs (71%) or memory (29%)", "g1 had the most"}},
        {.id = "allocation-gauges",
         .kind = Gauges,
         .unit = Unit::Ratio,
         .categories = {"CPU", "GPU", "Memory"},
         .series = {{"Allocated", {cpuShare, gpuShare, memoryShare}},
                    {"Down", {cpuDownShare, 0, memoryDownShare}},
                    {"Planned (jobs waited)", {referencePlannedCpuHours / (48 * 72), 0, 0}},
                    {"Idle",
                     {1 - cpuShare - cpuDownShare - referencePlannedCpuHours / (48 * 72), 1 - gpuShare,
                      1 - memoryShare - memoryDownShare}}},
         // 48 × 72, 6 × 72 and 192 × 72
         .annotations = {"of 3,456 CPU hours", "of 432 GPU hours", "of 13,824 GiB-hours"},
         .summaryParts = {formatExpectedPercent(cpuShare) + " of the CPUs",
                          formatExpectedPercent(gpuShare) + " of the GPUs",
                          formatExpectedPercent(memoryShare) + " of the memory"}},
        // In CPU seconds, from sreport reservation utilization.
        {.id = "reservations",
         .getEngine = getHarborEngine,
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"course", "demo", "service"},
         .series = {{"Used by jobs", {150'016 / 3600.0, 0, 0}},
                    {"Unused", {(587'328 + 990'656) / 3600.0, 384'000 / 3600.0, 0}},
                    {"Maintenance", {0, 0, 3'110'400 / 3600.0}}},
         .annotations = {"91% unused", "100% unused", ""},
         .summaryParts = {"93% of the reserved time went unused: 545 CPU hours", "the most in course"}},
        {.id = "allocation-over-time",
         .kind = Columns,
         .unit = Unit::Ratio,
         .categories = days,
         .series = {{"Allocated", {104 / (48 * 24.0), 110 / (48 * 24.0), (22 - 18) / (48 * 24.0)}},
                    {"Down", {0, 8 * 12 / (48 * 24.0), 0}},
                    {"Planned (jobs waited)",
                     {referencePlannedCpuHoursByDay[0] / (48 * 24), referencePlannedCpuHoursByDay[1] / (48 * 24),
                      referencePlannedCpuHoursByDay[2] / (48 * 24)}}},
         .summaryParts = {"from " + formatExpectedPercent(104 / (48 * 24.0)),
                          "to " + QString::number(100 * 4 / (48 * 24.0), 'f', 1) + u'%'}},
        {.id = "allocation-over-time",
         .options = {{"resource", "gpu"}},
         .kind = Columns,
         .unit = Unit::Ratio,
         .categories = days,
         .series = {{"Allocated", {0, 10 / (6 * 24.0), 4 / (6 * 24.0)}}},
         .summaryParts = {"from 0%", "to " + formatExpectedPercent(4 / (6 * 24.0))}},
    };
}

class NodeChartsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesExpectedContent_data() { addChartCaseRows(makeNodeChartCases()); }
    void matchesExpectedContent() { verifyCurrentChartCase(); }
};

COREHOURS_TEST(NodeChartsTest)

} // namespace corehours::test

#include "node_charts_test.moc"
