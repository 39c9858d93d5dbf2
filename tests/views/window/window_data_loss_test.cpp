// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/site_settings.h"
#include "model/support/file_lock.h"
#include "tests/support/datasets.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"
#include "tests/views/window/dialog_actions.h"
#include "views/dialogs/fields_dialog.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>

namespace corehours::test {

class WindowDataLossTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_directory;
    QString m_workspacePath;

    QString writeExport(const QString& name, std::initializer_list<int> jobIds)
    {
        writeFileContent(m_directory->filePath(name), makeSacctExport(jobIds));
        return m_directory->filePath(name);
    }

    void openExport(WindowDriver& driver, const QString& path)
    {
        driver.window().openSources({{.path = path}}, makeLoadOptions(testDataZone));
        driver.waitUntilIdle();
    }

    void saveAsWorkspace(WindowDriver& driver)
    {
        driver.pressKeys(QKeySequence::Save);
        chooseFile(driver, m_workspacePath);
    }

private slots:
    void init()
    {
        m_directory.emplace();
        m_workspacePath = m_directory->filePath("archive.corehours");
    }

    void keepsSavedRunsWhenServerPurgesThem()
    {
        const MariadbServer server;
        server.createDatabase("acct", readTestData("slurm/26.05/slurmdbd.sql"));
        Source source{.kind = Source::Kind::Database, .login = server.makeLogin("acct"), .needsPassword = true};
        source.login.password.clear();
        WindowDriver driver;
        driver.window().openSources({source});
        driver.waitUntilIdle();
        auto& passwordDialog = driver.findWidget<QInputDialog>();
        passwordDialog.setTextValue(MariadbServer::readerPassword);
        passwordDialog.accept();
        driver.waitUntilIdle();
        const Row runCount = driver.data().size();
        QCOMPARE(runCount, server.executeSql("SELECT COUNT(*) FROM lab_job_table", "acct").trimmed().toUInt());
        saveAsWorkspace(driver);

        server.executeSql("DELETE FROM lab_step_table; DELETE FROM lab_job_table WHERE id_job > 1", "acct");
        driver.pressKeys(Qt::Key_F5);
        QCOMPARE(driver.data().sources.back().runCount, 1);
        QCOMPARE(driver.data().size(), runCount);
        driver.pressKeys(QKeySequence::Save);
        QCOMPARE(countSavedRuns(m_workspacePath), runCount);
        QCOMPARE(QFile::permissions(m_workspacePath) & (QFile::ReadGroup | QFile::ReadOther), QFile::Permissions());
    }

    void keepsSavedRunsWhenExportIsOverwrittenOrDeleted()
    {
        WindowDriver driver;
        openExport(driver, writeExport("latest.txt", {1, 2}));
        saveAsWorkspace(driver);
        driver.pressKeys(Qt::Key_F5);
        QCOMPARE(driver.data().sources.size(), 1);
        QVERIFY(!driver.window().windowTitle().contains("unsaved"));

        const QString exportPath = writeExport("latest.txt", {3});
        driver.pressKeys(Qt::Key_F5);
        QCOMPARE(driver.data().size(), 3);
        QVERIFY(driver.window().windowTitle().contains("unsaved"));
        driver.pressKeys(QKeySequence::Save);
        QFile::remove(exportPath);
        driver.pressKeys(Qt::Key_F5);
        QCOMPARE(driver.getBannerMessage(), "");
        QCOMPARE(driver.data().size(), 3);
        QCOMPARE(countSavedRuns(m_workspacePath), 3);
    }

    void updatesSavedNodesAndAccountsOnRefresh()
    {
        const auto writeMetadata = [&](const QByteArray& cpuCount, const QByteArray& parent) {
            writeFileContent(m_directory->filePath("slurm.conf"), "NodeName=n1 CPUs=" + cpuCount + '\n');
            writeFileContent(m_directory->filePath("accounts.txt"),
                             "Account|User|ParentName\nphysics||" + parent + '\n');
        };
        writeMetadata("32", "science");
        writeExport("jobs.txt", {1});
        WindowDriver driver;
        openExport(driver, m_directory->path());
        saveAsWorkspace(driver);
        writeMetadata("128", "engineering");
        driver.pressKeys(Qt::Key_F5);
        QCOMPARE(driver.data().metadata.nodes.at(0).cpuCount, 128);
        QCOMPARE(driver.data().accounts.getAncestry({}, "physics").value(1), "engineering");
        QCOMPARE(driver.data().size(), 1);
    }

