// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/report/report.h"
#include "model/query/calendar.h"
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"
#include "tests/views/window/window_driver.h"
#include "views/render/export/report_export.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <atomic>
#include <numeric>
#include <thread>

namespace corehours::test {

class ReportTest : public QObject {
    Q_OBJECT

    QueryContext makeNovemberContext() const
    {
        const QTimeZone zone(testDataZone);
        return {*m_engine, {{getStartOfDay({2026, 11, 1}, zone), getStartOfDay({2026, 12, 1}, zone)}, zone}};
    }

    /// Returns the text and alt text of every XML part of `deck`. Throws if a part is not well-formed.
    static QString extractDeckText(const QMap<QString, QByteArray>& deck)
    {
        QString text;
        for (const QString& name : deck.keys()) {
            if (name.endsWith(".png"))
                continue;
            QXmlStreamReader xml(deck[name]);
            while (!xml.atEnd()) {
                xml.readNext();
                text += xml.text().toString() + xml.attributes().value("descr").toString() + u'\n';
            }
            if (xml.hasError())
                throw std::runtime_error((name + ": " + xml.errorString()).toStdString());
        }
        return text;
    }

    std::unique_ptr<QueryEngine> m_engine;

private slots:
    void initTestCase()
    {
        m_engine = std::make_unique<QueryEngine>(
            loadTestData({"slurm/season/month-2026-10.txt.gz", "slurm/season/month-2026-11.txt.gz",
                          "slurm/season/assoc.txt", "slurm/season/slurm.conf"}));
    }

    void matchesSreport()
    {
        const Report report = buildReport(makeNovemberContext(), {});
        const ChartMetric& hours = report.charts.at(0).metrics.at(2);
        QVERIFY(isEqualToTheSecond(hours.value, readSreportCpuHours("2026-11-01_2026-12-01", "root")));
        QVERIFY(isEqualToTheSecond(hours.previousValue, readSreportCpuHours("2026-10-01_2026-11-01", "root")));
        const auto row = std::size_t(report.users["user"].texts.indexOf("u0019"));
        QVERIFY(isEqualToTheSecond(report.users["cpu_hours"].numbers.at(row),
                                   readSreportCpuHours("2026-11-01_2026-12-01", "climate", "u0019")));
        QVERIFY(report.charts.size() > 6);
        for (const ChartSpec& chart : report.charts)
            QVERIFY2(chart.summary.endsWith(u'.'), qPrintable(chart.title));
        QVERIFY(renderReportPdf(report).count("/Type /Page\n") > 3);
    }

    void includesFindingsOnRequest()
    {
        QVERIFY(buildReport(makeNovemberContext(), {}).findings.isEmpty());
        const Report report = buildReport(makeNovemberContext(), {.hasFindings = true});
        QVERIFY(report.findings.join(u' ').contains("u0000"));
        QCOMPARE(std::ranges::count(report.charts, "Where the capacity went", &ChartSpec::title), 1);
    }

    void writesOneVectorChartPerSlide()
    {
        const QString title = "<b>R&D</b> %1 \"\x01";
        const Report report = buildReport(makeNovemberContext(), {ReportFormat::Pptx, title, {{"top-accounts", {}}}});
        const auto deck = extractZipFiles(renderReportPptx(report));
        QVERIFY(extractDeckText(deck).contains(title.chopped(1)));
        QCOMPARE(deck.keys().filter(QRegularExpression("^ppt/slides/slide")).size(), 3);
        QVERIFY(deck["ppt/slides/slide3.xml"].contains("<a:t>Top accounts</a:t>"));
        QVERIFY(deck["ppt/media/chart3.svg"].contains(">climate<"));
        QVERIFY(!deck["ppt/media/chart3.svg"].contains("<image"));
        for (const QString& relationshipsPath : deck.keys().filter(".rels")) {
            const QString directory = relationshipsPath.section("_rels/", 0, 0);
            for (const auto& link :
                 QRegularExpression("Target=\"([^\"]+)").globalMatch(QString(deck[relationshipsPath])))
                QVERIFY2(deck.contains(QDir::cleanPath(directory + link.captured(1))), qPrintable(link.captured(1)));
        }
    }

