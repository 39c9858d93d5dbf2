// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/suite.h"

namespace corehours::test {

ChartCases makeSizeChartCases()
{
    using enum ChartSpec::Kind;
    const QStringList countBins = {"1", "2", "3–4", "5–8", "9–16"};
    return {
        // Jobs 4, 5 | none | 1, 6 | 3, 7 | 2. Job 4 counts by its requested CPU, not by its 2 allocated CPUs.
        {.id = "job-cpus",
         .kind = Columns,
         .unit = Unit::Count,
         .categories = countBins,
         .series = {{"Runs", {2, 0, 2, 2, 1}}},
         .summaryParts = {formatExpectedPercent(4 / 7.0), "asked for at most 4 CPUs"}},
        {.id = "job-cpus",
         .options = {{"weight", "hours"}},
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = countBins,
         .series = {{"CPU hours", {6 + 4, 0, 40 + 18, 40, 128}}},
         .summaryParts = {"100%", "at most 16 CPUs"}},
        {.id = "job-gpus",
         .kind = Columns,
         .unit = Unit::Count,
         .categories = {"1", "2", "3", "4", "5–8"},
         .series = {{"Runs", {1, 1, 0, 0, 0}}},
         .summaryParts = {formatExpectedPercent(1 / 2.0), "at most 1 GPU"}},
        {.id = "job-gpus",
         .options = {{"weight", "hours"}},
         .kind = Columns,
         .unit = Unit::Hours,
         .categories = {"1", "2", "3", "4", "5–8"},
         .series = {{"GPU hours", {1 * 4, 2 * 5, 0, 0, 0}}},
         .summaryParts = {"100%", "at most 2 GPUs"}},
        // In GiB: none | 3, 4 | 8 | 16, 16 | 32, 32
        {.id = "job-memory",
         .kind = Columns,
         .unit = Unit::Count,
         .categories = {"over 1 GiB, up to 2 GiB", "over 2 GiB, up to 4 GiB", "over 4 GiB, up to 8 GiB",
                        "over 8 GiB, up to 16 GiB", "over 16 GiB, up to 32 GiB"},
         .series = {{"Runs", {0, 2, 1, 2, 2}}},
         .summaryParts = {formatExpectedPercent(5 / 7.0), "at most 16 GiB"}},
        {.id = "job-nodes",
         .kind = Columns,
         .unit = Unit::Count,
         .categories = countBins,
         .series = {{"Runs", {6, 1, 0, 0, 0}}},
         .summaryParts = {formatExpectedPercent(6 / 7.0), "at most 1 node"}},
    };
}

class SizeChartsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesExpectedContent_data() { addChartCaseRows(makeSizeChartCases()); }
    void matchesExpectedContent() { verifyCurrentChartCase(); }
};

COREHOURS_TEST(SizeChartsTest)

} // namespace corehours::test

#include "size_charts_test.moc"
