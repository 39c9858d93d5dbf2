// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/group_by.h"
#include "model/query/selection.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"
#include "tests/model/query/reference_measures.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

#include <numeric>

namespace corehours::test {

class GroupByTest : public QObject {
    Q_OBJECT

    static QStringList findFieldKeys(bool (Field::*predicate)() const)
    {
        QStringList keys;
        for (const Field& field : getAllFields()) {
            if ((field.*predicate)())
                keys.append(field.key);
        }
        return keys;
    }

    static bool isClose(double a, double b)
    {
        return isKnown(a) && isKnown(b) ? std::abs(a - b) <= 1e-9 * std::max({1.0, a, b}) : isKnown(a) == isKnown(b);
    }

    static ViewState generateRandomView(QRandomGenerator& random, const RandomCluster& cluster)
    {
        const QByteArray zones[] = {"UTC", "Europe/Amsterdam", "America/Santiago", "Asia/Kolkata"};
        const std::vector<Filter> filters = {{"user", {"u1", "<b>u</b>"}}, {"account", {"optics"}},
                                             {"state", {"FAILED"}, true},  {"cluster", {"east"}},
                                             {"node", {"n2", "n3", "n5"}}, {"gpu_type", {"a100", ""}},
                                             {"partition", {"long"}},      {"application", {"mesh"}},
                                             {"month", {"2026-11"}, true}, {"wckey", {""}},
                                             {"account", {"optics"}, true}};
        ViewState view;
        view.zone = QTimeZone(zones[random.bounded(4)]);
        view.range = {cluster.window.from - 2 * secondsPerDay + random.bounded(30 * secondsPerDay),
                      cluster.window.to + 2 * secondsPerDay - random.bounded(12 * secondsPerDay)};
        for (int remainingFilterCount = random.bounded(3); remainingFilterCount > 0; --remainingFilterCount)
            view.filters.push_back(filters[random.bounded(quint32(filters.size()))]);
        if (random.bounded(5) == 0)
            view.brushes.push_back({"alloc_cpus", 4, 30});
        return view;
    }

    static void compareWithReference(const QueryContext& context, const RandomCluster& cluster,
                                     const QStringList& dimensions)
    {
        QStringList measures = findFieldKeys(&Field::isMeasure);
        // The suite stranded_gpus has their reference implementation.
        measures.removeIf([](const QString& key) { return key.startsWith("gpu_stranded"); });
        const ResultTable table = groupBy(context, {dimensions, measures});
        auto expected = computeReferenceMeasures(cluster, context.view, dimensions);
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            QStringList group;
            for (const QString& key : dimensions)
                group.append(table[key].texts[qsizetype(row)]);
            const auto expectedEntry = expected.extract(group);
            if (expectedEntry.empty()) {
                QCOMPARE(table["runs"].numbers[row] + table["jobs"].numbers[row] + table["cpu_hours"].numbers[row], 0);
                continue;
            }
            for (const QString& key : measures) {
                QVERIFY2(expectedEntry.mapped().contains(key), qPrintable(key + " has no reference implementation"));
                const double actual = table[key].numbers[row];
                QVERIFY2(isClose(actual, expectedEntry.mapped().at(key)),
                         qPrintable(QString("%1 of group %2: actual %3, expected %4")
                                        .arg(key, group.join(','))
                                        .arg(actual)
                                        .arg(expectedEntry.mapped().at(key))));
            }
        }
        for (const auto& [group, expectedValues] : expected)
            QVERIFY2(expectedValues.at("runs") + expectedValues.at("jobs") + expectedValues.at("cpu_hours") == 0,
                     qPrintable(group.join(',') + ": group is missing from the result"));
    }

private slots:
    void matchesReference_data()
    {
        QTest::addColumn<QStringList>("dimensions");
        QTest::newRow("total") << QStringList();
        for (const QString& key : findFieldKeys(&Field::isDimension))
            QTest::newRow(qPrintable(key)) << QStringList{key};
        for (const char* keys :
             {"account,user", "cluster,node", "month,node", "gpu_type,node", "week,month", "cluster,partition,quarter"})
            QTest::newRow(keys) << QString(keys).split(',');
    }

    void matchesReference()
    {
        QFETCH(QStringList, dimensions);
        const unsigned seed = qChecksum(QTest::currentDataTag());
        const RandomCluster cluster(seed, 90);
        // All views share one engine, so that later queries use the cache entries of earlier ones.
        const QueryEngine engine(cluster.data, cluster.site);
        QRandomGenerator random(deriveSeed(seed));
        ViewState view = generateRandomView(random, cluster);
        for (int iteration = 0; iteration < 4 && !QTest::currentTestFailed(); ++iteration) {
            compareWithReference({engine, view}, cluster, dimensions);
            const ViewState nextView = generateRandomView(random, cluster);
            view.filters = nextView.filters;
            view = iteration == 1 ? nextView : view;
        }
    }

