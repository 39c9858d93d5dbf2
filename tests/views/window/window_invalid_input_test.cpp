// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"
#include "tests/views/window/dialog_actions.h"
#include "tests/views/window/window_driver.h"

#include <QDir>
#include <QFileInfo>
#include <QLabel>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QTest>

namespace corehours::test {

class WindowInvalidInputTest : public QObject {
    Q_OBJECT

    static QString getSettingsPath()
    {
        return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/corehours/site.json";
    }

private slots:
    void reportsTruncatedArchives()
    {
        WindowDriver driver;
        for (const QString name : {"cut-between-members.tar", "cut-second-stream.bz2"}) {
            driver.dropFile(getTestDataPath("faults/" + name));
            QVERIFY(driver.getBannerMessage().contains(name + ": the compressed data is damaged or cut short"));
        }
    }

    void exportsValidWorkbookDespiteNoncharacter()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("jobs.xlsx");
        WindowDriver driver;
        driver.dropFile(getTestDataPath("faults/noncharacter-name.txt"));
        driver.showPage("Jobs");
        driver.clickButton("Export…");
        chooseFile(driver, path);
        waitUntil([&] { return QFile::exists(path); }, "Timed out waiting for the exported file");
        const QByteArray sheet = extractZipFiles(readFileContent(path))["xl/worksheets/sheet1.xml"];
        QVERIFY(sheet.contains(">x_xFFFF_y<") && sheet.contains(">after<"));
    }

    void reportsInvalidSettings()
    {
        const auto fileGuard = qScopeGuard([] { QFile::remove(getSettingsPath()); });
        QVERIFY(QDir().mkpath(QFileInfo(getSettingsPath()).path()));
        QFile file(getSettingsPath());
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write("{\"rates\": [{\"partiton\": \"gpu\"}]}");
        MainWindow window;
        const auto showsError = [&] {
            return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
                return label->isVisibleTo(&window) && label->text().contains("did you mean partition?");
            });
        };
        QVERIFY(showsError());
        window.openSources({{.path = getTestDataPath("slurm/26.05/pipe.txt")}});
        QTRY_VERIFY(window.controller().document().isOpen());
        QVERIFY(showsError());
    }
};

COREHOURS_TEST(WindowInvalidInputTest)

} // namespace corehours::test

#include "window_invalid_input_test.moc"
