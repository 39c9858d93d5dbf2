// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/report/report.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class ReportCaptionTest : public QObject {
    Q_OBJECT

    const QueryEngine m_engine{
        loadDataset({makePastedSource("JobID|User|Account|AllocCPUS|Elapsed\n1|ada|optics|1|01:00:00\n"
                                      "2|ben|lasers|1|01:00:00\n3|cy|botany|1|01:00:00\n"),
                     makePastedSource("Account|User|ParentName|Share\nroot|||1\nphysics||root|1\noptics||physics|1\n"
                                      "lasers||physics|1\nbotany||root|1\n")},
                    makeLoadOptions("UTC"))};

    /// Returns the caption of the last chart of the report.
    QString buildCaption(const std::vector<Filter>& filters, const ReportRequest& request) const
    {
        return buildReport({m_engine, {.filters = filters}}, request).charts.back().contextLabels.join("; ");
    }

private slots:
    void omitsOtherAccountsFromPerAccountReport()
    {
        QCOMPARE(buildCaption({{"account", {"physics", "botany"}}}, {.account = "optics"}), "Account: optics");
        QCOMPARE(buildCaption({{"account", {"botany"}, true}}, {.account = "optics"}), "Account: optics");
        const PinnedCard card{"top-users", {.filters = {{"account", {"optics", "botany"}}}}};
        QCOMPARE(buildCaption({}, {.cards = {card}, .account = "optics"}), "Account: optics");
    }

    void keepsFiltersOnSubaccounts()
    {
        QCOMPARE(buildCaption({{"account", {"lasers", "botany"}, true}}, {.account = "physics"}),
                 "Account: not lasers; Account: physics");
    }

    void redactsUserFiltersExceptInWholeClusterPdf()
    {
        const std::vector<Filter> filters{{"user", {"ada", "cy"}}};
        QCOMPARE(buildCaption(filters, {}), "User: ada, cy");
        QCOMPARE(buildCaption(filters, {.format = ReportFormat::Pptx}), "User: 2 chosen");
        QCOMPARE(buildCaption(filters, {.account = "optics"}), "User: 2 chosen; Account: optics");
    }

    void omitsPartitionNamedAfterUserFromDeckOfSeveralClusters()
    {
        const QueryEngine engine(loadText("JobID|Cluster|User|Partition|Start|End|Elapsed|AllocCPUS\n"
                                          "1|east|ada|ada|2026-03-02T01:00:00|2026-03-02T02:00:00|01:00:00|1\n"
                                          "2|west|ben|main|2026-03-02T01:00:00|2026-03-02T02:00:00|01:00:00|1\n"));
        const auto hasUsageChart = [&](ReportFormat format) {
            return std::ranges::contains(buildReport({engine, makeInitialView(engine.data())}, {format}).charts,
                                         getChartDefinition("usage-over-time").title, &ChartSpec::title);
        };
        QVERIFY(hasUsageChart(ReportFormat::Pdf));
        QVERIFY(!hasUsageChart(ReportFormat::Pptx));
    }
};

COREHOURS_TEST(ReportCaptionTest)

} // namespace corehours::test

#include "report_caption_test.moc"
