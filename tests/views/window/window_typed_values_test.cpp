// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/site_settings.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"
#include "tests/views/window/window_driver.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>
#include <QTableWidget>
#include <QTest>

namespace corehours::test {

class WindowTypedValuesTest : public QObject {
    Q_OBJECT

    static bool isInChartCard(const QObject* object)
    {
        return object && (object->inherits("corehours::ChartCard") || isInChartCard(object->parent()));
    }

private slots:
    void acceptsDecimalComma()
    {
        WindowDriver driver;
        driver.pressKeys(QKeySequence("Ctrl+,"));
        driver.findWidget<QTableWidget>("Rates").item(0, 2)->setText("0,02");
        driver.findWidget<QTabWidget>().setCurrentIndex(1);
        auto& spinBox = driver.findWidget<QDoubleSpinBox>("A busy CPU core");
        spinBox.selectAll();
        QTest::keyClicks(&spinBox, "12,5");
        driver.clickButton("Save");
        QCOMPARE(loadSiteSettings().rates.at(0).cpu, 0.02);
        QCOMPARE(loadSiteSettings().energy.wattsPerCore, 12.5);
    }

    void filtersByTypedCondition()
    {
        WindowDriver driver;
        driver.pasteText(
            "JobID|State|Elapsed|Timelimit\n1|COMPLETED|01:00:00|1-00:00:00\n2|COMPLETED|01:00:00|2-00:00:00\n");
        driver.clickButton("More filters");
        driver.chooseFromMenu("A number or date");
        driver.findWidget<QComboBox>("Column").setCurrentText("Time limit");
        driver.typeText("24 G\n");
        driver.findWidget<QLabel>("Write one value, such as 24h, 90min or 2-00:00:00.");
        driver.findWidget<QLineEdit>("Value").clear();
        driver.typeText("24h\n");
        QCOMPARE(driver.getMetricValue("Jobs"), 1);
    }

    void labelsFallbacksInTables()
    {
        WindowDriver driver;
        driver.pasteText("JobID|User|Account|State|Elapsed|ReqCPUS\n1|ada|physics|COMPLETED|01:00:00|4\n");
        for (const char* page : {"Users", "Jobs"}) {
            driver.showPage(page);
            QVERIFY2(std::ranges::any_of(driver.window().findChildren<QLabel*>(),
                                         [](const QLabel* label) {
                                             return label->isVisible() &&
                                                    label->text().contains("Requested CPUs stand in") &&
                                                    !isInChartCard(label);
                                         }),
                     page);
        }
    }

    void showsAndReplacesGuessedZone()
    {
        qputenv("TZ", "UTC");
        const QTemporaryDir directory;
        writeFileContent(directory.filePath("jobs.txt"),
                         "JobID|Start|Elapsed|AllocCPUS\n1|2026-11-03T00:00:00|01:00:00|1\n");
        WindowDriver driver;
        driver.dropFile(directory.filePath("jobs.txt"));
        auto& button = driver.findWidget<QAbstractButton>("Time zone guessed: UTC");
        driver.clickButton(button.text());
        driver.chooseFromPopup("Europe/Amsterdam");
        QCOMPARE(driver.data().runs.start[0], 1793660400U);
        QCOMPARE(driver.view().zone.id(), "Europe/Amsterdam");
        QVERIFY(!button.isVisible());
    }
};

COREHOURS_TEST(WindowTypedValuesTest)

} // namespace corehours::test

#include "window_typed_values_test.moc"
