// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/chart_pages.h"
#include "model/query/calendar.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {
namespace {

/// Returns `name=value` for each category with a positive total, or for every category if `includesZeros`.
QString formatPlottedTotals(const ChartSpec& spec, bool includesZeros = false)
{
    QStringList parts;
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        if (includesZeros || spec.getCategoryTotal(i) > 0)
            parts << spec.categories[i].name + u'=' + QString::number(spec.getCategoryTotal(i), 'g', 4);
    }
    return spec.unavailableReason + parts.join("; ");
}

QString formatPlottedSeries(const ChartSpec& spec)
{
    QStringList parts;
    for (const ChartSeries& series : spec.series) {
        QStringList values;
        for (const double value : series.values)
            values << QString::number(value, 'g', 4);
        parts << series.name + u'=' + values.join(u' ');
    }
    return spec.unavailableReason + parts.join("; ");
}

ViewState makeMarchView(int firstDay = 1, int endDay = 5)
{
    ViewState view;
    view.range = {getStartOfDay({2026, 3, firstDay}, view.zone), getStartOfDay({2026, 3, endDay}, view.zone)};
    view.period = Period::Day;
    return view;
}

ViewState makeMarchViewWithOption(const QString& option, const QString& value)
{
    ViewState view = makeMarchView();
    view.options[option] = value;
    return view;
}

ViewState makeSeasonMonthView(int month)
{
    ViewState view = makeInitialView(getSeasonEngine().data());
    view.range = {getStartOfDay({2026, month, 1}, view.zone), getStartOfDay({2026, month + 1, 1}, view.zone)};
    return view;
}

std::vector<QList<QByteArray>> readSeasonSreportRows(const QString& name)
{
    std::vector<QList<QByteArray>> rows;
    for (const QByteArray& line : readTestData("slurm/season/" + name).split('\n')) {
        if (line.startsWith("season|"))
            rows.push_back(line.split('|'));
    }
    return rows;
}

} // namespace

class ChartValuesTest : public QObject {
    Q_OBJECT

private slots:
    void apportionsHoursAcrossDays()
    {
        ViewState view = makeMarchView();
        QCOMPARE(formatPlottedSeries(buildChartById(getSixJobEngine(), "usage-over-time", view)),
                 "CPU hours=44 22 4 10");
        view.colorBy = "partition";
        QCOMPARE(formatPlottedSeries(buildChartById(getSixJobEngine(), "usage-over-time", view)),
                 "short=40 0 4 10; long=4 22 0 0");
    }

    void flagsPeriodsOutsideCoverageAsUnknown()
    {
        const ChartSpec spec = buildChartById(getSixJobEngine(), "usage-over-time", makeMarchView(4, 7));
        QCOMPARE(formatPlottedSeries(spec), "CPU hours=10 nan nan");
        QVERIFY(!spec.categories[0].isIncomplete && spec.categories[1].isIncomplete);
        QCOMPARE(spec.getCaveatTexts(), QStringList{"Hatched periods are incomplete"});
    }

    void binsEfficiencyAbove100PercentSeparately()
    {
        const ChartSpec byJobs = buildChartById(getSixJobEngine(), "cpu-efficiency-histogram", makeMarchView());
        QCOMPARE(formatPlottedTotals(byJobs), "20% – 30%=2; 90% – 100%=1; over 100%=1");
        // CPU efficiency is (40 + 2.5 + 16 + 1) / 70 measured hours, of 80 allocated hours.
        QCOMPARE(byJobs.summary, "Overall CPU efficiency is 85%; 50% of the measured jobs stayed below 50%.");
        QCOMPARE(byJobs.getCaveatTexts(), QStringList{"Measured on 88% of the CPU hours"});
        QCOMPARE(formatPlottedTotals(buildChartById(getSixJobEngine(), "cpu-efficiency-histogram",
                                                    makeMarchViewWithOption("weight", "hours"))),
                 "20% – 30%=14; 90% – 100%=40; over 100%=16");
    }

    void addsCaveatToMemoryEfficiency()
    {
        const ChartSpec spec = buildChartById(getSixJobEngine(), "mem-efficiency-histogram", makeMarchView());
        QCOMPARE(formatPlottedTotals(spec), "20% – 30%=1");
        QVERIFY(spec.getCaveatTexts().join(u' ').contains("peaks"));
    }

    void countsUnusedHoursOfMeasuredRunsOnly()
    {
        QCOMPARE(formatPlottedTotals(buildChartById(getSixJobEngine(), "unused-by-user", makeMarchView()), true),
                 "ada=7.5; ben=3");
    }

    void appliesWaitOption()
    {
        QCOMPARE(formatPlottedTotals(buildChartById(getSixJobEngine(), "wait-histogram", makeMarchView())),
                 "0 s – 10 s=2; 10 min – 30 min=1; 1 h – 3 h=2");
        QCOMPARE(formatPlottedTotals(
                     buildChartById(getSixJobEngine(), "wait-histogram", makeMarchViewWithOption("wait", "eligible"))),
                 "0 s – 10 s=2; 10 s – 30 s=1; 10 min – 30 min=1; 1 h – 3 h=1");
    }

