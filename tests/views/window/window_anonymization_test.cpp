// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"

#include <QAction>

#include <cmath>

namespace corehours::test {

class WindowAnonymizationTest : public QObject {
    Q_OBJECT

    static void chooseAnonymizationLevel(WindowDriver& driver, const QString& label)
    {
        for (QAction* action : driver.window().findChildren<QAction*>()) {
            if (action->text() == label) {
                action->trigger();
                return driver.waitUntilIdle();
            }
        }
        throw std::runtime_error("No action has the text: " + label.toStdString());
    }

private slots:
    void translatesJobIdFilterBetweenLevels()
    {
        WindowDriver driver;
        driver.openFiles({"../workspaces/anonymized-source.txt"});
        driver.window().history().navigateTo(
            driver.view().narrowedTo({{{"job_id", {"4101"}}, {"partition", {"batch"}}, {"node", {"n01"}}}}));

        // Job 4101 has 4 CPUs for 2 hours.
        chooseAnonymizationLevel(driver, "Pseudonyms for users");
        const QString keyedId = driver.view().filters.at(0).values.at(0);
        QVERIFY(keyedId != "4101");
        QCOMPARE(driver.data().formatJobId(0), keyedId);
        QCOMPARE(driver.getMetricValue("CPU hours"), 8);

        chooseAnonymizationLevel(driver, "For publication");
        QVERIFY(!QStringList({"4101", keyedId}).contains(driver.view().filters.at(0).values.at(0)));
        QVERIFY(driver.view().filters.at(1).values.at(0).startsWith("partition-"));
        QVERIFY(driver.data().hosts.at(0).name.startsWith("node-"));
        QVERIFY(std::abs(driver.getMetricValue("CPU hours") - 8) < 0.16);

        chooseAnonymizationLevel(driver, "Real names");
        QCOMPARE(driver.view().filters.at(0).values.at(0), "4101");
        QCOMPARE(driver.getMetricValue("CPU hours"), 8);
    }
};

COREHOURS_TEST(WindowAnonymizationTest)

} // namespace corehours::test

#include "window_anonymization_test.moc"
