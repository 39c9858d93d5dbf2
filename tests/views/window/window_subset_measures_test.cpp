// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/calendar_days.h"
#include "model/query/group_by.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"
#include "tests/views/window/window_driver.h"

#include <QAction>
#include <QFileDialog>
#include <QLineEdit>

namespace corehours::test {

class WindowSubsetMeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void keepsJobThatWaitedThroughoutRange()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("october.corehours");
        WindowDriver driver;
        driver.openFiles({"../faults/queued-across-range.txt"});
        const QTimeZone zone = driver.view().zone;
        const TimeRange october = {getStartOfDay({2026, 10, 1}, zone), getStartOfDay({2026, 11, 1}, zone)};
        driver.window().history().navigateTo(driver.view().narrowedTo({.range = october}));
        driver.waitUntilIdle();

        for (QAction* action : driver.window().findChildren<QAction*>()) {
            if (action->text().remove(u'&') == "Hand over…")
                action->trigger();
        }
        driver.waitUntilIdle();
        driver.clickButton("Save…");
        auto& dialog = driver.findWidget<QFileDialog>();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
        driver.waitUntilIdle();

        const QueryEngine subset(loadWorkspace({{.path = path}}).data);
        QCOMPARE(subset.data().size(), 2U);
        const ResultTable totals = groupBy({subset, makeInitialView(subset.data())}, {{}, {"cpus_queued"}});
        QCOMPARE(totals["cpus_queued"].numbers.front(), 500.0);
    }
};

COREHOURS_TEST(WindowSubsetMeasuresTest)

} // namespace corehours::test

#include "window_subset_measures_test.moc"