    void excludesUnstartedJobsFromDurations()
    {
        QCOMPARE(formatPlottedTotals(buildChartById(getSixJobEngine(), "duration-histogram", makeMarchView())),
                 "1 h – 3 h=1; 3 h – 8 h=2; 8 h – 1 d=2");
    }

    void assignsTimeLimitToBinWithSameLabel()
    {
        const ChartSpec spec = buildChartById(getSixJobEngine(), "wait-by-time-limit", makeMarchView());
        const auto fourHourBinIndex =
            std::ranges::find(spec.categories, "4 h", &ChartCategory::label) - spec.categories.begin();
        QCOMPARE(spec.series[2].values.at(std::size_t(fourHourBinIndex)), 5);
    }

    void apportionsJobsAcrossNodesAndIncludesIdleNodes()
    {
        QCOMPARE(formatPlottedTotals(buildChartById(getSixJobEngine(), "node-usage", makeMarchView()), true),
                 "a=58; b=22; c=0");
        // Each node has 10 CPUs × 96 hours.
        ViewState view = makeMarchViewWithOption("normalize", "on");
        QCOMPARE(formatPlottedTotals(buildChartById(getSixJobEngine(), "node-usage", view), true),
                 "a=0.06042; b=0.02292; c=0");
        view.colorBy = "user";
        QCOMPARE(formatPlottedSeries(buildChartById(getSixJobEngine(), "node-usage", view)),
                 "ada=0.05208 0 0; ben=0.008333 0.0125 0; cy=0 0.01042 0");
        QCOMPARE(formatPlottedSeries(buildChartById(getSixJobEngine(), "node-heat-map", makeMarchView())),
                 "a=0.1833 0.05833 0 0; b=0 0.03333 0.01667 0.04167; c=0 0 0 0");
    }

    void labelsRemainderIdleOnlyWithAllUsersJobs()
    {
        QCOMPARE(formatPlottedSeries(buildChartById(getSixJobEngine(), "allocation-gauges", makeMarchView())),
                 "These jobs=0.02778 nan 0.04514; Other or idle=0.9722 nan 0.9549");
        ViewState view = makeSeasonMonthView(11);
        QCOMPARE(buildChartById(getSeasonEngine(), "allocation-gauges", view).series.back().name, "Idle");
        view.filters = {{"user", {"u0005"}}};
        QCOMPARE(buildChartById(getSeasonEngine(), "allocation-gauges", view).series.back().name, "Other or idle");
    }

    void matchesSreportInGauges()
    {
        const QList<QByteArray> cpu = readSeasonSreportRows("sreport-cluster_2026-11-01_2026-12-01.txt").front();
        const ChartSpec spec = buildChartById(getSeasonEngine(), "allocation-gauges", makeSeasonMonthView(11));
        QCOMPARE(spec.series[0].values[0], cpu[2].toDouble() / cpu[7].toDouble());
        QCOMPARE(spec.series[1].name, "Down");
        QCOMPARE(spec.series[1].values[0], (cpu[3].toDouble() + cpu[4].toDouble()) / cpu[7].toDouble());
    }

    void matchesGaugeValueInSummary()
    {
        const QList<QByteArray> cpu = readSeasonSreportRows("sreport-cluster_2026-10-01_2026-11-01.txt").front();
        const QString share = QString::number(100 * cpu[2].toDouble() / cpu[7].toDouble(), 'f', 1);
        const ChartSpec spec = buildChartById(getSeasonEngine(), "allocation-gauges", makeSeasonMonthView(10));
        QVERIFY2(spec.summary.contains(share + "% of the CPUs"), qPrintable(spec.summary));
    }

    void countsDuplicateOutageOnce()
    {
        // Parsed as UTC, events.txt starts cn0012's ten-day outage one hour later than the dump does.
        const QueryEngine engine(loadTestData({"slurm/season/slurmdbd.sql.zst", "slurm/season/events.txt"}, "UTC"));
        QCOMPARE(buildChartById(engine, "allocation-gauges", makeSeasonMonthView(11)).series[1].values[0],
                 64.0 * 240 / (1344 * 720));
    }

    void matchesSreportPerUser()
    {
        QMap<QString, qint64> expected;
        for (const QList<QByteArray>& row : readSeasonSreportRows("sreport-users_2026-10-01_2026-11-01.txt")) {
            if (!row[2].isEmpty() && row[4] == "cpu" && row[5] != "0")
                expected[QString::fromUtf8(row[2])] += row[5].toLongLong();
        }
        ViewState view = makeSeasonMonthView(10);
        view.colorBy = "partition";
        const ChartSpec spec = buildChartById(getSeasonEngine(), "usage-by-user", view);
        QMap<QString, qint64> plotted;
        for (std::size_t i = 0; i < spec.categories.size(); ++i)
            plotted[spec.categories[i].name] = qRound64(spec.getCategoryTotal(i) * 3600);
        QVERIFY(expected.size() > 20);
        QCOMPARE(plotted, expected);
    }

