// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"
#include "tests/views/window/dialog_actions.h"

#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLabel>

namespace corehours::test {

class WindowDisclosureTest : public QObject {
    Q_OBJECT

    static inline const QString octoberFile = "season/month-2026-10.txt.gz";

private slots:
    void appliesViewFiltersToWholeReport()
    {
        const QTemporaryDir directory;
        WindowDriver driver;
        driver.openFiles({octoberFile});
        pinCard(driver, "top-accounts");
        driver.filterBy("Account", "astro");
        pinCard(driver, "top-users");
        driver.pressKeys(QKeySequence("Ctrl+P"));
        driver.findWidget<QDialog>().findChild<QComboBox*>()->setCurrentText("PowerPoint deck");
        driver.clickButton("Save…");
        chooseFile(driver, directory.filePath("slides.pptx"));
        QTRY_VERIFY_WITH_TIMEOUT(driver.getBannerMessage().startsWith("Wrote slides.pptx"), 60'000);
        const auto deck = extractZipFiles(readFileContent(directory.filePath("slides.pptx")));
        for (const char* chart : {"ppt/media/chart2.svg", "ppt/media/chart3.svg", "ppt/media/chart4.svg"}) {
            QVERIFY2(deck[chart].contains("Account: astro"), chart);
            QVERIFY2(!deck[chart].contains("climate") && !deck[chart].contains("u0001"), chart);
        }
    }

    void statesWhatSavedFileWillHold()
    {
        WindowDriver driver;
        driver.openFiles({octoberFile});
        driver.filterBy("Account", "astro");
        triggerMenuAction(driver, "Save as…");
        // The numbers are counts of the export's job lines and their distinct names.
        const QLabel& summary = driver.findWidget<QLabel>("What the file will hold");
        QTRY_COMPARE(summary.text(), "The file will hold 3,152 runs, 30 users and 6 accounts.");
        driver.clickButton("Only the runs on show");
        QTRY_COMPARE(summary.text(), "The file will hold 1,379 runs, 5 users and 1 account.");

        auto& dialog = driver.findWidget<QDialog>();
        dialog.findChild<QComboBox*>()->setCurrentIndex(3);
        QTRY_VERIFY(summary.text().startsWith("The file"));
        driver.waitUntilIdle();
        for (const QLabel* label : dialog.findChildren<QLabel*>())
            QVERIFY2(label->height() >= label->heightForWidth(label->width()), qPrintable(label->text()));
    }

    void rejectsExclusionThatExcludesNothing()
    {
        const QTemporaryDir directory;
        WindowDriver driver;
        driver.window().openSources({{.path = getTestDataPath("slurm/" + octoberFile)}}, {}, [](ViewState view) {
            view.filters = {{"account", {"Astro"}, true}};
            return view;
        });
        driver.waitUntilIdle();
        const QString expectedMessage = R"(No run has the account "Astro". There is "astro".)";
        QCOMPARE(driver.getBannerMessage(), expectedMessage);

        triggerMenuAction(driver, "Hand over…");
        driver.clickButton("Save…");
        chooseFile(driver, directory.filePath("a.corehours"));
        QCOMPARE(driver.getBannerMessage(), expectedMessage + " Nothing was written.");

        triggerMenuAction(driver, "Report…");
        driver.clickButton("Save…");
        chooseFile(driver, directory.filePath("a.pdf"));
        QTRY_VERIFY(std::ranges::any_of(driver.findWidget<QDialog>().findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->text().startsWith(expectedMessage);
        }));
        QVERIFY(QDir(directory.path()).isEmpty());
    }
};

COREHOURS_TEST(WindowDisclosureTest)

} // namespace corehours::test

#include "window_disclosure_test.moc"
