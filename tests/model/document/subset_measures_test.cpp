// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/account_report.h"
#include "model/query/group_by.h"
#include "tests/model/query/random_cluster.h"
#include "tests/support/datasets.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

#include <cmath>
#include <map>

namespace corehours::test {

class SubsetMeasuresTest : public QObject {
    Q_OBJECT

    static QStringList listMeasureKeys()
    {
        QStringList keys;
        for (const Field& field : getAllFields()) {
            if (field.isMeasure())
                keys.append(field.key);
        }
        return keys;
    }

    static std::map<QStringList, std::size_t> indexRowsByLabels(const ResultTable& table, const QStringList& dimensions)
    {
        std::map<QStringList, std::size_t> rowByLabels;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            QStringList labels;
            for (const QString& key : dimensions)
                labels.append(table[key].texts[qsizetype(row)]);
            rowByLabels[labels] = row;
        }
        return rowByLabels;
    }

    /// Describes the first measure that differs between the two engines, or returns an empty string.
    static QString findMeasureDifference(const QueryEngine& original, const QueryEngine& subset, const ViewState& view,
                                         const QStringList& dimensions)
    {
        GroupQuery query = {dimensions, listMeasureKeys()};
        // Stranded GPUs depend on all the runs of a node, of which these filters keep only some.
        if (std::ranges::any_of(view.filters, [](const Filter& filter) {
                return filter.key == "partition" || filter.key == "gpu_type";
            }))
            query.measures.removeIf([](const QString& key) { return key.startsWith("gpu_stranded"); });
        const ResultTable expected = groupBy({original, view}, query);
        const ResultTable actual = groupBy({subset, view}, query);
        const QString queryDescription =
            QString(" by %1 in %2")
                .arg(dimensions.join(u','), QJsonDocument(view.toJson()).toJson(QJsonDocument::Compact));
        auto actualRows = indexRowsByLabels(actual, dimensions);
        for (const auto& [labels, expectedRow] : indexRowsByLabels(expected, dimensions)) {
            const auto actualRow = actualRows.extract(labels);
            // Unused nodes are listed only for clusters that have runs.
            if (!actualRow && dimensions.contains("node") && expected["users"].numbers[expectedRow] == 0)
                continue;
            if (!actualRow)
                return "Missing group " + labels.join(u',') + queryDescription;
            for (const QString& key : query.measures) {
                const double expectedValue = expected[key].numbers[expectedRow];
                const double actualValue = actual[key].numbers[actualRow.mapped()];
                if (isKnown(actualValue) != isKnown(expectedValue) ||
                    std::abs(actualValue - expectedValue) > 1e-9 * (1 + std::abs(expectedValue)))
                    return QString("%1 is %2, expected %3, for ").arg(key).arg(actualValue).arg(expectedValue) +
                           labels.join(u',') + queryDescription;
            }
        }
        return actualRows.empty() ? QString()
                                  : "Extra group " + actualRows.begin()->first.join(u',') + queryDescription;
    }

    static Filter generateFilter(QRandomGenerator& random, const QueryEngine& engine)
    {
        QStringList keys;
        for (const Field& field : getAllFields()) {
            if (field.isDimension())
                keys.append(field.key);
        }
        Filter filter = {keys[random.bounded(keys.size())], {}, random.bounded(3) == 0};
        const QStringList labels = groupBy({engine, {}}, {{filter.key}, {"runs"}})[filter.key].texts;
        for (int count = random.bounded(1, 3); count > 0; --count)
            filter.values.append(labels[random.bounded(labels.size())]);
        return filter;
    }

    static ViewState generateView(QRandomGenerator& random, const QueryEngine& engine, TimeRange window)
    {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const std::vector<Brush> brushes = {{"wait", 60, infinity},
                                            {"alloc_cpus", 8, 32},
                                            {"elapsed", -infinity, 3600},
                                            {"cpu_efficiency", 0.2, 0.9},
                                            {"jobs", 1, 2}};
        ViewState view = {.zone = QTimeZone("Europe/Amsterdam")};
        const Time from = window.from - 10 * secondsPerDay + random.bounded(window.length() + 20 * secondsPerDay);
        if (random.bounded(3) > 0)
            view.range.from = from;
        if (random.bounded(3) > 0)
            view.range.to = from + 1 + random.bounded(20 * secondsPerDay);
        for (int count = random.bounded(4); count > 0; --count)
            view.filters.push_back(generateFilter(random, engine));
        if (random.bounded(4) == 0)
            view.brushes.push_back(brushes[random.bounded(quint32(brushes.size()))]);
        return view;
    }

    static std::unique_ptr<QueryEngine> reopenEngine(const SavedWorkspace& saved)
    {
        const Workspace workspace = saved.reopen();
        return std::make_unique<QueryEngine>(workspace.data, workspace.state.value_or(WorkspaceState()).site);
    }

