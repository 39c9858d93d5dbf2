// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/own_axis_cases.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"
#include "views/dialogs/chart_export_dialog.h"
#include "views/pages/account_tree_view.h"
#include "views/pages/chart_card.h"
#include "views/widgets/result_view.h"
#include "views/widgets/run_table_view.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QFile>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QTemporaryDir>
#include <QTextStream>
#include <QToolButton>

namespace corehours::test {

class WindowExportScopeTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_driver;
    QTemporaryDir m_directory;

    void applySelection(const DrillDown& selection)
    {
        m_driver->window().history().navigateTo(m_driver->view().narrowedTo(selection));
        m_driver->waitUntilIdle();
    }

    void chooseFromCardMenu(const ChartCard& card, const QString& item)
    {
        QTest::mouseClick(card.findChildren<QToolButton*>().last(), Qt::LeftButton);
        m_driver->chooseFromMenu(item);
    }

    ResultTable showCardData(const ChartCard& card)
    {
        chooseFromCardMenu(card, "Show data");
        return m_driver->waitForWidget<ResultView>().resultModel().table();
    }

    static QString readTextFile(const QString& path)
    {
        waitUntil([&] { return QFile::exists(path); }, "Timed out waiting for the exported file");
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QTextStream(&file).readAll() : QString();
    }

    /// Accepts the file dialog with the CSV file `fileName`, and returns the rows written to it.
    QList<CsvRow> saveAsCsv(const QString& fileName)
    {
        auto& dialog = m_driver->waitForWidget<QFileDialog>();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(m_directory.filePath(fileName));
        static_cast<QDialog&>(dialog).accept();
        return parseCsv(readTextFile(m_directory.filePath(fileName)));
    }

    static QString waitForClipboardData(const QString& format)
    {
        const auto readData = [&] {
            const QMimeData* mimeData = QApplication::clipboard()->mimeData();
            return mimeData ? QString::fromUtf8(mimeData->data(format)) : QString();
        };
        waitUntil([&] { return !readData().isEmpty(); }, "Timed out waiting for clipboard data");
        return readData();
    }

    static QStringList findAccountNames(const QString& text)
    {
        QStringList accounts{"astro", "botany", "chemistry"};
        accounts.removeIf([&](const QString& account) { return !text.contains(account); });
        return accounts;
    }

private slots:
    void init()
    {
        m_driver = std::make_unique<WindowDriver>();
        m_driver->pasteText(threeGroupJobs);
        QApplication::clipboard()->clear();
    }

    void cleanup() { m_driver.reset(); }

    void showsAndExportsOnlyFilteredRows_data() { addOwnAxisRows(); }

    void showsAndExportsOnlyFilteredRows()
    {
        QFETCH(const QString, page);
        QFETCH(const QString, key);
        QFETCH(const QString, value);
        QFETCH(const QString, column);
        const QString chartId = QTest::currentDataTag();
        m_driver->showPage(page);
        applySelection({{{key, {value}}}});
        const ChartCard& card = m_driver->findCard(chartId);
        QCOMPARE(card.spec().categories.size(), 3);

        const ResultTable table = showCardData(card);
        QCOMPARE(table[key].texts, QStringList{value});
        QTEST(table[column].numbers.front(), "expectedValue");
        m_driver->findWidget<ResultView>().window()->close();

        chooseFromCardMenu(card, "Export data");
        const QList<CsvRow> rows = saveAsCsv(chartId + ".csv");
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows[0][key], value);
    }

    void copiesAndExportsChartWithoutExcludedValues()
    {
        m_driver->filterBy("Account", "astro");
        const ChartCard& card = m_driver->findCard("top-accounts");
        chooseFromCardMenu(card, "Copy chart");
        QCOMPARE(findAccountNames(waitForClipboardData("image/svg+xml")), QStringList{"astro"});

        chooseFromCardMenu(card, "Export chart");
        m_driver->waitForWidget<ChartExportDialog>().saveAs(m_directory.filePath("chart.svg"));
        QCOMPARE(findAccountNames(readTextFile(m_directory.filePath("chart.svg"))), QStringList{"astro"});
    }

    void showsOnlyFilteredRowsOfEnlargedCard()
    {
        chooseFromCardMenu(m_driver->findCard("top-accounts"), "Enlarge");
        const ChartCard& card = *m_driver->findWidget<QDialog>().findChild<ChartCard*>();
        applySelection({{{"account", {"botany"}, true}}});
        QCOMPARE(showCardData(card)["account"].texts, QStringList({"astro", "chemistry"}));
    }

    void countsOnlyBrushedJobsInHistogramData()
    {
        m_driver->showPage("Timing");
        applySelection({.brushes = {{"duration", 3 * secondsPerHour, 8 * secondsPerHour}}});
        const std::vector<double> runCounts = showCardData(m_driver->findCard("duration-histogram"))["runs"].numbers;
        QCOMPARE(std::ranges::fold_left(runCounts, 0.0, std::plus()), 1.0);
    }

    void reportsFilterThatKeepsNothing()
    {
        applySelection({{{"account", {"astro"}}, {"user", {"benedict"}}}});
        chooseFromCardMenu(m_driver->findCard("top-accounts"), "Show data");
        QCOMPARE(m_driver->waitForWidget<QMessageBox>().text(), "No jobs match these filters in this range.");
    }

    void copiesOnlyFilteredAccountsAndRuns()
    {
        m_driver->filterBy("Account", "astro");
        m_driver->showPage("Users");
        QTest::keySequence(&m_driver->findWidget<AccountTreeView>(), QKeySequence::Copy);
        QCOMPARE(findAccountNames(waitForClipboardData("text/plain")), QStringList{"astro"});

        QApplication::clipboard()->clear();
        m_driver->showPage("Jobs");
        QTest::keySequence(&m_driver->findWidget<RunTableView>(), QKeySequence::Copy);
        QCOMPARE(findAccountNames(waitForClipboardData("text/plain")), QStringList{"astro"});
    }

    void exportsOnlyRowOfContextMenuWithoutSelection()
    {
        m_driver->showPage("Jobs");
        auto& table = m_driver->findWidget<RunTableView>();
        const QPoint position = table.visualRect(table.model()->index(1, 0)).center();
        QContextMenuEvent event(QContextMenuEvent::Keyboard, position, table.viewport()->mapToGlobal(position));
        QApplication::sendEvent(table.viewport(), &event);
        m_driver->chooseFromMenu("Export the selected rows");
        QCOMPARE(saveAsCsv("selected.csv").size(), 1);
    }
};

COREHOURS_TEST(WindowExportScopeTest)

} // namespace corehours::test

#include "window_export_scope_test.moc"
