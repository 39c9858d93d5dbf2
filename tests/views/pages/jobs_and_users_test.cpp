// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/cell_data.h"
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"
#include "views/dialogs/job_details_dialog.h"
#include "views/pages/account_tree_view.h"
#include "views/pages/jobs_page.h"
#include "views/widgets/result_view.h"
#include "views/widgets/run_table_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>

namespace corehours::test {

class JobsAndUsersTest : public QObject {
    Q_OBJECT

    /// Runs `action` and waits for `widget` to emit `settled`. Returns false on timeout.
    template <class Widget>
    static bool runAndWaitUntilIdle(Widget& widget, const std::function<void()>& action = [] {})
    {
        QSignalSpy idleSpy(&widget, &Widget::updateFinished);
        action();
        const bool isIdle = idleSpy.wait(60'000);
        QApplication::processEvents();
        return isIdle;
    }

    static void clickCell(QAbstractItemView& view, const QModelIndex& index)
    {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    }

    static QVariant getCellData(const RunTableView& table, int row, const QString& key, int role = Qt::DisplayRole)
    {
        return table.model()->index(row, int(table.columns().indexOf(key))).data(role);
    }

    static QModelIndex findRowByName(const AccountTreeView& tree, const QString& name)
    {
        return tree.model()
            ->match(tree.model()->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly | Qt::MatchRecursive)
            .value(0);
    }

    static RunTableView& openJobsPage(WindowDriver& driver, const QString& file = "26.05/recommended.sacct")
    {
        driver.openFiles({file});
        driver.showPage("Jobs");
        return driver.findWidget<RunTableView>();
    }

    static bool searchJobs(WindowDriver& driver, const QString& text)
    {
        JobsPage& page = driver.findWidget<JobsPage>();
        return runAndWaitUntilIdle<Page>(page, [&] { page.findChild<QLineEdit*>()->setText(text); });
    }

private slots:
    void sortsSearchesAndCopiesRuns()
    {
        WindowDriver driver;
        RunTableView& table = openJobsPage(driver);
        QCOMPARE(table.model()->rowCount(), 47);
        QCOMPARE(getCellData(table, 0, "job_id"), "45"); // the maximum, 166 core-seconds

        QWidget* header = table.horizontalHeader()->viewport();
        QVERIFY(runAndWaitUntilIdle<Page>(driver.findWidget<JobsPage>(),
                                          [&] { QTest::mouseClick(header, Qt::LeftButton, {}, {20, 10}); }));
        QCOMPARE(getCellData(table, 0, "job_id"), "1");

        QVERIFY(searchJobs(driver, "r&d"));
        QCOMPARE(table.model()->rowCount(), 1);
        QCOMPARE(getCellData(table, 0, "job_name"), "=SUM(A1) <b>R&D</b>");
        table.selectAll();
        QTest::keySequence(&table, QKeySequence::Copy);
        QTRY_VERIFY(QApplication::clipboard()->text().contains("\n14\t'=SUM(A1) <b>R&D</b>\tfarid\t"));
    }

    void alignsColumnBoundaryWithViewportEdge()
    {
        WindowDriver driver;
        RunTableView& table = openJobsPage(driver);
        for (const int width : {1100, 1170, 1240}) {
            driver.window().resize(width, 700);
            QApplication::processEvents();
            const int viewportWidth = table.viewport()->width();
            QVERIFY(table.horizontalHeader()->length() > viewportWidth);
            QTRY_COMPARE(table.columnViewportPosition(table.columnAt(viewportWidth)), viewportWidth);
        }
        table.setColumnWidth(0, 300);
        QVERIFY(searchJobs(driver, "ada"));
        QVERIFY(table.columnWidth(0) >= 300);
    }

    void updatesDataPageOnZoneChange()
    {
        WindowDriver driver;
        driver.openFiles({"season/jobs.txt.zst"});
        driver.showPage("Data");
        const auto getSummaryText = [&](const char* zone, const QString& user) {
            ViewState view = driver.view();
            view.zone = QTimeZone(zone);
            view.filters = {{"user", {user}}};
            driver.window().history().navigateTo(view);
            driver.waitUntilIdle();
            for (const QLabel* label : driver.window().findChildren<QLabel*>()) {
                if (label->text().startsWith("After merging"))
                    return label->text();
            }
            return QString();
        };
        const QString tokyoSummary = getSummaryText("Asia/Tokyo", "u0001");
        QCOMPARE(getSummaryText("Asia/Tokyo", "u0002"), tokyoSummary);
        QVERIFY(getSummaryText("America/Lima", "u0002") != tokyoSummary);
    }

    void persistsSelectedColumnsAndHidesUnavailableColumns()
    {
        WindowDriver driver;
        QVERIFY(!openJobsPage(driver, "22.05/default.txt").columns().contains("cpu_efficiency"));
        driver.clickButton("Columns");
        driver.typeText("Exit code\n");
        QTRY_VERIFY(driver.findWidget<RunTableView>().columns().contains("exit_code"));

        JobsPage newPage;
        QVERIFY(runAndWaitUntilIdle<Page>(newPage,
                                          [&] { newPage.displayView(driver.window().controller().engine(), {}); }));
        QCOMPARE(newPage.findChild<RunTableView*>()->columns().back(), "exit_code");
    }

    void opensJobDetailsAndFiltersByNode()
    {
        WindowDriver driver;
        RunTableView& table = openJobsPage(driver);
        QVERIFY(searchJobs(driver, "chloe 5"));
        const QModelIndex first = table.model()->index(0, 0);
        clickCell(table, first);
        QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(first).center());
        QVERIFY(runAndWaitUntilIdle(driver.findWidget<JobDetailsDialog>()));
        QVERIFY(driver.findWidget<JobDetailsDialog>().findChild<QLabel*>("seff")->text().contains(
            "Memory Efficiency: 40.24% of 1000.00 MB"));
        QCOMPARE(driver.findWidget<ResultView>("Steps").model()->rowCount(), 3);

        auto& nodes = driver.findWidget<ResultView>("Nodes");
        clickCell(nodes, nodes.model()->index(1, 0));
        driver.waitUntilIdle();
        QCOMPARE(driver.view().filters, std::vector<Filter>({{"node", {"cpu03"}}}));
        // Job 5 was allocated one CPU on each of two nodes for 22 seconds.
        QCOMPARE(getCellData(table, 0, "job_id"), "5");
        QCOMPARE(getCellData(table, 0, "cpu_hours_in_scope", numberRole).toDouble() * 3600, 22.0);
    }

