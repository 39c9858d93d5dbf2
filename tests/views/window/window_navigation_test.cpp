// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/calendar.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"
#include "views/dialogs/chart_export_dialog.h"
#include "views/dialogs/job_details_dialog.h"
#include "views/dialogs/manual_dialog.h"
#include "views/pages/chart_card.h"
#include "views/pages/page_registry.h"
#include "views/widgets/chart_view.h"
#include "views/widgets/picker_button.h"
#include "views/widgets/result_view.h"
#include "views/widgets/style/application_style.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QToolButton>

#include <deque>

namespace corehours::test {

class WindowNavigationTest : public QObject {
    Q_OBJECT

    const QString seasonRange = "2026-09-01_2027-01-01";
    const QString octoberRange = "2026-10-01_2026-11-01";
    const QString novemberRange = "2026-11-01_2026-12-01";
    std::unique_ptr<WindowDriver> m_driver;

    void selectDateRange(QDate first, QDate last)
    {
        m_driver->clickButton("Dates");
        m_driver->typeText(first.toString(Qt::ISODate));
        m_driver->pressKeys(Qt::Key_Tab);
        m_driver->typeText(last.toString(Qt::ISODate) + '\n');
    }

    bool hasCpuHours(double expectedHours)
    {
        return isEqualToTheSecond(m_driver->getMetricValue("CPU hours"), expectedHours);
    }
    QString getTopAccount(int rank) { return m_driver->findCard("top-accounts").spec().categories.at(rank).name; }

    void openCardMenu(const QString& chartId)
    {
        QTest::mouseClick(m_driver->findCard(chartId).findChildren<QToolButton*>().last(), Qt::LeftButton);
    }

private slots:
    void init()
    {
        m_driver = std::make_unique<WindowDriver>();
        m_driver->openFiles({"season/jobs.txt.zst", "season/slurm.conf", "season/assoc.txt"});
        selectDateRange({2026, 10, 1}, {2026, 10, 31});
    }

    void cleanup() { m_driver.reset(); }

