// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"
#include "views/dialogs/export_assistant.h"
#include "views/dialogs/fields_dialog.h"
#include "views/pages/chart_card.h"
#include "views/pages/page_registry.h"
#include "views/widgets/result_view.h"

#include <QLineEdit>
#include <QPointer>
#include <QTemporaryDir>

namespace corehours::test {

class WindowLoadingTest : public QObject {
    Q_OBJECT

    const QString octoberRange = "2026-10-01_2026-11-01";
    const QByteArray header = "JobID|User|Submit|Start|End|AllocCPUS|State\n";
    const QByteArray adaJobRow = "1|ada|2026-03-02T10:00:00|2026-03-02T10:00:00|2026-03-02T12:00:00|4|COMPLETED\n";
    const QByteArray benJobRow = "2|ben|2026-03-02T11:00:00|2026-03-02T11:00:00|2026-03-02T14:00:00|1|COMPLETED\n";
    QTemporaryDir m_directory;
    std::unique_ptr<WindowDriver> m_driver;

    QString writeFile(const QString& name, const QByteArray& content)
    {
        QFile file(m_directory.filePath(name));
        file.open(QIODevice::WriteOnly);
        file.write(content);
        return file.fileName();
    }

    static Source makeSeasonSource(const QString& name) { return {.path = getTestDataPath("slurm/season/" + name)}; }

private slots:
    void init() { m_driver = std::make_unique<WindowDriver>(); }
    void cleanup() { m_driver.reset(); }

    void keepsDatasetAfterInvalidFile_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("missing") << m_directory.filePath("missing.txt");
        QTest::newRow("empty") << writeFile("empty.txt", "");
        QTest::newRow("unrelated") << writeFile("<b>R&D.txt", "Dear all,\nthe cluster is down.\n");
        QTest::newRow("truncated") << writeFile("cut.gz",
                                                readTestData("slurm/season/month-2026-11.txt.gz").left(50'000));
    }

    void keepsDatasetAfterInvalidFile()
    {
        QFETCH(QString, path);
        m_driver->openFiles({"season/month-2026-10.txt.gz"});
        m_driver->filterBy("User", "u0005");
        m_driver->dropFile(path);
        QVERIFY2(m_driver->getBannerMessage().contains(path), qPrintable(m_driver->getBannerMessage()));
        QVERIFY(isEqualToTheSecond(m_driver->getMetricValue("CPU hours"),
                                   readSreportCpuHours(octoberRange, "fluids", "u0005")));
        m_driver->pressKeys(Qt::Key_F5);
        QVERIFY(!m_driver->getBannerMessage().contains(path));
    }

    void replacesOnOpenAndMergesOnAdd()
    {
        m_driver->dropFile(writeFile("ada.txt", header + adaJobRow));
        m_driver->filterBy("User", "ada");
        m_driver->dropFile(writeFile("ben.txt", header + benJobRow));
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 3);
        m_driver->window().controller().addSources({{.path = m_directory.filePath("ada.txt")}});
        m_driver->waitUntilIdle();
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 11);
    }

    void appliesDefaultZoneToLaterFiles()
    {
        m_driver->window().controller().setDefaultZone(QTimeZone("Asia/Tokyo"));
        m_driver->dropFile(writeFile("ada.txt", header + adaJobRow));
        QCOMPARE(m_driver->view().zone.id(), "Asia/Tokyo");
        QCOMPARE(m_driver->data().sources.front().zone, "Asia/Tokyo");
    }

    void mergesNodeListIntoLoadedJobs()
    {
        m_driver->openFiles({"season/month-2026-10.txt.gz"});
        m_driver->filterBy("User", "u0005");
        m_driver->dropFile(makeSeasonSource("slurm.conf").path);
        QCOMPARE(m_driver->data().metadata.nodes.size(), 21);
        QVERIFY(isEqualToTheSecond(m_driver->getMetricValue("CPU hours"),
                                   readSreportCpuHours(octoberRange, "fluids", "u0005")));
    }

    void mergesJobsIntoLoadedNodeList()
    {
        m_driver->openFiles({"season/slurm.conf"});
        QVERIFY(m_driver->getBannerMessage().contains("no jobs"));
        m_driver->dropFile(makeSeasonSource("month-2026-10.txt.gz").path);
        QCOMPARE(m_driver->data().metadata.nodes.size(), 21);
        QVERIFY(isEqualToTheSecond(m_driver->getMetricValue("CPU hours"), readSreportCpuHours(octoberRange, "root")));
    }