    void matchesReferenceAfterRangeChangeAcrossStripes()
    {
        const RandomCluster cluster(13, 12'000, RandomCluster::Order::ByTime);
        const QueryEngine engine(cluster.data, cluster.site);
        ViewState view;
        view.zone = QTimeZone("Europe/Amsterdam");
        view.range = cluster.window;
        view.brushes = {{"alloc_cpus", 4, 12}};
        groupBy({engine, view}, {{"week"}, findFieldKeys(&Field::isMeasure)});
        // Most stripes are now cache hits, and their first week has a lower index in the new range.
        view.range = {view.range.from + 20 * secondsPerDay + 5, view.range.to - 9 * secondsPerDay};
        compareWithReference({engine, view}, cluster, {"week"});
        view.range.to -= 31 * secondsPerDay;
        view.filters = {{"node", {"n2", "n5"}}, {"state", {"FAILED"}, true}};
        compareWithReference({engine, view}, cluster, {"gpu_type", "month"});
    }

    void returnsSameSumsWithWarmAndColdCache()
    {
        const RandomCluster cluster(17, 20'000, RandomCluster::Order::ByTime);
        const QueryEngine reusedEngine(cluster.data, cluster.site);
        const GroupQuery query = {{"gpu_type", "week"}, {"runs", "jobs", "cpu_hours", "cpus_queued", "wait_p95"}};
        QRandomGenerator random(deriveSeed(17));
        ViewState view = generateRandomView(random, cluster);
        for (int iteration = 0; iteration < 8; ++iteration) {
            const ViewState nextView = generateRandomView(random, cluster);
            view.range = iteration % 4 == 2 ? TimeRange() : nextView.range;
            view.filters = iteration % 2 == 0 ? view.filters : nextView.filters;
            const ResultTable cached = groupBy({reusedEngine, view}, query);
            const ResultTable uncached = groupBy({QueryEngine(cluster.data, cluster.site), view}, query);
            QCOMPARE(cached["week"].texts, uncached["week"].texts);
            for (const QString& key : query.measures) {
                const auto isSame = [](double a, double b) { return valueOr(a, -1) == valueOr(b, -1); };
                QVERIFY2(std::ranges::equal(cached[key].numbers, uncached[key].numbers, isSame), qPrintable(key));
            }
        }
    }

    void matchesNodeFiltersForNodeBands()
    {
        const RandomCluster cluster(19, 400);
        const QueryEngine engine(cluster.data, cluster.site);
        const std::vector<QStringList> bands = {{"east/n1", "east/n2"}, {"east/n5"}, {"east/n6", "west/n1", "west/n3"}};
        const QStringList measures = {"runs", "cpu_hours", "cpu_allocation", "cpu_down_share"};
        ViewState view;
        view.range = cluster.window;
        const ResultTable table =
            groupBy({engine, view}, {.dimensions = {"node"}, .measures = measures, .nodeBands = bands});
        QCOMPARE(table["node"].texts, QStringList({"east/n1", "east/n5", "east/n6"}));
        for (std::size_t bandIndex = 0; bandIndex < bands.size(); ++bandIndex) {
            view.filters = {{"node", bands[bandIndex]}};
            const ResultTable filtered = groupBy({engine, view}, {{}, measures});
            for (const QString& key : measures)
                QVERIFY2(isClose(table[key].numbers[bandIndex], filtered[key].numbers.front()), qPrintable(key));
        }
    }

    void sumsGroupsToTotal()
    {
        const RandomCluster cluster(7, 500);
        const QueryEngine engine(cluster.data, cluster.site);
        QRandomGenerator random(deriveSeed(7));
        for (const QString& key : findFieldKeys(&Field::isDimension)) {
            QStringList measures = {"cpu_hours",  "gpu_hours",      "mem_gb_hours", "billing_hours",
                                    "node_hours", "cpu_used_hours", "cost",         "co2_kg"};
            // A run is counted once for each of its nodes and GPU types, so these counts do not sum to the total.
            if (key != "node" && key != "gpu_type")
                measures += {"jobs", "runs"};
            for (const ViewState& view : {ViewState(), generateRandomView(random, cluster)}) {
                const ResultTable total = groupBy({engine, view}, {{}, measures});
                const ResultTable groups = groupBy({engine, view}, {{key}, measures});
                for (const QString& measure : measures) {
                    const std::vector<double>& groupValues = groups[measure].numbers;
                    const double sum = std::accumulate(groupValues.begin(), groupValues.end(), 0.0, sumKnown<double>);
                    QVERIFY2(isClose(sum, total[measure].numbers.front()), qPrintable(measure + " by " + key));
                }
            }
        }
    }

    void countsEachValueInOneBin()
    {
        const RandomCluster cluster(3, 600);
        const QueryEngine engine(cluster.data);
        const std::vector<double> edges = {0, 1, 2, 60, 61, 62, 3600, 50'000};
        std::vector<double> expected(edges.size() - 1);
        for (const ReferenceRun& run : cluster.runs) {
            for (std::size_t binIndex = 0; binIndex < expected.size() && run.start != 0 && !run.isResized; ++binIndex)
                expected[binIndex] += double(run.start - run.submit) >= edges[binIndex] &&
                                      double(run.start - run.submit) < edges[binIndex + 1];
        }
        const ResultTable table = groupBy({engine, {}}, {{}, {"started_runs"}, {{"wait", edges}}});
        std::vector<double> actual(expected.size());
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            actual[std::size_t(table["wait@bin"].numbers[row])] = table["started_runs"].numbers[row];
        QCOMPARE(actual, expected);
    }

    void returnsSameResultForAnyThreadCount()
    {
        const RandomCluster cluster(11, 40'000);
        ViewState view;
        view.filters = {{"state", {"FAILED"}, true}};
        const GroupQuery query = {{"user"}, {"cpu_hours", "mem_efficiency", "wait_median"}};
        const auto runQueryWithThreads = [&](unsigned workerCount) {
            setThreadCount(workerCount);
            const QueryEngine engine(cluster.data);
            return groupBy({engine, view}, query);
        };
        const ResultTable singleThreaded = runQueryWithThreads(1);
        const ResultTable multiThreaded = runQueryWithThreads(5);
        setThreadCount(0);
        for (const QString& key : query.measures)
            QVERIFY(singleThreaded[key].numbers == multiThreaded[key].numbers);

        std::vector<double> waits;
        for (const ReferenceRun& run : cluster.runs) {
            if (run.user == "u10" && run.state != "FAILED" && run.start != 0 && !run.isResized)
                waits.push_back(double(run.start - run.submit));
        }
        std::ranges::sort(waits);
        QCOMPARE(multiThreaded["user"].texts, QStringList({"<b>u</b>", "u1", "u2", "u10"}));
        QCOMPARE(multiThreaded["wait_median"].numbers.back(), waits[(waits.size() - 1) / 2]);
    }

    void selectsRunsOverlappingRange()
    {
        const RandomCluster cluster(5, 3000);
        const QueryEngine engine(cluster.data);
        ViewState view;
        view.range = {cluster.window.from + 900'000, cluster.window.from + 2'000'000};
        view.filters = {{"node", {"east/n1"}, true}, {"job_name", {"mesh_3"}, true}};
        std::vector<Row> expected;
        for (Row row = 0; row < cluster.runs.size(); ++row) {
            const ReferenceRun& run = cluster.runs[row];
            const qint64 from = run.start != 0 ? run.start : run.submit;
            const bool isInRange =
                from < view.range.to && from + std::max(1, run.elapsed + run.suspended) > view.range.from;
            const bool isExcluded = (run.cluster == "east" && run.nodes == QStringList{"n1"}) ||
                                    (run.application == "mesh" && run.id % 7 == 3);
            if (isInRange && !isExcluded)
                expected.push_back(row);
        }
        QCOMPARE(selectRuns({engine, view}), expected);
    }

    void rejectsInvalidKeys()
    {
        const QueryEngine engine(RandomCluster(1, 5).data);
        QVERIFY_THROWS_EXCEPTION(UsageError, groupBy({engine, {}}, {{"colour"}, {"jobs"}}));
        QVERIFY_THROWS_EXCEPTION(UsageError, groupBy({engine, {}}, {{"cpu_hours"}, {"jobs"}}));
        QVERIFY_THROWS_EXCEPTION(UsageError, groupBy({engine, {}}, {{}, {"user"}}));
    }

    void throwsCancelledOnStopRequest()
    {
        const QueryEngine engine(RandomCluster(1, 5).data);
        std::stop_source stopSource;
        stopSource.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, groupBy({engine, {}, stopSource.get_token()}, {{}, {"jobs"}}));
    }
};

COREHOURS_TEST(GroupByTest)

} // namespace corehours::test

#include "group_by_test.moc"