    void matchesSreportUnderFilters()
    {
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, "root")));
        m_driver->filterBy("Account", "engineering");
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, "engineering")));
        m_driver->filterBy("User", "u0005");
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, "fluids", "u0005")));
        QCOMPARE(m_driver->findWidget<PickerButton>("User").value(), "u0005");

        m_driver->clickButton("Remove User: u0005");
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, "engineering")));
        m_driver->clickButton("Account");
        m_driver->clickButton("Exclude");
        QVERIFY(
            hasCpuHours(readSreportCpuHours(octoberRange, "root") - readSreportCpuHours(octoberRange, "engineering")));
    }

    void reportsEmptyFilterResultOnEveryCard()
    {
        m_driver->window().history().navigateTo(m_driver->view().narrowedTo({{{"qos", {"<b>R&D</b>"}}}}));
        for (const QString page : {"Usage", "Efficiency", "Timing", "Job sizes"}) {
            m_driver->showPage(page);
            for (const ChartCard* card : m_driver->window().findChildren<ChartCard*>()) {
                if (card->isVisible() && card->spec().metrics.empty())
                    QVERIFY2(!card->spec().unavailableReason.isEmpty(), qPrintable(card->chart().id));
            }
        }
        QCOMPARE(m_driver->findWidget<QAbstractButton>("Remove QoS: <b>R&D</b>").text(), "QoS: <b>R&&D</b>");
    }

    void resetsRangeToCoverageOnClearAll()
    {
        m_driver->filterBy("User", "u0005");
        m_driver->clickButton("Clear all");
        QVERIFY(m_driver->view().filters.empty());
        QCOMPARE(m_driver->view().range, m_driver->data().computeTotalCoverage().bounds());
    }

    void rejectsInvalidDates()
    {
        const ViewState originalView = m_driver->view();
        m_driver->clickButton("Dates");
        for (const QString firstDay : {"01/10/2026", "2026-02-30", "2026-11-01"}) {
            m_driver->pressKeys(QKeySequence::SelectAll);
            m_driver->typeText(firstDay + '\n');
            QCOMPARE(m_driver->view(), originalView);
        }
        QVERIFY(m_driver->findWidget<QLabel>("The first day is after the last.").isVisible());
    }

    void anchorsRangePresetsAtLastDayOfData()
    {
        m_driver->openFiles({"season/month-2026-10.txt.gz", "season/month-2026-11.txt.gz"});
        m_driver->clickButton("Dates");
        m_driver->clickButton("Last 30 days");
        QVERIFY(hasCpuHours(readSreportCpuHours(novemberRange, "root")));
        m_driver->clickButton("Dates");
        m_driver->clickButton("October 2026");
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, "root")));
    }

    void filtersOnClickAndExtendsOnControlClick()
    {
        const QString firstAccount = getTopAccount(0);
        const QString secondAccount = getTopAccount(1);
        m_driver->clickChartElement("top-accounts", 0);
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, firstAccount)));
        m_driver->clickChartElement("top-accounts", 1, Qt::ControlModifier);
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, firstAccount) +
                            readSreportCpuHours(octoberRange, secondAccount)));

        m_driver->clickButton("Back");
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, firstAccount)));
        m_driver->clickChartElement("top-accounts", 0);
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, "root")));
        QVERIFY(!m_driver->findWidget<QToolButton>("Forward").isEnabled());
    }

    void selectsRangeOnDrag()
    {
        selectDateRange({2026, 9, 1}, {2026, 12, 31});
        m_driver->clickButton("Period");
        m_driver->chooseFromMenu("Month");
        ChartView& plot = m_driver->findChartView("usage-over-time");
        const QPoint end = m_driver->getElementCenter("usage-over-time", 2);
        QTest::mousePress(&plot, Qt::LeftButton, {}, m_driver->getElementCenter("usage-over-time", 1));
        QTest::mouseMove(&plot, end);
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, end);
        m_driver->waitUntilIdle();
        const double expectedHours =
            readSreportCpuHours(octoberRange, "root") + readSreportCpuHours(novemberRange, "root");
        QVERIFY(hasCpuHours(expectedHours));

        m_driver->pressKeys(QKeySequence::Back);
        QVERIFY(hasCpuHours(readSreportCpuHours(seasonRange, "root")));
        m_driver->pressKeys(QKeySequence::Forward);
        QVERIFY(hasCpuHours(expectedHours));
    }

    void keepsDatesOnZoneChange()
    {
        m_driver->filterBy("Time zone", "Asia/Tokyo");
        QCOMPARE(m_driver->view().zone.id(), "Asia/Tokyo");
        QCOMPARE(m_driver->view().range.from,
                 QDateTime::fromString("2026-09-30T15:00:00Z", Qt::ISODate).toSecsSinceEpoch());
    }

    void appliesColorByAndOptionsToCards()
    {
        m_driver->clickButton("Color by");
        m_driver->chooseFromMenu("Account");
        QCOMPARE(m_driver->findCard("usage-over-time").spec().series.size(), 6);
        m_driver->clickButton("GPU");
        constexpr double sreportGpuSeconds = 7910609;
        const ChartSpec& spec = m_driver->findCard("usage-over-time").spec();
        double hours = 0;
        for (std::size_t day = 0; day < spec.categories.size(); ++day)
            hours = sumKnown(hours, spec.getCategoryTotal(day));
        QVERIFY(isEqualToTheSecond(hours, sreportGpuSeconds / secondsPerHour));
    }

    void discardsSupersededViewRequests()
    {
        for (const QString user : {"u0001", "u0002", "u0003", "u0004", "u0005"}) {
            m_driver->window().history().navigateTo(m_driver->view().narrowedTo({{{"user", {user}}}}));
            QApplication::processEvents();
        }
        m_driver->waitUntilIdle();
        QVERIFY(hasCpuHours(readSreportCpuHours(octoberRange, "fluids", "u0005")));
    }

    void selectsFourGpuJobsFromWaitChart()
    {
        m_driver->showPage("Timing");
        m_driver->clickButton("GPUs");
        const std::vector<ChartCategory>& sizes = m_driver->findCard("wait-by-size").spec().categories;
        m_driver->clickChartElement("wait-by-size",
                                    int(std::ranges::find(sizes, "4", &ChartCategory::label) - sizes.begin()));
        const Brush brush = m_driver->view().brushes.at(0);
        QVERIFY(brush.key.endsWith("gpus") && brush.low > 3 && brush.low <= 4 && brush.high > 4 && brush.high <= 5);
        QCOMPARE(m_driver->findCard("wait-trend").spec().unavailableReason, QString());
    }

    void drillsDownFromNodeToJobs()
    {
        m_driver->showPage("Nodes");
        const DrillDown nodeDrillDown = m_driver->findCard("node-usage").spec().categories.at(0).drillDown;
        m_driver->clickChartElement("node-usage", 0);
        QCOMPARE(m_driver->view().page, "jobs");
        QCOMPARE(m_driver->view().filters, nodeDrillDown.filters);
        QCOMPARE(nodeDrillDown.filters.at(0).key, "node");
    }

    void drillsDownToJobsFromContextMenu()
    {
        const QString account = getTopAccount(1);
        const QPoint position = m_driver->getElementCenter("top-accounts", 1);
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, position, position);
        QApplication::sendEvent(&m_driver->findChartView("top-accounts"), &rightClick);
        m_driver->chooseFromMenu("Show jobs");
        QCOMPARE(m_driver->view().page, "jobs");
        QCOMPARE(m_driver->view().filters.at(0).values, QStringList{account});
    }

    void opensJobByTypedId()
    {
        const QString seff = readTestData("slurm/season/seff.txt");
        const QString id = seff.section("Job ID: ", 1).section('\n', 0, 0);
        const QString user = "User/Group: " + seff.section("User/Group: ", 1).section('/', 0, 0);
        m_driver->pressKeys(QKeySequence("Ctrl+1"));
        m_driver->typeText(id + '\n');
        const auto getReportText = [this] {
            const auto* const report = m_driver->findWidget<JobDetailsDialog>().findChild<QLabel*>("seff");
            return report ? report->text() : QString();
        };
        QTRY_VERIFY(getReportText().startsWith("Job ID: " + id));
        QVERIFY(getReportText().contains(user));
    }

    void showsCardDefinitionAndData()
    {
        QTest::mouseClick(m_driver->findCard("top-accounts").findChild<QToolButton*>(), Qt::LeftButton);
        m_driver->findWidget<QLabel>(getChartDefinition("top-accounts").description).window()->close();

        openCardMenu("top-accounts");
        m_driver->chooseFromMenu("Show data");
        const ResultTable table = m_driver->waitForWidget<ResultView>().resultModel().table();
        QCOMPARE(table.rowCount(), 6);
        QVERIFY(isEqualToTheSecond(table["cpu_hours"].numbers[0],
                                   readSreportCpuHours(octoberRange, table["account"].texts[0])));
    }

    void updatesEnlargedCardOnViewChange()
    {
        openCardMenu("top-users");
        m_driver->chooseFromMenu("Enlarge");
        const auto* enlarged = m_driver->findWidget<QDialog>().findChild<ChartCard*>();
        m_driver->window().history().navigateTo(m_driver->view().narrowedTo({{{"account", {"fluids"}}}}));
        m_driver->waitUntilIdle();
        QVERIFY(isEqualToTheSecond(enlarged->spec().getCategoryTotal(0),
                                   readSreportCpuHours(octoberRange, "fluids", enlarged->spec().categories[0].name)));
    }

    void exportsChartAtPresetSize()
    {
        const QTemporaryDir directory;
        openCardMenu("usage-over-time");
        m_driver->chooseFromMenu("Export chart");
        auto& dialog = m_driver->waitForWidget<ChartExportDialog>();
        dialog.saveAs(directory.filePath("missing/chart.png"));
        QVERIFY(dialog.isVisible());
        dialog.saveAs(directory.filePath("chart.png"));
        QVERIFY(!dialog.isVisible());
        QCOMPARE(QImage(directory.filePath("chart.png")).size(),
                 getChartPresets()[0].size * getChartPresets()[0].scale);
    }

    void appliesThemeToCharts()
    {
        for (const auto& [scheme, theme] :
             {std::pair{ColorScheme::Dark, Theme::dark()}, {ColorScheme::Light, Theme::light()}}) {
            setColorScheme(scheme);
            const QImage cardImage = m_driver->findCard("top-users").grab().toImage();
            QCOMPARE(cardImage.pixelColor(8, cardImage.height() / 2), theme.surface);
            const QImage plotImage = m_driver->findChartView("top-users").grab().toImage();
            QCOMPARE(plotImage.pixelColor(plotImage.width() / 2, m_driver->getElementCenter("top-users", 0).y()),
                     theme.getSeriesColor(SeriesColor::Blue));
        }
    }

    void opensManualOnF1()
    {
        m_driver->pressKeys(Qt::Key_F1);
        QVERIFY(
            m_driver->findWidget<ManualDialog>().findChild<QTextBrowser*>()->toPlainText().startsWith("The window"));
    }

    void hasValidModelsAndAccessibleNamesOnEveryPage()
    {
        for (const PageDefinition& page : getPageDefinitions()) {
            m_driver->showPage(page.title);
            std::deque<QAbstractItemModelTester> testers;
            for (QAbstractItemView* list : m_driver->window().findChildren<QAbstractItemView*>()) {
                // The job table's model is tested separately, with fewer rows.
                if (list->isVisible() && list->model()->rowCount() < 1000)
                    testers.emplace_back(list->model());
            }
            m_driver->filterBy("Partition", "gpu");
            for (const QWidget* control : m_driver->window().findChildren<QWidget*>()) {
                const bool isNamed =
                    !control->accessibleName().isEmpty() || !control->property("text").toString().isEmpty();
                if (control->isVisible() && control->focusPolicy() & Qt::TabFocus && !control->inherits("QScrollArea"))
                    QVERIFY2(isNamed, qPrintable(page.title + ": " + control->metaObject()->className()));
            }
            m_driver->clickButton("Back");
        }
    }
};

COREHOURS_TEST(WindowNavigationTest)

} // namespace corehours::test

#include "window_navigation_test.moc"
