// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"
#include "views/dialogs/field_combo_box.h"
#include "views/dialogs/fields_dialog.h"
#include "views/widgets/result_view.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QPushButton>

namespace corehours::test {

class WindowColumnMappingTest : public QObject {
    Q_OBJECT

    static void chooseField(FieldComboBox& comboBox, const QString& label)
    {
        comboBox.showPopup();
        comboBox.view()->setCurrentIndex(comboBox.model()->index(comboBox.findText(label), 0));
        QTest::keyClick(comboBox.view(), Qt::Key_Return);
    }

private slots:
    void previewsMappingAndKeepsItOnRefresh()
    {
        WindowDriver driver;
        driver.dropFile(getTestDataPath("faults/own-header.csv"));
        driver.waitForWidget<FieldsDialog>();
        QCOMPARE(driver.findWidget<FieldComboBox>("run_time").currentText(), "Run time in seconds");

        chooseField(driver.findWidget<FieldComboBox>("nodes_req"), "CPUs");
        chooseField(driver.findWidget<FieldComboBox>("processors_req"), "CPUs");
        QCOMPARE(driver.findWidget<FieldComboBox>("nodes_req").currentText(), "Not used");
        QCOMPARE(driver.findWidget<ResultView>("Preview").resultModel().table()["alloc_cpus"].numbers,
                 std::vector({4.0, 4.0}));

        driver.clickButton("Open");
        QCOMPARE(driver.getMetricValue("CPU hours"), 8);
        const Dataset* const firstData = &driver.data();
        const auto firstEngine = driver.window().controller().engine();
        driver.pressKeys(Qt::Key_F5);
        QVERIFY(&driver.data() != firstData);
        QCOMPARE(driver.getMetricValue("CPU hours"), 8);
    }

    void takesPastedCommandForRowsWithoutHeader()
    {
        WindowDriver driver;
        driver.pasteText("7|ada|FAILED|01:00:00|4\n");
        driver.waitForWidget<FieldsDialog>();
        driver.findWidget<QLineEdit>("Fields").setText("sacct -nP -o jobid,usr");
        QVERIFY(!driver.findWidget<QPushButton>("Open").isEnabled());
        driver.findWidget<QLineEdit>("Fields").setText(
            "sacct -nP -o jobid%20,user,state,elapsed,alloccpus -S now-7days");
        QCOMPARE(driver.findWidget<FieldComboBox>("Column 2").currentText(), "User");
        driver.clickButton("Open");
        QCOMPARE(driver.getMetricValue("CPU hours"), 4);
    }
};

COREHOURS_TEST(WindowColumnMappingTest)

} // namespace corehours::test

#include "window_column_mapping_test.moc"
