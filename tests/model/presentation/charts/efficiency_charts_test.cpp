// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/suite.h"

namespace corehours::test {

ChartCases makeEfficiencyChartCases()
{
    using enum ChartSpec::Kind;
    const QStringList days = getReferenceDayNames();
    const QStringList bins = makeBinNames({"0%", "10%", "20%", "30%", "40%", "50%", "60%", "70%", "80%", "90%", "100%"})
                             << "over 100%";
    const QStringList users = {"ada", "ben", "cy"};
    // Job 5 is capped at its 4 allocated hours, and job 6 is not measured.
    constexpr double cpuEfficiency = (34 + 32 + 22 + 0.3 + 4) / (40 + 128 + 40 + 6 + 4);
    constexpr double memoryEfficiency = (12 * 10 + 4 * 8 + 14 * 5 + 1 * 3 + 6.5 * 4) / (160 + 256 + 160 + 12 + 32);
    return {
        // Jobs 1 to 5: 34/40, 32/128, 22/40, 0.3/6, 5/4
        {.id = "cpu-efficiency-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = bins,
         .series = {{"Runs", {1, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1}}},
         .summaryParts = {"is " + formatExpectedPercent(cpuEfficiency),
                          formatExpectedPercent(2 / 5.0) + " of the measured jobs"},
         .caveats = {"Measured on " + formatExpectedPercent((236 - 18) / 236.0) + " of the CPU hours"}},
        {.id = "cpu-efficiency-histogram",
         .options = {{"weight", "hours"}},
         .kind = Histogram,
         .unit = Unit::Hours,
         .categories = bins,
         .series = {{"CPU hours", {6, 0, 128, 0, 0, 40, 0, 0, 40, 0, 4}}},
         .summaryParts = {"is " + formatExpectedPercent(cpuEfficiency),
                          formatExpectedPercent((6 + 128) / 218.0) + " of the measured CPU hours"}},
        // Jobs 1 to 5: 12/16, 4/32, 14/32, 1/4, 6.5/8
        {.id = "mem-efficiency-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = bins,
         .series = {{"Runs", {0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0}}},
         .summaryParts = {"is " + formatExpectedPercent(memoryEfficiency),
                          formatExpectedPercent(3 / 5.0) + " of the measured jobs"},
         .caveats = {"Measured on " + formatExpectedPercent((638 - 18) / 638.0) + " of the GiB-hours of memory"}},
        // Jobs 1 to 6: 10/12, 8/24, 5/8, 3/48, 4/4, 6/24. Exactly 100% is in the tenth bin.
        {.id = "time-efficiency-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = bins,
         .series = {{"Runs", {1, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0}}},
         .summaryParts = {"is " + formatExpectedPercent((10 + 8 + 5 + 3 + 4 + 6.0) / (12 + 24 + 8 + 48 + 4 + 24)),
                          formatExpectedPercent(3 / 6.0) + " of the measured jobs"}},
        {.id = "gpu-utilization-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = bins,
         .series = {{"Runs", {0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0}}},
         .summaryParts = {"is " + formatExpectedPercent((0.65 * 10 + 0.15 * 4) / (10 + 4)),
                          formatExpectedPercent(1 / 2.0) + " of the measured jobs"}},
        {.id = "efficiency-over-time",
         .kind = Lines,
         .unit = Unit::Ratio,
         .categories = days,
         .series = {{"CPU efficiency", {(34 + 16.0) / (40 + 64), (16 + 22 + 0.3) / (64 + 40 + 6), 4 / 4.0}}},
         .summaryParts = {"from " + formatExpectedPercent(50 / 104.0), "to 100%"}},
        {.id = "efficiency-over-time",
         .options = {{"efficiency", "mem"}},
         .kind = Lines,
         .unit = Unit::Ratio,
         .categories = days,
         .series = {{"Memory efficiency",
                     {(12 * 10 + 4 * 4.0) / (160 + 128), (4 * 4 + 14 * 5 + 1 * 3.0) / (128 + 160 + 12), 6.5 / 8}}},
         .summaryParts = {"from " + formatExpectedPercent(136 / 288.0), "to " + formatExpectedPercent(6.5 / 8)}},
        {.id = "efficiency-over-time",
         .colorBy = "partition",
         .kind = Lines,
         .unit = Unit::Ratio,
         .categories = days,
         .series = {{"cpu", {(34 + 16.0) / (40 + 64), (16 + 0.3) / (64 + 6), unknown<double>}},
                    {"gpu", {unknown<double>, 22 / 40.0, 4 / 4.0}}},
         .summaryParts = {"from " + formatExpectedPercent(50 / 104.0), "to 100%"}},
        {.id = "user-efficiency",
         .kind = Scatter,
         .unit = Unit::Ratio,
         .categories = users,
         .series = {{"CPU efficiency", {(34 + 32) / 168.0, (22 + 0.3) / 46, 4 / 4.0}},
                    {"Allocated CPU hours", {40 + 128, 40 + 6, 4 + 18}}},
         .summaryParts = {"ada", "efficiency of " + formatExpectedPercent(66 / 168.0)}},
        // A user's point is in the series of the partition with most of that user's hours.
        {.id = "user-efficiency",
         .colorBy = "partition",
         .kind = Scatter,
         .unit = Unit::Ratio,
         .categories = users,
         .series = {{"cpu", {(34 + 32) / 168.0, unknown<double>, 4 / 4.0}},
                    {"gpu", {unknown<double>, (22 + 0.3) / 46, unknown<double>}},
                    {"Allocated CPU hours", {40 + 128, 40 + 6, 4 + 18}}},
         .summaryParts = {"ada", "efficiency of " + formatExpectedPercent(66 / 168.0)}},
        {.id = "unused-by-user",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = users,
         .series = {{"Unused CPU hours", {168 - 34 - 32, 46 - 22 - 0.3, 0}}},
         .annotations = {formatExpectedPercent(66 / 168.0) + " efficient",
                         formatExpectedPercent(22.3 / 46) + " efficient", "100% efficient"},
         .summaryParts = {"ada accounts for " + formatExpectedPercent(102 / (102 + 23.7))}},
        {.id = "unused-by-user",
         .options = {{"efficiency", "mem"}},
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = users,
         .series = {{"Unused GiB-hours of memory",
                     {(16 - 12) * 10 + (32 - 4) * 8, (32 - 14) * 5 + (4 - 1) * 3, (8 - 6.5) * 4}}},
         .summaryParts = {"ada accounts for " + formatExpectedPercent(264.0 / (264 + 99 + 6))}},
    };
}

class EfficiencyChartsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesExpectedContent_data() { addChartCaseRows(makeEfficiencyChartCases()); }
    void matchesExpectedContent() { verifyCurrentChartCase(); }
};

COREHOURS_TEST(EfficiencyChartsTest)

} // namespace corehours::test

#include "efficiency_charts_test.moc"