    void requiresCoverageOfBothRangesForChange()
    {
        const ChartMetric covered =
            buildChartById(getSixJobEngine(), "headline-figures", makeMarchView(3, 5)).metrics[2];
        QCOMPARE(covered.value, 14);
        QCOMPARE(covered.previousValue, 66);
        QVERIFY(!isKnown(
            buildChartById(getSixJobEngine(), "headline-figures", makeMarchView(2, 5)).metrics[2].previousValue));
    }

    void dimsCategoriesExcludedByFilter()
    {
        ViewState view = makeMarchView();
        view.filters = {{"user", {"ben"}}};
        const ChartSpec card = buildChartById(getSixJobEngine(), "usage-by-user", view);
        QCOMPARE(formatPlottedTotals(card), "ada=50; ben=20; cy=10");
        QVERIFY(card.categories[0].isDimmed && !card.categories[1].isDimmed && card.categories[2].isDimmed);
        QCOMPARE(formatPlottedTotals(
                     makeChart(getChartDefinition("usage-by-user"), {getSixJobEngine(), view}, AxisFilterMode::Hide)),
                 "ben=20");
    }

    void showsSelectedUserRegardlessOfRank()
    {
        const QueryEngine engine(loadText(makeOneJobPerUserText(40)));
        ViewState view;
        view.filters = {{"user", {"u00"}}};
        const ChartSpec spec = buildChartById(engine, "top-users", view);
        QCOMPARE(spec.categories[spec.rowLimit - 1].name, "u00");
    }

    void keepsSeriesColorsStableAndGroupsNinthAsOther()
    {
        const QueryEngine engine(loadText(makeOneJobPerUserText(12)));
        ViewState view;
        view.colorBy = "user";
        const ChartSpec unfilteredSpec = buildChartById(engine, "usage-over-time", view);
        QCOMPARE(unfilteredSpec.series.size(), 9U);
        QCOMPARE(unfilteredSpec.series.back().color, SeriesColor::Other);
        QCOMPARE(unfilteredSpec.series.back().values.front(), 1 + 2 + 3 + 4);

        view.filters = {{"user", {"u06", "u01"}}};
        const ChartSpec filteredSpec = buildChartById(engine, "wait-histogram", view);
        const auto getSeriesColor = [](const ChartSpec& spec, const char* name) {
            return std::ranges::find(spec.series, name, &ChartSeries::name)->color;
        };
        QCOMPARE(getSeriesColor(filteredSpec, "u06"), getSeriesColor(unfilteredSpec, "u06"));
        QVERIFY(getSeriesColor(filteredSpec, "u01") != SeriesColor::Other);
    }

    void usesFixedColorsForOutcomes()
    {
        const ChartSpec spec = buildChartById(getSixJobEngine(), "job-outcomes", makeMarchView());
        QCOMPARE(formatPlottedTotals(spec), "COMPLETED=3; CANCELLED=1; FAILED=1; TIMEOUT=1");
        QCOMPARE(spec.categories[0].color, SeriesColor::Green);
        QCOMPARE(spec.categories[2].color, SeriesColor::Red);
    }

    void usesAllocatedSizeWhenRequestIsMissing()
    {
        const QueryEngine engine(
            loadText("JobID|AllocCPUS|State\n1|4|COMPLETED\n2|3|COMPLETED\n3|16|FAILED\n4|1|PENDING\n"));
        const ChartSpec spec = buildChartById(engine, "job-cpus");
        QCOMPARE(formatPlottedTotals(spec), "3–4=2; 9–16=1");
        QCOMPARE(spec.getCaveatTexts(), QStringList{"Known for 75% of the jobs"});
    }

    void reportsReasonForUnavailableChart()
    {
        const QueryEngine minimalEngine(loadTestData({"slurm/22.05/default.txt"}));
        QVERIFY(buildChartById(minimalEngine, "cpu-efficiency-histogram").unavailableReason.contains("TotalCPU"));
        QVERIFY(buildChartById(getSixJobEngine(), "gpu-hours").unavailableReason.contains("No GPU jobs"));
        QVERIFY(buildChartById(getSixJobEngine(), "cost").unavailableReason.contains("No rates"));
        ViewState view = makeMarchView();
        view.filters = {{"user", {"nobody"}}};
        QVERIFY(buildChartById(getSixJobEngine(), "wait-histogram", view).unavailableReason.contains("No jobs match"));
    }

    void assignsEveryChartToPage()
    {
        QSet<QString> pageChartIds, definedChartIds;
        for (const ChartPage& page : getChartPages()) {
            for (const ChartSlot& card : page.cards)
                pageChartIds << card.chartId;
        }
        for (const ChartDefinition& chart : getChartDefinitions())
            definedChartIds << chart.id;
        QCOMPARE(std::size_t(definedChartIds.size()), getChartDefinitions().size());
        QCOMPARE(pageChartIds, definedChartIds);
    }
};

COREHOURS_TEST(ChartValuesTest)

} // namespace corehours::test

#include "chart_values_test.moc"