    static double computeTotal(const QueryEngine& engine, const ViewState& view, const QString& measure)
    {
        return groupBy({engine, view}, {{}, {measure}})[measure].numbers.front();
    }

    /// Has the accounts `physics` and `chemistry` below `science`, and the idle user `ben` and account `botany`.
    static std::shared_ptr<const Dataset> loadAccountTree()
    {
        return loadDataset(
            {makePastedSource("JobID|Cluster|User|Account|Elapsed|AllocCPUS\n1|lab|ada|physics|01:00:00|6\n"
                              "2|lab|eve|physics|01:00:00|2\n3|lab|chloe|chemistry|01:00:00|8\n"),
             makePastedSource("Cluster|Account|User|ParentName|Share\nlab|root|||1\nlab|science||root|1\n"
                              "lab|physics||science|1\nlab|chemistry||science|1\nlab|botany||root|1\n"
                              "lab|physics|ben||1\n")});
    }

private slots:
    void preservesEveryMeasureUnderRandomViews()
    {
        const std::vector<QStringList> groupings = {
            {"user"},        {"account", "state"}, {"cluster", "node"}, {"cluster", "partition"},
            {"application"}, {"gpu_type"},         {"weekday"},         {"week"},
            {"month", "qos"}};
        RandomCluster cluster(1, 200);
        cluster.site.applicationRules = {{.pattern = "mesh_[12]$|fold_3", .application = "special"}};
        cluster.site.nodes = {{.cluster = "east", .name = "n3", .cpuCount = 100, .partitions = {"long", "spare"}}};
        const QueryEngine original(cluster.data, cluster.site);
        QRandomGenerator random(deriveSeed(2));
        for (int exportCount = 0; exportCount < 40;) {
            const ViewState view = generateView(random, original, cluster.window);
            const SubsetSummary summary = summarizeSubset({original, view});
            if (summary.runCount == 0)
                continue;
            ++exportCount;
            const auto subset = reopenEngine(SavedWorkspace(cluster.data, {cluster.site}, {view}));
            QCOMPARE(summarizeSubset({*subset, {}}), summary);
            // The file holds no run that the view does not select.
            QCOMPARE(summarizeSubset({*subset, view}), summary);
            for (const QStringList& dimensions : {QStringList(), groupings[std::size_t(exportCount) % groupings.size()],
                                                  groupings[random.bounded(quint32(groupings.size()))]}) {
                const QString difference = findMeasureDifference(original, *subset, view, dimensions);
                QVERIFY2(difference.isEmpty(), qPrintable(difference));
            }
        }
    }

    void linksRequeuedJobWithoutItsRunInOtherAccount()
    {
        const auto data =
            loadText("JobID|User|Account|State|Submit|Start|End|AllocCPUS\n"
                     "1|ada|optics|REQUEUED|2026-09-30T00:00:00|2026-09-30T01:00:00|2026-10-01T02:00:00|1\n"
                     "1|ada|storms|COMPLETED|2026-10-01T02:00:00|2026-10-01T03:00:00|2026-10-01T04:00:00|1\n");
        const SavedWorkspace firstRunWorkspace(data, {}, {{.filters = {{"account", {"optics"}}}}});
        QVERIFY(!readExpandedWorkspace(firstRunWorkspace.path()).contains("storms"));
        QCOMPARE(computeTotal(*reopenEngine(firstRunWorkspace), {}, "jobs"), 0.0);

        const SavedWorkspace lastRunWorkspace(data, {}, {{.filters = {{"account", {"storms"}}}}});
        QVERIFY(!readExpandedWorkspace(lastRunWorkspace.path()).contains("optics"));
        QCOMPARE(computeTotal(*reopenEngine(lastRunWorkspace), {.filters = {{"month", {"2026-09"}}}}, "jobs"), 1.0);

        const QueryEngine merged(loadDataset({{.path = firstRunWorkspace.path()}, {.path = lastRunWorkspace.path()}}));
        QCOMPARE(findMeasureDifference(QueryEngine(data), merged, {}, {"day"}), QString());
    }

    void perturbsJobLinksForPublication()
    {
        const auto data = loadText("JobID|User|State|Submit|Start|End\n"
                                   "1|ada|REQUEUED|2026-09-20T00:00:00|2026-09-20T01:00:00|2026-10-01T02:00:00\n"
                                   "1|ada|COMPLETED|2026-10-01T02:00:00|2026-10-01T03:00:00|2026-10-01T04:00:00\n");
        const Workspace published =
            SavedWorkspace(data, {}, {{.filters = {{"user", {"ada"}}}}, AnonymizationLevel::Publish}).reopen();
        const RunColumns& runs = published.data->runs;
        QCOMPARE(Seconds(runs.jobLink[1]), runs.submit[1] - runs.submit[0]);
    }

