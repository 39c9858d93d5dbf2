// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/site_settings.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"
#include "tests/views/window/dialog_actions.h"
#include "tests/views/window/window_driver.h"
#include "views/dialogs/settings_dialog.h"
#include "views/pages/chart_card.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QMessageBox>
#include <QTableWidget>
#include <QTreeView>

namespace corehours::test {

class WindowWorkspaceTest : public QObject {
    Q_OBJECT

    static inline const QString octoberFile = "season/month-2026-10.txt.gz";

private slots:
    void opensAndAddsSourcesFromFileDialog()
    {
        WindowDriver driver;
        driver.pressKeys(QKeySequence::Open);
        chooseFile(driver, getTestDataPath("slurm/26.05/pipe.txt"));
        QVERIFY(driver.window().controller().engine());
        QCOMPARE(driver.data().size(), 47);
        driver.pressKeys(QKeySequence("Ctrl+Shift+O"));
        chooseFile(driver, getTestDataPath("slurm/26.05/slurmdbd.sql"));
        QCOMPARE(driver.data().sources.size(), 2);
    }

    void fitsFileDialogColumnsToContents()
    {
        WindowDriver driver;
        driver.openFiles({"26.05/pipe.txt"});
        driver.pressKeys(QKeySequence::Open);
        auto& files = driver.findWidget<QTreeView>();
        QTRY_VERIFY(files.model()->rowCount(files.rootIndex()) > 5);
        const QAbstractItemView& itemView = files;
        for (const int column : {1, 3})
            QTRY_VERIFY(files.columnWidth(column) >= itemView.sizeHintForColumn(column));
    }

    void savesViewsAndCardsAndMergesNextMonth()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("cluster.corehours");
        WindowDriver driver;
        driver.openFiles({octoberFile});
        pinCard(driver, "job-outcomes");
        driver.filterBy("Account", "astro");
        pinCard(driver, "top-users");
        triggerMenuAction(driver, "Save this view…");
        driver.typeText("Astro\n");
        triggerMenuAction(driver, "Clear filters");
        triggerMenuAction(driver, "Close");
        clickMessageBoxButton(driver, QMessageBox::Save);
        chooseFile(driver, path);
        QVERIFY(!driver.window().controller().engine());

        driver.dropFile(path);
        QCOMPARE(driver.window().windowTitle(), "cluster.corehours – Corehours");
        driver.window().controller().addSources({{.path = getTestDataPath("slurm/season/month-2026-11.txt.gz")}});
        driver.waitUntilIdle();
        triggerMenuAction(driver, "Astro");
        QVERIFY(isEqualToTheSecond(driver.getMetricValue("CPU hours"),
                                   readSreportCpuHours("2026-10-01_2026-11-01", "astro") +
                                       readSreportCpuHours("2026-11-01_2026-12-01", "astro")));

        triggerMenuAction(driver, "Clear filters");
        triggerMenuAction(driver, "Report…");
        driver.clickButton("Move down");
        driver.findWidget<QDialog>().findChild<QComboBox*>()->setCurrentText("PowerPoint deck");
        driver.clickButton("Save…");
        chooseFile(driver, directory.filePath("slides.pptx"));
        QTRY_VERIFY_WITH_TIMEOUT(driver.getBannerMessage().startsWith("Wrote slides.pptx"), 60'000);
        const auto deck = extractZipFiles(readFileContent(directory.filePath("slides.pptx")));
        QVERIFY(deck["ppt/slides/slide3.xml"].contains("Top users"));
        QVERIFY(deck["ppt/media/chart3.svg"].contains("30 Nov 2026"));
        QVERIFY(deck["ppt/media/chart3.svg"].contains("Account: astro"));
        QVERIFY(!deck["ppt/media/chart4.svg"].contains("astro"));

        QVERIFY(!driver.window().close());
        clickMessageBoxButton(driver, QMessageBox::Cancel);
        QVERIFY(driver.window().isVisible());
        driver.window().close();
        clickMessageBoxButton(driver, QMessageBox::Save);
        QVERIFY(!driver.window().isVisible());
        QCOMPARE(loadWorkspace({{.path = path}}).data->size(), driver.data().size());
    }