    void rejectsSavingRealNamesIntoAnonymizedWorkspace()
    {
        QCOMPARE(runProgram({"save", writeExport("a.txt", {1}), "--anonymize", "-o", m_workspacePath}).exitCode, 0);
        const QByteArray originalContent = readFileContent(m_workspacePath);
        WindowDriver driver;
        driver.dropFile(m_workspacePath);
        triggerMenuAction(driver, "Pseudonyms for users and accounts");
        driver.window().controller().addSources({{.path = writeExport("b.txt", {2})}});
        driver.waitUntilIdle();
        QCOMPARE(driver.data().size(), 2);
        driver.pressKeys(QKeySequence::Save);
        QVERIFY2(driver.getBannerMessage().contains("Anonymize them together"), qPrintable(driver.getBannerMessage()));
        QCOMPARE(readFileContent(m_workspacePath), originalContent);
    }

    void closesOnlyAfterRunningSaveHasSucceeded()
    {
        QCOMPARE(runProgram({"save", writeExport("a.txt", {1}), "-o", m_workspacePath}).exitCode, 0);
        WindowDriver driver;
        driver.dropFile(m_workspacePath);
        {
            const FileLock lock(m_workspacePath);
            driver.window().activateWindow();
            QTest::keySequence(&driver.window(), QKeySequence::Save);
            QVERIFY(!driver.window().close());
        }
        QTRY_VERIFY(!driver.window().isVisible());
    }

    void asksBeforeDroppingRuns()
    {
        QCOMPARE(runProgram({"save", writeExport("old.txt", {1, 2, 3}), "-o", m_workspacePath}).exitCode, 0);
        WindowDriver driver;
        openExport(driver, writeExport("new.txt", {3}));
        saveAsWorkspace(driver);
        QVERIFY(driver.findWidget<QMessageBox>().text().contains("would lose 2 runs"));
        clickMessageBoxButton(driver, QMessageBox::Cancel);
        QCOMPARE(countSavedRuns(m_workspacePath), 3);
        saveAsWorkspace(driver);
        driver.clickButton("Replace");
        QCOMPARE(countSavedRuns(m_workspacePath), 1);
    }

    void mergesChangesOfAnotherProcess()
    {
        QCOMPARE(runProgram({"save", writeExport("october.txt", {1}), "-o", m_workspacePath}).exitCode, 0);
        WindowDriver driver;
        driver.dropFile(m_workspacePath);
        pinCard(driver, "job-outcomes");
        QCOMPARE(
            runProgram({"save", m_workspacePath, writeExport("november.txt", {2, 3}), "-o", m_workspacePath}).exitCode,
            0);
        for (int saveCount = 0; saveCount < 2; ++saveCount) {
            driver.pressKeys(QKeySequence::Save);
            const Workspace saved = loadWorkspace({{.path = m_workspacePath}});
            QCOMPARE(saved.data->size(), 3);
            QCOMPARE(saved.data->sources.size(), 2);
            QCOMPARE(saved.state->cards.size(), 1);
        }
        driver.clickButton("Show them");
        QCOMPARE(driver.data().size(), 3);
        QCOMPARE(driver.window().controller().document().state().cards.size(), 1);
    }

    void keepsSettingsOfAnotherWindow()
    {
        WindowDriver firstDriver;
        WindowDriver secondDriver;
        firstDriver.window().controller().setSite({.rates = {{.cpu = 0.02}}});
        secondDriver.window().controller().setSite({.currency = "CHF"});
        triggerMenuAction(secondDriver, "Settings…");
        secondDriver.clickButton("Save");
        const Site stored = loadSiteSettings();
        QCOMPARE(stored.currency, "CHF");
        QCOMPARE(stored.rates.size(), 1);
        QCOMPARE(stored.rates[0].cpu, 0.02);
    }

    void rejectsExportOverSource()
    {
        const QString exportPath = writeExport("jobs.xlsx", {1});
        WindowDriver driver;
        openExport(driver, m_directory->path());
        driver.showPage("Jobs");
        driver.clickButton("Export…");
        chooseFile(driver, exportPath);
        QVERIFY(driver.waitForWidget<QMessageBox>().text().contains("is one of the sources"));
        QCOMPARE(readFileContent(exportPath), makeSacctExport({1}));
    }

    void keepsOpenDataWhenFieldsQuestionIsCancelled()
    {
        WindowDriver driver;
        openExport(driver, writeExport("a.txt", {1, 2}));
        driver.pasteText("7|ada|FAILED\n");
        driver.findWidget<FieldsDialog>().reject();
        driver.pressKeys(Qt::Key_F5);
        QCOMPARE(driver.data().size(), 2);
    }
};

COREHOURS_TEST(WindowDataLossTest)

} // namespace corehours::test

#include "window_data_loss_test.moc"