    void showsJobDetailsById()
    {
        WindowDriver driver;
        driver.openFiles({"26.05/recommended.sacct"});
        auto* details = new JobDetailsDialog(driver.window().controller().engine(), driver.view(), &driver.window());
        QVERIFY(runAndWaitUntilIdle(*details, [&] { details->showJob("30"); }));
        QCOMPARE(details->findChild<QComboBox*>()->count(), 2);
        QVERIFY(runAndWaitUntilIdle(*details, [&] { details->showJob("7_5"); }));
        QCOMPARE(details->windowTitle(), "Job 7_5");
        QCOMPARE(details->findChild<RunTableView*>()->model()->rowCount(), 8);
        QVERIFY(runAndWaitUntilIdle(*details, [&] { details->showJob("999"); }));
        QVERIFY(driver.findWidget<QLabel>("There is no job 999 in the data.").isVisible());
    }

    void matchesSreportInAccountTreeAndFiltersOnClick()
    {
        WindowDriver driver;
        driver.openFiles({"season/jobs.txt.zst", "season/assoc.txt"});
        ViewState octoberView = driver.view();
        octoberView.range = {1'790'805'600, 1'793'487'600};
        driver.window().history().navigateTo(octoberView);
        driver.showPage("Users");
        const auto getUsage = [&](const QString& name, const QString& key = "cpu_hours") {
            const auto& tree = driver.findWidget<AccountTreeView>();
            return findRowByName(tree, name)
                .siblingAtColumn(tree.accountModel().findColumnIndex(key))
                .data(numberRole)
                .toDouble();
        };
        QVERIFY(
            isEqualToTheSecond(getUsage("engineering"), readSreportCpuHours("2026-10-01_2026-11-01", "engineering")));

        auto& tree = driver.findWidget<AccountTreeView>();
        clickCell(tree, findRowByName(tree, "fluids"));
        driver.waitUntilIdle();
        QCOMPARE(driver.view().filters, std::vector<Filter>({{"account", {"fluids"}}}));
        QCOMPARE(tree.model()->index(0, 0).data(), "fluids");
        driver.clickButton("Minutes");
        QVERIFY(isEqualToTheSecond(getUsage("u0005", "cpu_minutes") / 60,
                                   readSreportCpuHours("2026-10-01_2026-11-01", "fluids", "u0005")));
    }
};

COREHOURS_TEST(JobsAndUsersTest)

} // namespace corehours::test

#include "jobs_and_users_test.moc"