    void doesNotStoreWorkspaceSiteInSettings()
    {
        const SavedWorkspace saved(loadTestData({"slurm/26.05/pipe.txt"}), {{.currency = "CHF"}});
        WindowDriver driver;
        driver.dropFile(saved.path());
        DocumentController& controller = driver.window().controller();
        QCOMPARE(controller.engine()->site().currency, "CHF");
        controller.setSite({.currency = "NOK"});
        driver.openFiles({"22.05/pipe.txt"});
        clickMessageBoxButton(driver, QMessageBox::Discard);
        QCOMPARE(controller.engine()->site().currency, "");
        QCOMPARE(loadSiteSettings().currency, "");
    }

    void anonymizesDisplayAndSubsetExport()
    {
        const SavedWorkspace saved(loadTestData({"slurm/" + octoberFile}));
        const QByteArray originalContent = readFileContent(saved.path());
        WindowDriver driver;
        driver.dropFile(saved.path());
        driver.filterBy("Account", "astro");
        triggerMenuAction(driver, "Pseudonyms for users and accounts");
        QVERIFY(driver.view().filters.at(0).values.at(0).startsWith("account-"));
        QVERIFY(driver.findCard("top-users").spec().categories.at(0).name.startsWith("user-"));
        QVERIFY(isEqualToTheSecond(driver.getMetricValue("CPU hours"),
                                   readSreportCpuHours("2026-10-01_2026-11-01", "astro")));

        const QString subsetPath = saved.path() + ".part.corehours";
        for (const QString& path : {saved.path(), subsetPath}) {
            triggerMenuAction(driver, "Hand over…");
            driver.clickButton("Save…");
            chooseFile(driver, path);
        }
        QCOMPARE(readFileContent(saved.path()), originalContent);
        QVERIFY(!readExpandedWorkspace(subsetPath).contains("astro"));
        QCOMPARE(loadWorkspace({{.path = subsetPath}}).data->dictionaries->account.size(), 2);

        triggerMenuAction(driver, "Real names");
        QCOMPARE(driver.view().filters.at(0).values.at(0), "astro");
    }

    void reportsFilterRemovedByAnonymization()
    {
        WindowDriver driver;
        driver.openFiles({octoberFile});
        driver.window().history().navigateTo(driver.view().narrowedTo({{{"application", {"lammps"}}}}));
        triggerMenuAction(driver, "Pseudonyms for users and accounts");
        QVERIFY(driver.view().filters.empty());
        QVERIFY(driver.getBannerMessage().contains("cannot be filtered by Application") &&
                !driver.getBannerMessage().contains("lammps"));
    }

    void anonymizesRecentFilesAndSettings()
    {
        WindowDriver driver;
        driver.openFiles({octoberFile});
        DocumentController& controller = driver.window().controller();
        controller.setSite({.rates = {{.partition = "astro_high", .cpu = 2}},
                            .applicationRules = {{.pattern = "u0019", .application = "secret"}}});
        triggerMenuAction(driver, "Pseudonyms for users and accounts");
        triggerMenuAction(driver, "Recent data 1");

        triggerMenuAction(driver, "Settings…");
        QStringList cells;
        for (const QTableWidget* table : driver.findWidget<SettingsDialog>().findChildren<QTableWidget*>()) {
            for (const QTableWidgetItem* cell : table->findItems({}, Qt::MatchContains))
                cells << (cell ? cell->text() : QString());
        }
        QVERIFY2(cells.filter("_high").size() == 1 && cells.filter(QRegularExpression("astro|u0019|secret")).isEmpty(),
                 qPrintable(cells.join(u' ')));
        driver.clickButton("Save");
        QCOMPARE(loadSiteSettings().rates.at(0).partition, "astro_high");
        QCOMPARE(loadSiteSettings().applicationRules.at(0).pattern, "u0019");

        triggerMenuAction(driver, "Close");
        QVERIFY(driver.findWidget<QAbstractButton>(" Recent data 1").isVisible());
        triggerMenuAction(driver, "Real names");
        QVERIFY(driver.findWidget<QAbstractButton>(" month-2026-10.txt.gz").isVisible());
    }
};

COREHOURS_TEST(WindowWorkspaceTest)

} // namespace corehours::test

#include "window_workspace_test.moc"
