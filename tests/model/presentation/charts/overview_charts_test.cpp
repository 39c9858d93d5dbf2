// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/suite.h"

namespace corehours::test {

ChartCases makeOverviewChartCases()
{
    using enum ChartSpec::Kind;
    const QStringList days = getReferenceDayNames();
    constexpr double cpuHours = 40 + 128 + 40 + 6 + 4 + 18;
    // Job 5 is capped at its 4 allocated hours, and job 6 is not measured.
    constexpr double cpuEfficiency = (34 + 32 + 22 + 0.3 + 4) / (cpuHours - 18);
    const QStringList metrics = {"Jobs", "Users", "CPU hours", "GPU hours", "CPU efficiency", "Median wait"};
    return {
        // The median of the waits 20 s, 5 min, 40 min, 90 min, 4 h and 11 h 20 min is the third.
        {.id = "headline-figures",
         .kind = Metrics,
         .unit = Unit::Count,
         .categories = metrics,
         .series = {{"value", {7, 4, cpuHours, 10 + 4, cpuEfficiency, 40 * 60}},
                    {"previous", std::vector(6, unknown<double>)},
                    {"Jobs", {2, 2, 3}},
                    {"Users", {1, 2, 2}},
                    {"CPU hours", {40 + 64, 64 + 40 + 6, 4 + 18}},
                    {"GPU hours", {0, 10, 4}},
                    {"CPU efficiency", {(34 + 16) / 104.0, (16 + 22 + 0.3) / 110, 4 / 4.0}},
                    {"Median wait", {5 * 60, 90 * 60, 20}}},
         .summaryParts = {"7 jobs", formatExpectedNumber(cpuHours) + " CPU hours",
                          "efficiency of " + formatExpectedPercent(cpuEfficiency)}},
        {.id = "headline-figures",
         .day = QDate(2026, 3, 3),
         .kind = Metrics,
         .unit = Unit::Count,
         .categories = metrics,
         .series = {{"value", {2, 2, 64 + 40 + 6, 10, (16 + 22 + 0.3) / 110, 90 * 60}},
                    {"previous", {2, 1, 40 + 64, 0, (34 + 16) / 104.0, 5 * 60}},
                    {"Jobs", {2}},
                    {"Users", {2}},
                    {"CPU hours", {64 + 40 + 6}},
                    {"GPU hours", {10}},
                    {"CPU efficiency", {(16 + 22 + 0.3) / 110}},
                    {"Median wait", {90 * 60}}},
         .summaryParts = {"2 jobs", formatExpectedNumber(64 + 40 + 6) + " CPU hours"}},
        {.id = "usage-over-time",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = days,
         .series = {{"CPU hours", {40 + 64, 64 + 40 + 6, 4 + 18}}},
         .summaryParts = {formatExpectedNumber(cpuHours) + " CPU hours in all",
                          formatExpectedNumber(64 + 40 + 6) + " (3 Mar 2026)"}},
        {.id = "usage-over-time",
         .colorBy = "account",
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = days,
         .series = {{"physics", {40 + 64, 64, 18}}, {"chemistry", {0, 40 + 6, 0}}, {"biophysics", {0, 0, 4}}},
         .summaryParts = {formatExpectedNumber(cpuHours) + " CPU hours in all"}},
        {.id = "usage-over-time",
         .options = {{"resource", "gpu"}},
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = days,
         .series = {{"GPU hours", {0, 2 * 5, 1 * 4}}},
         .summaryParts = {formatExpectedNumber(10 + 4) + " GPU hours in all"}},
        {.id = "job-outcomes",
         .kind = Bars,
         .unit = Unit::Count,
         .categories = {"COMPLETED", "CANCELLED", "FAILED", "TIMEOUT"},
         .series = {{"Jobs", {4, 1, 1, 1}}},
         .summaryParts = {"COMPLETED, with " + formatExpectedPercent(4 / 7.0)}},
        {.id = "job-outcomes",
         .options = {{"weight", "hours"}},
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"COMPLETED", "FAILED", "TIMEOUT"},
         .series = {{"CPU hours", {40 + 128 + 40 + 18, 6, 4}}},
         .summaryParts = {"COMPLETED, with " + formatExpectedPercent(226 / cpuHours)}},
        {.id = "top-users",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"ada", "ben", "cy"},
         .series = {{"CPU hours", {40 + 128, 40 + 6, 4 + 18}}},
         .annotations = {formatExpectedPercent(168 / cpuHours), formatExpectedPercent(46 / cpuHours),
                         formatExpectedPercent(22 / cpuHours)},
         .summaryParts = {"ada comes first among 3 users",
                          formatExpectedPercent(168 / cpuHours) + " of the 236 CPU hours"}},
        // physics excludes the hours of its child account biophysics.
        {.id = "top-accounts",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"physics", "chemistry", "biophysics"},
         .series = {{"CPU hours", {40 + 128 + 18, 40 + 6, 4}}},
         .summaryParts = {"physics comes first among 3 accounts",
                          formatExpectedPercent(186 / cpuHours) + " of the 236 CPU hours"}},

        // The charts of the Users page are longer versions of the same rankings.
        {.id = "usage-by-user",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"ada", "ben", "cy"},
         .series = {{"CPU hours", {40 + 128, 40 + 6, 4 + 18}}},
         .annotations = {formatExpectedPercent(168 / cpuHours), formatExpectedPercent(46 / cpuHours),
                         formatExpectedPercent(22 / cpuHours)},
         .summaryParts = {"ada comes first among 3 users",
                          formatExpectedPercent(168 / cpuHours) + " of the 236 CPU hours"}},
        // physics excludes the hours of its child account biophysics.
        {.id = "usage-by-account",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"physics", "chemistry", "biophysics"},
         .series = {{"CPU hours", {40 + 128 + 18, 40 + 6, 4}}},
         .summaryParts = {"physics comes first among 3 accounts",
                          formatExpectedPercent(186 / cpuHours) + " of the 236 CPU hours"}},
        {.id = "usage-by-user",
         .options = {{"resource", "mem"}},
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"ada", "ben", "cy"},
         .series = {{"Memory GiB-hours", {160 + 256, 160 + 12, 32 + 18}}},
         .summaryParts = {formatExpectedPercent(416.0 / (416 + 172 + 50)) + " of the " +
                          formatExpectedNumber(416 + 172 + 50)}},
        {.id = "usage-by-account",
         .colorBy = "user",
         .kind = Bars,
         .unit = Unit::Hours,
         .categories = {"physics", "chemistry", "biophysics"},
         .series = {{"ada", {40 + 128, 0, 0}}, {"ben", {0, 40 + 6, 0}}, {"cy", {18, 0, 4}}},
         .summaryParts = {formatExpectedPercent(186 / cpuHours) + " of the 236 CPU hours"}},
    };
}

class OverviewChartsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesExpectedContent_data() { addChartCaseRows(makeOverviewChartCases()); }
    void matchesExpectedContent() { verifyCurrentChartCase(); }
};

COREHOURS_TEST(OverviewChartsTest)

} // namespace corehours::test

#include "overview_charts_test.moc"
