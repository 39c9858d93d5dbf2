// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/run_search.h"
#include "model/presentation/tables/run_sort.h"
#include "model/query/selection.h"
#include "model/slurm/host_list.h"
#include "model/support/radix_sort.h"
#include "tests/model/query/random_cluster.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>
#include <rapidcheck.h>

#include <numeric>

namespace corehours::test {

/// Queries a sequence of views on one engine, to detect stale cache entries.
class RunListingTest : public QObject {
    Q_OBJECT

    static std::vector<Row> selectExpectedRows(const RandomCluster& cluster, const ViewState& view)
    {
        std::vector<Row> rows;
        for (Row row = 0; row < cluster.runs.size(); ++row) {
            const ReferenceRun& run = cluster.runs[row];
            const QMap<QString, QString> values{
                {"user", run.user}, {"state", run.state}, {"application", run.application}};
            const auto matchesFilter = [&](const Filter& filter) {
                return filter.values.contains(values[filter.key]) != filter.exclude;
            };
            const qint64 from = run.start != 0 ? run.start : run.submit;
            if (from < view.range.to && from + std::max(1, run.elapsed + run.suspended) > view.range.from &&
                std::ranges::all_of(view.filters, matchesFilter))
                rows.push_back(row);
        }
        return rows;
    }

    static std::vector<Row> sortExpectedRows(const QueryContext& context, std::vector<Row> rows, const QString& key,
                                             bool isAscending)
    {
        const Field& field = getField(key);
        std::map<Row, std::pair<double, std::string>> cells;
        for (const Row row : rows) {
            cells[row] = field.readNumbers
                             ? std::pair(field.readNumber(context.engine, row), std::string())
                             : std::pair(unknown<double>, field.getText(context, row).toLower().toStdString());
        }
        const auto isBlank = [&](Row row) { return !isKnown(cells[row].first) && cells[row].second.empty(); };
        const auto isLess = [&](Row a, Row b) {
            return field.readNumbers ? cells[a].first < cells[b].first
                                     : isNaturallyLess(cells[a].second, cells[b].second);
        };
        std::ranges::stable_sort(rows, [&](Row a, Row b) {
            return isBlank(a) || isBlank(b) ? !isBlank(a) : isAscending ? isLess(a, b) : isLess(b, a);
        });
        return rows;
    }

private slots:
    void matchesReferenceForEachView()
    {
        const RandomCluster cluster(11, 600);
        const QueryEngine engine(cluster.data);
        const TimeRange subrange{cluster.window.from + 900'000, cluster.window.from + 2'000'000};
        const std::vector<ViewState> views{
            {},
            {.filters = {{"state", {"FAILED"}, true}}},
            {.range = subrange, .filters = {{"state", {"FAILED"}, true}}},
            {.range = subrange, .filters = {{"user", {"u1", "u2"}}}},
            {.filters = {{"user", {"u1"}}, {"application", {"mesh"}}, {"state", {"COMPLETED"}}}},
            {.range = subrange, .filters = {{"application", {"mesh"}, true}}},
            {}};
        for (const ViewState& view : views) {
            const QueryContext context{engine, view};
            const std::vector<Row> selectedRows = selectExpectedRows(cluster, view);
            QVERIFY(selectedRows.size() > 1);
            QCOMPARE(selectRuns(context), selectedRows);
            for (const char* key : {"cpu_efficiency", "start", "user", "application", "gpu_type", "submit_month"}) {
                for (const bool isAscending : {true, false}) {
                    std::vector<Row> rows = selectedRows;
                    sortRuns(context, rows, key, isAscending ? Qt::AscendingOrder : Qt::DescendingOrder);
                    QCOMPARE(rows, sortExpectedRows(context, selectedRows, key, isAscending));
                }
            }
            std::vector<Row> actualMatches = selectedRows, expectedMatches = selectedRows;
            searchRuns(context, actualMatches, "MES", {"application"});
            std::erase_if(expectedMatches, [&](Row row) { return cluster.runs[row].application != "mesh"; });
            QCOMPARE(actualMatches, expectedMatches);
        }
    }

    void sortsMonthsInViewTimeZone()
    {
        const QueryEngine engine(loadText("JobID|Submit\n1|2026-04-01T03:00:00\n2|2026-03-31T18:15:00\n"
                                          "3|2026-03-31T18:14:59\n"));
        const auto sortIdsInZone = [&](const char* zone) {
            std::vector<Row> rows{0, 1, 2};
            const QueryContext context{engine, {.zone = QTimeZone(zone)}};
            sortRuns(context, rows, "submit_month", Qt::AscendingOrder);
            return buildRunTable(context, rows, {"job_id"})["job_id"].texts.join(' ');
        };
        QCOMPARE(sortIdsInZone("UTC"), "2 3 1");
        QCOMPARE(sortIdsInZone("Asia/Kathmandu"), "3 1 2");
        QCOMPARE(sortIdsInZone("America/Lima"), "1 2 3");
    }

    void matchesStableSortWithRadixSort()
    {
        QVERIFY(rc::check([](std::vector<double> keys) {
            keys.insert(keys.end(), {0.0, -0.0, 0.0, std::numeric_limits<double>::infinity(), -1e300, 5e-324, 2, 2});
            std::vector<Row> items(keys.size());
            std::ranges::iota(items, 0);
            std::vector<Row> expected = items;
            const auto getKey = [&](Row item) { return keys[item]; };
            std::ranges::stable_sort(expected, {}, getKey);
            radixSort({}, items, [&](std::span<const Row> batch, double* outputKeys) {
                std::ranges::transform(batch, outputKeys, getKey);
            });
            RC_ASSERT(items == expected);
        }));
    }
};

COREHOURS_TEST(RunListingTest)

} // namespace corehours::test

#include "run_listing_test.moc"