    void countsPendingArrayTasksWithoutStartedTasks()
    {
        const auto data = loadText("JobID|State|Submit|Start|End|AllocCPUS|ReqCPUS\n"
                                   "1_[1-4]|PENDING|2026-10-01T00:00:00|Unknown|Unknown|0|2\n"
                                   "1_1|COMPLETED|2026-10-01T00:00:00|2026-10-01T01:00:00|2026-10-03T00:00:00|2|2\n");
        const ViewState view = {.filters = {{"state", {"PENDING"}}}};
        const auto subset = reopenEngine(SavedWorkspace(data, {}, {view}));
        QCOMPARE(computeTotal(*subset, view, "jobs"), 3.0);
        QCOMPARE(findMeasureDifference(QueryEngine(data), *subset, view, {"day"}), QString());
    }

    void keepsCapacityOfNodesThatOnlyOtherUsersUsed()
    {
        const auto data = loadText("JobID|Cluster|User|Partition|NodeList|Start|End|AllocCPUS\n"
                                   "1|east|ada|batch|n1|2026-10-01T00:00:00|2026-10-02T00:00:00|4\n"
                                   "2|east|ben|storms|n2|2026-10-01T00:00:00|2026-10-02T00:00:00|4\n"
                                   "3|west|ben|storms|n1|2026-10-01T00:00:00|2026-10-02T00:00:00|4\n");
        const Site site = {.nodes = {{.cluster = "east", .name = "n1", .cpuCount = 8, .partitions = {"batch"}},
                                     {.cluster = "east", .name = "n2", .cpuCount = 8, .partitions = {"storms"}},
                                     {.cluster = "west", .name = "n1", .cpuCount = 16, .partitions = {"storms"}}}};
        const ViewState view = {.filters = {{"user", {"ada"}}, {"partition", {"debug"}, true}}};
        const SavedWorkspace saved(data, {site}, {view});
        QVERIFY(!readExpandedWorkspace(saved.path()).contains("storms"));
        QCOMPARE(computeTotal(*reopenEngine(saved), view, "cpu_allocation"), 4.0 / 32);
    }

    void keepsApplicationsWithoutOtherUsersNames()
    {
        const auto data = loadText("JobID|User|JobName\n1|ada|lensfit\n2|ada|raytrace\n3|ada|mesh\n4|ben|lightning\n"
                                   "5|ben|raykite\n");
        const Site site = {.applicationRules = {{.pattern = "^lens|lightning", .application = "imaging"},
                                                {.pattern = "^ray(?!kite)[a-z]+", .application = "rendering"},
                                                {.pattern = "^\\x6desh$|storms", .application = "meshing"},
                                                {.pattern = "kite", .application = "flying"}}};
        const SavedWorkspace saved(data, {site}, {{.filters = {{"user", {"ada"}}}}});
        for (const char* name : {"lightning", "kite", "flying", "storms"})
            QVERIFY2(!readExpandedWorkspace(saved.path()).contains(name), name);
        const auto subset = reopenEngine(saved);
        QCOMPARE(groupBy({*subset, {}}, {{"application"}, {"runs"}})["application"].texts,
                 (QStringList{"imaging", "meshing", "rendering"}));
    }

    void reportsShareOfIncompleteParentAsUnknown()
    {
        const auto formatShares = [](const Filter& filter) {
            const ViewState view = {.filters = {filter}};
            const auto subset = reopenEngine(SavedWorkspace(loadAccountTree(), {}, {view}));
            const AccountTable table = buildAccountReport({*subset, view}, {});
            QStringList shares;
            for (const double share : table.metrics["share_of_parent"].numbers)
                shares.append(QString::number(share));
            return shares.join(u' ');
        };
        // The entries are science, chemistry, chloe, physics, ada and eve; then root, science, physics and ada.
        QCOMPARE(formatShares({"account", {"science"}}), "nan 0.5 1 0.5 0.75 0.25");
        QCOMPARE(formatShares({"user", {"ada"}}), "nan nan nan nan");
    }

    void summarizesUsersAndAccountsInFile()
    {
        const QueryEngine engine(loadAccountTree());
        QCOMPARE(summarizeSubset({engine, {}}), (SubsetSummary{3, 4, 4}));
        QCOMPARE(summarizeSubset({engine, {.filters = {{"account", {"science"}}}}}), (SubsetSummary{3, 3, 3}));
        QCOMPARE(summarizeSubset({engine, {.filters = {{"user", {"ada"}}}}}), (SubsetSummary{1, 1, 2}));
        QCOMPARE(summarizeSubset({engine, {.filters = {{"user", {"nobody"}}}}}), SubsetSummary());
    }
};

COREHOURS_TEST(SubsetMeasuresTest)

} // namespace corehours::test

#include "subset_measures_test.moc"
