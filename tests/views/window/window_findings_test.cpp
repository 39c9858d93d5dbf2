// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"
#include "views/pages/advice_list.h"

#include <QClipboard>
#include <QDoubleSpinBox>
#include <QTableView>

namespace corehours::test {

class WindowFindingsTest : public QObject {
    Q_OBJECT

    /// Returns six serial runs of two hours on eight CPUs, and one run that used all eight.
    static QString makeSacctText()
    {
        QString text = "JobID|JobName|User|State|Elapsed|Timelimit|AllocTRES|TotalCPU|MaxRSS\n";
        for (int id = 1; id <= 7; ++id)
            text += QString("%1|%2|COMPLETED|02:00:00|08:00:00|cpu=8,mem=16G,node=1|%3:00:00|\n"
                            "%1.batch|batch||COMPLETED|02:00:00||cpu=8,mem=16G,node=1|%3:00:00|4G\n")
                        .arg(QString::number(id), id < 7 ? "<b>fit|ada" : "melt|ben", id < 7 ? "02" : "16");
        return text;
    }

private slots:
    void linksFindingToJobsAndAppliesThresholds()
    {
        WindowDriver driver;
        driver.pasteText(makeSacctText());
        driver.showPage("Findings");
        const AdviceList& findings = driver.findWidget<AdviceList>("Findings");
        QCOMPARE(findings.items().size(), std::size_t(1));
        QCOMPARE(findings.items().front().metricValue, "84");
        driver.clickButton("Copy");
        QCOMPARE(QApplication::clipboard()->text(),
                 "#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=1\n#SBATCH --mem=5G\n#SBATCH --time=05:00:00\n");

        driver.clickButton("Show jobs");
        QCOMPARE(driver.view().page, "jobs");
        QCOMPARE(driver.findWidget<QTableView>().model()->rowCount(), 6);

        driver.showPage("Findings");
        driver.clickButton("Thresholds…");
        driver.findWidget<QDoubleSpinBox>("Fewest runs for any advice").setValue(7);
        driver.clickButton("Save");
        QVERIFY(findings.items().empty());
    }
};

COREHOURS_TEST(WindowFindingsTest)

} // namespace corehours::test

#include "window_findings_test.moc"