    void includesUserNamesInDeckOnlyOnRequest()
    {
        QueryContext context = makeNovemberContext();
        context.view.colorBy = "user";
        context.view.filters = {{"user", {"u0019", "u0001"}}};
        ReportRequest request{.format = ReportFormat::Pptx, .hasFindings = true};
        const QString text = extractDeckText(extractZipFiles(renderReportPptx(buildReport(context, request))));
        QVERIFY(!text.contains("u00"));
        QVERIFY(text.contains("User: 2 chosen"));
        request = {.format = ReportFormat::Pptx, .cards = {{"top-users", {}}}};
        QVERIFY(extractDeckText(extractZipFiles(renderReportPptx(buildReport(context, request)))).contains("u0019"));

        const QueryEngine personalAccountEngine(
            loadText("JobID|User|Account|AllocCPUS|Elapsed\n1|adalove|adalove|1|01:00:00\n2|ben|lab|1|01:00:00\n"));
        QVERIFY(!extractDeckText(
                     extractZipFiles(renderReportPptx(buildReport({personalAccountEngine, {}}, {ReportFormat::Pptx}))))
                     .contains("adalove"));
    }

    void appliesCardFiltersAndReportRangeToPinnedCards()
    {
        const ViewState astroView{.range = {1, 2}, .filters = {{"account", {"astro"}}}};
        ReportRequest request{.cards = {makePinnedCard("top-users", astroView), makePinnedCard("job-cpus", {})}};
        const Report report = buildReport(makeNovemberContext(), request);
        QCOMPARE(report.charts.size(), 3);
        const std::vector<double>& hours = report.charts[1].series.at(0).values;
        QVERIFY(isEqualToTheSecond(std::accumulate(hours.begin(), hours.end(), 0.0),
                                   readSreportCpuHours("2026-11-01_2026-12-01", "astro")));

        request.account = "climate";
        const Report climateReport = buildReport(makeNovemberContext(), request);
        QCOMPARE(climateReport.charts.size(), 2);
        QCOMPARE(climateReport.users.rowCount(), 5);
    }

    void assignsUniqueFileToEachAccount()
    {
        const QueryEngine engine(loadText("JobID|Account\n1|../up\n2|a/b\n3|a:b\n4|\n"));
        QStringList paths;
        for (const AccountReportFile& file : listAccountReportFiles({engine, {}}, "out/q.3.pdf"))
            paths << file.path;
        QCOMPARE(paths, (QStringList{"out/q.3-.._up.pdf", "out/q.3-a_b.pdf", "out/q.3-a_b-2.pdf"}));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 exportReport(buildReport({engine, {}}, {}), getTestDataPath("no/folder.pdf")));
    }

    void rendersIdenticallyOnWorkerThread()
    {
        const QTemporaryDir directory;
        const Report report =
            buildReport(makeNovemberContext(), {ReportFormat::Pptx, {}, {makePinnedCard("usage-over-time", {})}});
        exportReport(report, directory.filePath("here.pptx"));
        std::atomic<bool> isDone = false;
        {
            const std::jthread renderThread([&] {
                exportReport(report, directory.filePath("there.pptx"));
                isDone = true;
            });
            QTRY_VERIFY_WITH_TIMEOUT(isDone, 120'000);
        }
        QCOMPARE(extractZipFiles(readFileContent(directory.filePath("there.pptx"))),
                 extractZipFiles(readFileContent(directory.filePath("here.pptx"))));
    }

    void cancelsRenderingWhileUiThreadIsBlocked()
    {
        const QTemporaryDir directory;
        const Report report = buildReport(makeNovemberContext(), {});
        bool isCancelled = false;
        std::optional<std::jthread> renderThread([&](const std::stop_token& stop) {
            try {
                exportReport(report, directory.filePath("report.pdf"), stop);
            } catch (const Cancelled&) {
                isCancelled = true;
            }
        });
        renderThread.reset();
        QCoreApplication::processEvents();
        QVERIFY(isCancelled);
        QVERIFY(QDir(directory.path()).isEmpty());
    }
};

COREHOURS_TEST(ReportTest)

} // namespace corehours::test

#include "report_test.moc"