    void reloadsSourcesAndKeepsViewState()
    {
        m_driver->dropFile(writeFile("jobs.txt", header + adaJobRow + benJobRow));
        m_driver->filterBy("User", "ben");
        writeFile("jobs.txt", header + adaJobRow + benJobRow +
                                  QByteArray(benJobRow).replace("2|ben", "3|ben").replace("03-02", "03-05"));
        m_driver->pressKeys(Qt::Key_F5);
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 6);
        m_driver->clickButton("Back");
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 14);
    }

    void reportsSkippedRows()
    {
        m_driver->pasteText(header + adaJobRow + "7|eve|yesterday|today|soon|many|COMPLETED\n" + benJobRow);
        QVERIFY2(m_driver->getBannerMessage().contains("1 row"), qPrintable(m_driver->getBannerMessage()));
        m_driver->clickButton("Show the import report");
        const ResultTable notes = m_driver->findWidget<ResultView>("Import report").resultModel().table();
        QCOMPARE(notes["kind"].texts.at(0), "Skipped");
        QVERIFY(notes["reason"].texts.at(0).contains("line 3"));
    }

    void parsesHeaderlessRowsWithFormatList_data()
    {
        QTest::addColumn<QString>("formatText");
        QTest::newRow("list") << "JobID, User, Submit, Start, End, AllocCPUS, State";
        QTest::newRow("option") << "--format=JobID,User%20,Submit,Start,End,AllocCPUS,State";
        QTest::newRow("command") << "sacct -a -nP -o 'JobID,User,Submit,Start,End,AllocCPUS,State' -S 2026-03-01 > x";
    }

    void parsesHeaderlessRowsWithFormatList()
    {
        QFETCH(QString, formatText);
        m_driver->dropFile(writeFile("rows.txt", adaJobRow + benJobRow));
        m_driver->findWidget<QLineEdit>("Fields").setText(formatText);
        const QAbstractItemModel& preview = m_driver->findWidget<ResultView>("Preview").resultModel();
        QCOMPARE(preview.headerData(1, Qt::Horizontal), "User");
        QCOMPARE(preview.index(1, 1).data(), "ben");
        m_driver->clickButton("Open");
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 11);

        m_driver->pressKeys(QKeySequence("Ctrl+W"));
        m_driver->clickButton(" rows.txt");
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 11);
    }

    void offersExportAssistantForSreportText()
    {
        m_driver->pasteText(readTestData("slurm/26.05/sreport.txt"));
        QVERIFY(m_driver->getBannerMessage().contains("sreport"));
        m_driver->clickButton("Open the export assistant");
        QVERIFY(m_driver->findWidget<ExportAssistant>().isVisible());
    }

    void offersExportAssistantForMissingDates()
    {
        m_driver->openFiles({"22.05/default.txt"});
        m_driver->clickButton("Open the export assistant");
        QVERIFY(m_driver->findWidget<ExportAssistant>().isVisible());
    }

    void changesSourceZone()
    {
        m_driver->window().openSources({makeSeasonSource("month-2026-10.txt.gz")}, makeLoadOptions("Asia/Tokyo"));
        m_driver->waitUntilIdle();
        m_driver->showPage("Data");
        m_driver->filterBy("Change zone…", testDataZone);
        QCOMPARE(m_driver->data().sources.at(0).zone, testDataZone);
        QCOMPARE(m_driver->view().zone.id(), testDataZone);
        m_driver->showPage("Overview");
        QVERIFY(isEqualToTheSecond(m_driver->getMetricValue("CPU hours"), readSreportCpuHours(octoberRange, "root")));
    }

    void appliesInitialViewCallback()
    {
        m_driver->window().openSources({makePastedSource(header + adaJobRow + benJobRow)}, {},
                                       [](const ViewState& view) { return view.narrowedTo({{{"user", {"ada"}}}}); });
        m_driver->waitUntilIdle();
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 8);
    }

    void restoresWindowSize()
    {
        m_driver->window().resize(m_driver->window().minimumWidth(), 600);
        m_driver->window().close();
        QCOMPARE(MainWindow().height(), 600);
    }

    void keepsDatasetAfterCancelledLoad()
    {
        m_driver->pasteText(header + adaJobRow);
        m_driver->window().openSources({{.kind = Source::Kind::Demo}});
        m_driver->clickButton("Cancel");
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 8);
        QCOMPARE(m_driver->getBannerMessage(), QString());
    }

    void discardsSupersededLoads()
    {
        m_driver->window().openSources({{.kind = Source::Kind::Demo}});
        m_driver->window().openSources({makeSeasonSource("jobs.txt.zst")});
        m_driver->pasteText(header + benJobRow);
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 3);
    }

    void destroysWindowDuringBackgroundWork()
    {
        m_driver->openFiles({"season/month-2026-10.txt.gz"});
        m_driver->window().history().navigateTo(m_driver->view().narrowedTo({{{"user", {"u0005"}}}}));
        m_driver->window().openSources({{.kind = Source::Kind::Demo}});
        QVERIFY(!m_driver->window().isIdle());
        const QPointer<QWidget> window = &m_driver->window();
        m_driver.reset();
        QApplication::processEvents();
        QVERIFY(window.isNull());
    }

    void showsReasonOnEveryEmptyCard_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("minimal columns") << readTestData("slurm/22.05/default.txt");
        QTest::newRow("one job") << header + adaJobRow;
        QTest::newRow("no jobs") << readTestData("slurm/22.05/slurm.conf");
    }

    void showsReasonOnEveryEmptyCard()
    {
        QFETCH(QByteArray, content);
        m_driver->pasteText(content);
        for (const PageDefinition& page : getPageDefinitions())
            m_driver->showPage(page.title);
        const QList<ChartCard*> cards = m_driver->window().findChildren<ChartCard*>();
        QVERIFY(!cards.isEmpty());
        for (const ChartCard* card : cards) {
            const ChartSpec& spec = card->spec();
            QVERIFY2(card->isHidden() || !spec.unavailableReason.isEmpty() || !spec.categories.empty() ||
                         !spec.metrics.empty(),
                     qPrintable(card->chart().id));
        }
    }
};

COREHOURS_TEST(WindowLoadingTest)

} // namespace corehours::test

#include "window_loading_test.moc"
