// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/suite.h"

namespace corehours::test {

ChartCases makeUsageChartCases()
{
    using enum ChartSpec::Kind;
    const QStringList days = getReferenceDayNames();
    const QStringList hourBins = makeBinNames({"0", "0.1", "0.3", "1", "3", "10", "30", "100", "300"});

    // The CPUs requested × the hours in the queue, for each day.
    constexpr double queued[] = {4 * 5 / 60.0 + 16 * 4, 8 * 1.5 + 1 * (11 + 20 / 60.0),
                                 1 * 40 / 60.0 + 3 * 20 / 3600.0 + 8 * 3};
    const std::vector<double> costs = {104 * 0.5, 110 * 0.5 + 10 * 3, 22 * 0.5 + 4 * 2};
    const double totalCost = costs[0] + costs[1] + costs[2];

    const auto estimateKwh = [](double usedCpuHours, double gpuHours, double gibibyteHours) {
        return 1.5 * (usedCpuHours * 10 + gpuHours * 200 + gibibyteHours * 0.5) / 1000;
    };
    // Job 2 has a measured 10 kWh over two days. Job 6 has no measured CPU time, so its energy is unknown.
    const std::vector<double> kwh = {estimateKwh(34, 0, 160) + 10 / 2.0,
                                     10 / 2.0 + estimateKwh(22, 10, 160) + estimateKwh(0.3, 0, 12),
                                     estimateKwh(5, 4, 32)};
    const double totalKwh = kwh[0] + kwh[1] + kwh[2];
    const std::vector<double> watts = {kwh[0] * 1000 / 24, kwh[1] * 1000 / 24, kwh[2] * 1000 / 24};
    const std::vector<double> co2Kilograms = {kwh[0] * 0.4, kwh[1] * 0.4, kwh[2] * 0.4};
    return {
        {.id = "active-users",
         .kind = Columns,
         .unit = Unit::Count,
         .categories = days,
         .series = {{"Active users", {1, 2, 2}}},
         .summaryParts = {"from 1 in the first", "to 2 in the last"}},
        // The partitions are ordered by their number of runs.
        {.id = "active-users",
         .colorBy = "partition",
         .kind = Lines,
         .unit = Unit::Count,
         .categories = days,
         .series = {{"cpu", {1, 2, 2}}, {"gpu", {0, 1, 1}}},
         .summaryParts = {"from 1 in the first", "to 2 in the last"}},
        {.id = "jobs-submitted",
         .kind = Columns,
         .unit = Unit::Count,
         .categories = days,
         .series = {{"Jobs", {2, 2, 3}}},
         .summaryParts = {"7 jobs in all", "3 (4 Mar 2026)"}},
        {.id = "cpu-hours",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = days,
         .series = {{"CPU hours", {4 * 10 + 16 * 4, 16 * 4 + 8 * 5 + 2 * 3, 1 * 4 + 3 * 6}}},
         .summaryParts = {formatExpectedNumber(104 + 110 + 22) + " CPU hours in all", "110 (3 Mar 2026)"}},
        {.id = "gpu-hours",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = days,
         .series = {{"GPU hours", {0, 2 * 5, 1 * 4}}},
         .summaryParts = {formatExpectedNumber(10 + 4) + " GPU hours in all", "10 (3 Mar 2026)"}},
        {.id = "mem-hours",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = days,
         .series = {{"Memory GiB-hours", {16 * 10 + 32 * 4, 32 * 4 + 32 * 5 + 4 * 3, 8 * 4 + 3 * 6}}},
         .summaryParts = {formatExpectedNumber(288 + 300 + 50) + " GiB-hours", "300 (3 Mar 2026)"}},
        // 4, 6 | 18 | 40, 40 | 128
        {.id = "cpu-hours-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = hourBins,
         .series = {{"Runs", {0, 0, 0, 0, 2, 1, 2, 1}}},
         .summaryParts = {formatExpectedPercent(3 / 6.0), "less than 30 CPU hours"}},
        {.id = "cpu-hours-histogram",
         .options = {{"weight", "hours"}},
         .kind = Histogram,
         .unit = Unit::Hours,
         .categories = hourBins,
         .series = {{"CPU hours", {0, 0, 0, 0, 4 + 6, 18, 40 + 40, 128}}},
         .summaryParts = {"100%", "less than 300 CPU hours"}},
        // 4 | 10
        {.id = "gpu-hours-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = hourBins.first(6),
         .series = {{"Runs", {0, 0, 0, 0, 1, 1}}},
         .summaryParts = {formatExpectedPercent(1 / 2.0), "less than 10 GPU hours"}},
        // 12, 18 | 32 | 160, 160, 256
        {.id = "mem-hours-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = hourBins,
         .series = {{"Runs", {0, 0, 0, 0, 0, 2, 1, 3}}},
         .summaryParts = {formatExpectedPercent(3 / 6.0), "less than 100 GiB-hours"}},
        {.id = "gpu-hours-by-type",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = days,
         .series = {{"a100", {0, 2 * 5, 0}}, {"v100", {0, 0, 1 * 4}}},
         .summaryParts = {formatExpectedNumber(10 + 4) + " GPU hours in all"}},
        {.id = "demand",
         .kind = Lines,
         .unit = Unit::Count,
         .categories = days,
         .series = {{"Running", {104 / 24.0, 110 / 24.0, 22 / 24.0}},
                    {"Queued", {queued[0] / 24, queued[1] / 24, queued[2] / 24}}},
         .summaryParts = {"held " + formatExpectedNumber(236 / 72.0) + " CPUs",
                          "waited for " + formatExpectedNumber((queued[0] + queued[1] + queued[2]) / 72)}},
        {.id = "demand",
         .options = {{"demand", "gpu"}},
         .kind = Lines,
         .unit = Unit::Count,
         .categories = days,
         .series = {{"Running", {0, 10 / 24.0, 4 / 24.0}}, {"Queued", {0, 2 * 1.5 / 24, 1 * 40 / 60.0 / 24}}},
         .summaryParts = {"held " + QString::number(14 / 72.0, 'f', 2) + " GPUs",
                          "waited for " + QString::number((3 + 40 / 60.0) / 72, 'f', 2)}},
        {.id = "footprint-figures",
         .kind = Metrics,
         .unit = Unit::Count,
         .categories = {"Cost", "Energy", "Power", "CO₂"},
         .series = {{"value", {totalCost, totalKwh, totalKwh * 1000 / 72, totalKwh * 0.4}},
                    {"previous", std::vector(4, unknown<double>)},
                    {"Cost", costs},
                    {"Energy", kwh},
                    {"Power", watts},
                    {"CO₂", co2Kilograms}},
         .summaryParts = {formatExpectedNumber(totalCost) + " EUR", formatExpectedNumber(totalKwh) + " kWh",
                          formatExpectedNumber(totalKwh * 0.4) + " kg"}},
        {.id = "cost",
         .kind = Columns,
         .unit = Unit::Money,
         .categories = days,
         .series = {{"Cost", costs}},
         .summaryParts = {formatExpectedNumber(totalCost) + " EUR in all",
                          formatExpectedNumber(costs[1]) + " (3 Mar 2026)"}},
        {.id = "energy",
         .kind = Columns,
         .unit = Unit::KilowattHours,
         .categories = days,
         .series = {{"Energy", kwh}},
         .summaryParts = {formatExpectedNumber(totalKwh) + " kWh in all"},
         .caveats = {"Measured for " + formatExpectedPercent(10 / totalKwh) + " of the energy",
                     "Estimate: PUE 1.5, 10 W a core, 200 W a GPU, 0.5 W a GiB"}},
        {.id = "power",
         .kind = Columns,
         .unit = Unit::Watts,
         .categories = days,
         .series = {{"Power", watts}},
         .summaryParts = {formatExpectedNumber(totalKwh * 1000 / 72) + " W on average"}},
        {.id = "co2",
         .kind = Columns,
         .unit = Unit::Kilograms,
         .categories = days,
         .series = {{"CO₂", co2Kilograms}},
         .summaryParts = {formatExpectedNumber(totalKwh * 0.4) + " kg in all"},
         .caveats = {"400 g CO₂ a kWh"}},
    };
}

class UsageChartsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesExpectedContent_data() { addChartCaseRows(makeUsageChartCases()); }
    void matchesExpectedContent() { verifyCurrentChartCase(); }
};

COREHOURS_TEST(UsageChartsTest)

} // namespace corehours::test

#include "usage_charts_test.moc"
