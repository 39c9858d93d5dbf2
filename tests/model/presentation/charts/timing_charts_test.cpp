// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"
#include "tests/support/suite.h"

namespace corehours::test {
namespace {

/// The box plot of categories with at most two values each. By nearest rank, the percentiles up to the median are the
/// minimum and the others are the maximum.
std::vector<NamedValues> makeTwoValueBoxes(const std::vector<double>& minima, const std::vector<double>& maxima)
{
    return {{"5th percentile", minima},
            {"25th percentile", minima},
            {"Median", minima},
            {"75th percentile", maxima},
            {"95th percentile", maxima}};
}

std::vector<double> countSubmissionsByHour(std::initializer_list<std::size_t> submitHours)
{
    std::vector<double> counts(24);
    for (const std::size_t hour : submitHours)
        ++counts[hour];
    return counts;
}

} // namespace

ChartCases makeTimingChartCases()
{
    using enum ChartSpec::Kind;
    const QStringList days = getReferenceDayNames();
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    const QStringList timeBins =
        makeBinNames({"0 s", "10 s", "30 s", "1 min", "3 min", "10 min", "30 min", "1 h", "3 h", "8 h", "1 d"});

    // Two jobs start on each day. A job that spans two days counts on the first.
    const std::vector<double> minWaits = {5 * minute, 90 * minute, 20};
    const std::vector<double> maxWaits = {4 * hour, 11 * hour + 20 * minute, 40 * minute};
    const std::vector<double> minDurations = {8 * hour, 3 * hour, 4 * hour};
    const std::vector<double> maxDurations = {10 * hour, 5 * hour, 6 * hour};

    QStringList hourNames;
    for (int index = 0; index < 24; ++index)
        hourNames << QString("%1:00 – %1:59").arg(index, 2, 10, QChar(u'0'));
    return {
        // 20 s | 5 min | 40 min | 90 min | 4 h | 11 h 20 min
        {.id = "wait-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = timeBins,
         .series = {{"Runs started", {0, 1, 0, 0, 1, 0, 1, 1, 1, 1}}},
         .summaryParts = {formatExpectedPercent(3 / 6.0), "less than 1 h"}},
        // Job 2 waits 20 min instead of 4 h.
        {.id = "wait-histogram",
         .options = {{"wait", "eligible"}},
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = timeBins,
         .series = {{"Runs started", {0, 1, 0, 0, 1, 1, 1, 1, 0, 1}}},
         .summaryParts = {formatExpectedPercent(3 / 6.0), "less than 30 min"}},
        // 3 h, 4 h, 5 h, 6 h | 8 h, 10 h
        {.id = "duration-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = timeBins,
         .series = {{"Runs", {0, 0, 0, 0, 0, 0, 0, 0, 4, 2}}},
         .summaryParts = {formatExpectedPercent(4 / 6.0), "less than 8 h"}},
        {.id = "wait-trend",
         .kind = Lines,
         .unit = Unit::Seconds,
         .categories = days,
         .series = {{"Median", minWaits}, {"75th percentile", maxWaits}, {"95th percentile", maxWaits}},
         .summaryParts = {"from 5 min", "to 20 s"}},
        {.id = "wait-trend",
         .colorBy = "partition",
         .kind = Lines,
         .unit = Unit::Seconds,
         .categories = days,
         .series = {{"cpu", {5 * minute, 11 * hour + 20 * minute, 20}},
                    {"gpu", {unknown<double>, 90 * minute, 40 * minute}}},
         .summaryParts = {"from 5 min", "to 20 s"}},
        {.id = "wait-trend",
         .getEngine = getPercentileEngine,
         .kind = Lines,
         .unit = Unit::Seconds,
         .categories = days.first(1),
         .series = {{"Median", {10 * minute}}, {"75th percentile", {15 * minute}}, {"95th percentile", {19 * minute}}},
         .summaryParts = {"was 10 min"}},
        {.id = "duration-trend",
         .kind = Lines,
         .unit = Unit::Seconds,
         .categories = days,
         .series = {{"Median", minDurations}, {"75th percentile", maxDurations}, {"95th percentile", maxDurations}},
         .summaryParts = {"from 8 h", "to 4 h"}},
        {.id = "wait-distribution",
         .kind = Boxes,
         .unit = Unit::Seconds,
         .categories = days,
         .series = makeTwoValueBoxes(minWaits, maxWaits),
         .summaryParts = {"from 4 h", "to 40 min"}},
        {.id = "duration-distribution",
         .kind = Boxes,
         .unit = Unit::Seconds,
         .categories = days,
         .series = makeTwoValueBoxes(minDurations, maxDurations),
         .summaryParts = {"from 10 h", "to 6 h"}},
        {.id = "duration-distribution",
         .getEngine = getPercentileEngine,
         .kind = Boxes,
         .unit = Unit::Seconds,
         .categories = days.first(1),
         .series = {{"5th percentile", {2 * 1 * minute}},
                    {"25th percentile", {2 * 5 * minute}},
                    {"Median", {2 * 10 * minute}},
                    {"75th percentile", {2 * 15 * minute}},
                    {"95th percentile", {2 * 19 * minute}}},
         .summaryParts = {"was " + formatExpectedNumber(2 * 19) + " min"}},
        // Jobs 5, 4 | none | 6, 1 | 3 | 2
        {.id = "wait-by-size",
         .kind = Boxes,
         .unit = Unit::Seconds,
         .categories = {"1", "2", "3–4", "5–8", "9–16"},
         .series = makeTwoValueBoxes({40 * minute, unknown<double>, 20, 90 * minute, 4 * hour},
                                     {11 * hour + 20 * minute, unknown<double>, 5 * minute, 90 * minute, 4 * hour}),
         .summaryParts = {"at 4 h", "9–16 CPUs"}},
        {.id = "wait-by-size",
         .options = {{"size", "gpus"}},
         .kind = Boxes,
         .unit = Unit::Seconds,
         .categories = {"1", "2", "3", "4", "5–8"},
         .series = makeTwoValueBoxes({40 * minute, 90 * minute, unknown<double>, unknown<double>, unknown<double>},
                                     {40 * minute, 90 * minute, unknown<double>, unknown<double>, unknown<double>}),
         .summaryParts = {"at 1 h 30 min", "2 GPUs"}},
        // No started job | 5 | 1, 3 | 6, 2 | 4
        {.id = "wait-by-time-limit",
         .kind = Boxes,
         .unit = Unit::Seconds,
         .categories = {"over 15 min, up to 1 h", "over 1 h, up to 4 h", "over 4 h, up to 12 h", "over 12 h, up to 1 d",
                        "over 1 d, up to 2 d"},
         .series = makeTwoValueBoxes({unknown<double>, 40 * minute, 5 * minute, 20, 11 * hour + 20 * minute},
                                     {unknown<double>, 40 * minute, 90 * minute, 4 * hour, 11 * hour + 20 * minute}),
         .summaryParts = {"at 11 h 20 min", "over 1 d, up to 2 d"}},
        // In minutes: 360.3/360, 605/600 | 280/240, 390/300 | 720/480 | none | 860/180
        {.id = "slowdown-histogram",
         .kind = Histogram,
         .unit = Unit::Count,
         .categories = makeBinNames({"1×", "1.1×", "1.5×", "2×", "3×", "5×"}),
         .series = {{"Runs", {2, 2, 1, 0, 1}}},
         .summaryParts = {formatExpectedPercent(4 / 6.0), "less than 1.5×"}},
        {.id = "submission-heat-map",
         .kind = HeatMap,
         .unit = Unit::Count,
         .categories = hourNames,
         .series = {{"Mon", countSubmissionsByHour({0, 16})},
                    {"Tue", countSubmissionsByHour({0, 0})},
                    {"Wed", countSubmissionsByHour({7, 9, 13})},
                    {"Thu", countSubmissionsByHour({})},
                    {"Fri", countSubmissionsByHour({})},
                    {"Sat", countSubmissionsByHour({})},
                    {"Sun", countSubmissionsByHour({})}},
         .summaryParts = {"Tuesdays, 00:00 – 00:59"}},
    };
}

class TimingChartsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesExpectedContent_data() { addChartCaseRows(makeTimingChartCases()); }
    void matchesExpectedContent() { verifyCurrentChartCase(); }
};

COREHOURS_TEST(TimingChartsTest)

} // namespace corehours::test

#include "timing_charts_test.moc"
