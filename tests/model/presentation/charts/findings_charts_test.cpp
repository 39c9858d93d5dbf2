// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/suite.h"

namespace corehours::test {

ChartCases makeFindingsChartCases()
{
    using enum ChartSpec::Kind;
    const QStringList parts = {"Used", "Held but unused", "Failed", "Timed out", "Not measured"};
    const QStringList rows = {"Used", "Held but unused", "Ended early: failed", "Ended early: timed out",
                              "Not measured"};
    // The 18 hours of job 6 are on x1, which is not part of the capacity.
    constexpr double idleCpuHours = 48 * 72 - 8 * 12 - (236 - 18) - referencePlannedCpuHours;
    constexpr double totalCpuHours = 48 * 72 + 18;
    // A GPU job's cost is split by its GPU utilization, and any other job's by its CPU efficiency.
    constexpr double job3Cost = 40 * 0.5 + 10 * 3;
    constexpr double usedCost = (34 + 32) * 0.5 + 0.65 * job3Cost;
    constexpr double unusedCost = (6 + 96) * 0.5 + 0.35 * job3Cost;
    return {
        {.id = "ledger",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = rows + QStringList{"Idle", "Planned (jobs waited)", "Down"},
         .series = {{"CPU hours",
                     {34 + 32 + 22, (40 - 34) + (128 - 32) + (40 - 22), 6, 4, 18, idleCpuHours,
                      referencePlannedCpuHours, 8 * 12}}},
         .summaryParts = {formatExpectedPercent(88 / totalCpuHours) + " was used",
                          formatExpectedPercent(120 / totalCpuHours) + " was held but unused",
                          formatExpectedPercent(idleCpuHours / totalCpuHours) + " was idle"},
         .caveats = {"Includes 18 beyond the known capacity"}},
        {.id = "ledger",
         .options = {{"ledger", "gpu"}},
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {rows[0], rows[1], rows[3], rows[4], "Idle", "Down"},
         .series = {{"GPU hours", {0.65 * 10, 0.35 * 10, 4, 0, 6 * 72 - 14, 0}}},
         .summaryParts = {formatExpectedPercent(6.5 / (6 * 72)) + " was used",
                          formatExpectedPercent((6 * 72 - 14) / (6 * 72.0)) + " was idle"}},
        {.id = "ledger",
         .options = {{"ledger", "cost"}},
         .kind = Bars,
         .unit = Unit::Money,
         .categories = rows,
         .series = {{"Cost", {usedCost, unusedCost, 6 * 0.5, 4 * 0.5 + 4 * 2, 18 * 0.5}}},
         .summaryParts = {formatExpectedPercent(usedCost / (236 * 0.5 + 10 * 3 + 4 * 2)) + " was used"}},
        // Without TotalCPU, Used is unknown and has no row.
        {.id = "ledger",
         .getEngine = getPercentileEngine,
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"Not measured"},
         .series = {{"CPU hours", {20 * 21 / 60.0}}},
         .summaryParts = {"100% was not measured"},
         .caveats = {"Use is unknown without TotalCPU"}},
        {.id = "ledger-by-account",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"physics", "chemistry", "biophysics"},
         .series = {{parts[0], {34 + 32, 22, 0}},
                    {parts[1], {168 - 66, 40 - 22, 0}},
                    {parts[2], {0, 6, 0}},
                    {parts[3], {0, 0, 4}},
                    {parts[4], {18, 0, 0}}},
         .annotations = {formatExpectedPercent(102 / 186.0), formatExpectedPercent((18 + 6) / 46.0), "100%"},
         .summaryParts = {"physics had the most",
                          formatExpectedNumber(168 - 66) + " of " + formatExpectedNumber(168 + 18)}},
        // cy has no annotation, because more than half of the hours are not measured.
        {.id = "ledger-by-user",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"ada", "ben", "cy"},
         .series = {{parts[0], {34 + 32, 22, 0}},
                    {parts[1], {168 - 66, 40 - 22, 0}},
                    {parts[2], {0, 6, 0}},
                    {parts[3], {0, 0, 4}},
                    {parts[4], {0, 0, 18}}},
         .annotations = {formatExpectedPercent(102 / 168.0), formatExpectedPercent((18 + 6) / 46.0), ""},
         .summaryParts = {"ada had the most",
                          formatExpectedNumber(168 - 66) + " of " + formatExpectedNumber(40 + 128)}},
        {.id = "what-changed",
         .day = QDate(2026, 3, 3),
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"chemistry", "physics"},
         .series = {{"Increase", {40 + 6, unknown<double>}}, {"Decrease", {unknown<double>, 104 - 64}}},
         .annotations = {"from 0 to 46", "from 104 to 64"},
         .summaryParts = {"from " + formatExpectedNumber(40 + 64) + " to " + formatExpectedNumber(64 + 40 + 6),
                          "chemistry moved the most, up by " + formatExpectedNumber(40 + 6)}},
        {.id = "what-changed",
         .options = {{"changed", "jobs"}, {"changed_by", "user"}},
         .day = QDate(2026, 3, 4),
         .kind = Bars,
         .unit = Unit::Count,
         .categories = {"ben", "cy", "dee"},
         .series = {{"Increase", {unknown<double>, 2, 1}}, {"Decrease", {2, unknown<double>, unknown<double>}}},
         .summaryParts = {"from 2 to 3", "ben moved the most, down by 2"}},
    };
}

class FindingsChartsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesExpectedContent_data() { addChartCaseRows(makeFindingsChartCases()); }
    void matchesExpectedContent() { verifyCurrentChartCase(); }
};

COREHOURS_TEST(FindingsChartsTest)

} // namespace corehours::test

#include "findings_charts_test.moc"
