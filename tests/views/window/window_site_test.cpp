// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/site_settings.h"
#include "model/query/capacity.h"
#include "tests/support/suite.h"
#include "tests/views/window/window_driver.h"
#include "views/dialogs/settings_dialog.h"
#include "views/pages/chart_card.h"
#include "views/pages/node_list_model.h"

#include <QAbstractItemModelTester>
#include <QDoubleSpinBox>
#include <QStandardPaths>
#include <QTableWidget>

namespace corehours::test {

class WindowSiteTest : public QObject {
    Q_OBJECT

    // At its peak, n1 has 4 + 2 CPUs allocated and n2 has 8. The total is 4 × 2 + 2 × 3 + 8 × 1 = 22 CPU hours.
    const QString jobs = "JobID|JobName|User|Submit|Start|End|AllocCPUS|NodeList|State\n"
                         "1|lmp_mpi|ada|2026-03-02T10:00:00|2026-03-02T10:00:00|2026-03-02T12:00:00|4|n1|COMPLETED\n"
                         "2|melt|ben|2026-03-02T11:00:00|2026-03-02T11:00:00|2026-03-02T14:00:00|2|n1|COMPLETED\n"
                         "3|melt|ben|2026-03-02T11:00:00|2026-03-02T11:00:00|2026-03-02T12:00:00|8|n2|COMPLETED\n";
    std::unique_ptr<WindowDriver> m_driver;

    const QueryEngine& getEngine() { return *m_driver->window().controller().engine(); }

    QTableView& showNodeList()
    {
        m_driver->showPage("Nodes");
        auto& list = m_driver->findWidget<QTableView>("Node list");
        new QAbstractItemModelTester(list.model(), &list);
        return list;
    }

    static QString getCellText(const QTableView& list, int row, int column)
    {
        return list.model()->index(row, column).data().toString();
    }

private slots:
    void init()
    {
        m_driver = std::make_unique<WindowDriver>();
        m_driver->pasteText(jobs);
    }

    void cleanup() { m_driver.reset(); }

    void estimatesNodeSizesOnClick()
    {
        const QTableView& list = showNodeList();
        QCOMPARE(getCellText(list, 0, NodeListModel::Origin), "Unknown");
        m_driver->clickButton("Confirm and estimate sizes");
        QTRY_COMPARE(getCellText(list, 0, NodeListModel::Cpus), "6");
        QCOMPARE(getCellText(list, 1, NodeListModel::Cpus), "8");
        QCOMPARE(getCellText(list, 1, NodeListModel::Origin), "Estimate");
        QVERIFY(getEngine().includesAllUsers());

        m_driver->clickButton("Reset all");
        QCOMPARE(getCellText(list, 1, NodeListModel::Origin), "Unknown");
    }

    void keepsGpuTypeOfEditedNode()
    {
        m_driver->pasteText("NodeName=n[1-2] CPUs=8 Gres=gpu:a100:4\n");
        QTableView& list = showNodeList();
        list.setFocus();
        list.setCurrentIndex(list.model()->index(0, NodeListModel::Gpus));
        m_driver->typeText("8\n");
        m_driver->waitUntilIdle();
        QCOMPARE(getCellText(list, 0, NodeListModel::GpuTypes), "a100");
        QVERIFY((loadSiteSettings().nodes.at(0).gpuTypes == std::vector<GpuCount>{{"a100", 8}}));
    }

    void appliesTypedSizeToSelectedNodes()
    {
        QTableView& list = showNodeList();
        list.setFocus();
        list.setCurrentIndex(list.model()->index(0, NodeListModel::Cpus));
        list.selectAll();
        m_driver->typeText("64\n");
        m_driver->waitUntilIdle();
        QCOMPARE(getCellText(list, 1, NodeListModel::Origin), "Edited");
        QCOMPARE(getEngine().capacity().nodes().at(1).cpuCount, 64);
        QCOMPARE(loadSiteSettings().nodes.size(), 2);

        m_driver->typeText("1.5\n");
        QCOMPARE(getCellText(list, 0, NodeListModel::Cpus), "64");
    }

    void resetsAllJobsConfirmationForNewData()
    {
        showNodeList();
        m_driver->clickButton("This data holds everyone's jobs");
        m_driver->pressKeys(Qt::Key_F5);
        QVERIFY(getEngine().includesAllUsers());
        m_driver->showPage("Overview");
        m_driver->pasteText(jobs);
        QVERIFY(!getEngine().includesAllUsers());
    }

    void validatesAppliesAndStoresRates()
    {
        m_driver->showPage("Usage");
        QVERIFY(!m_driver->findCard("cost").spec().unavailableReason.isEmpty());
        m_driver->clickButton("Set rates…");
        QTableWidgetItem* price = m_driver->findWidget<QTableWidget>("Rates").item(0, 2);
        for (const QString invalidPrice : {"cheap", "-1", "1,500", "inf"}) {
            price->setText(invalidPrice);
            m_driver->clickButton("Save");
            QVERIFY(m_driver->findWidget<SettingsDialog>().isVisible());
        }
        price->setText("0.5");
        m_driver->clickButton("Save");
        QCOMPARE(m_driver->getMetricValue("Cost", "footprint-figures"), 11);
        QCOMPARE(loadSiteSettings().rates.at(0).cpu, 0.5);
        QVERIFY(!isKnown(loadSiteSettings().rates.at(0).gpu));
    }

    void storesApplicationRulesAndEnergyConstants()
    {
        m_driver->pressKeys(QKeySequence("Ctrl+,"));
        auto& tabs = m_driver->findWidget<QTabWidget>();
        tabs.setCurrentIndex(1);
        m_driver->findWidget<QDoubleSpinBox>("A GPU").setValue(400);
        tabs.setCurrentIndex(2);
        auto& rules = m_driver->findWidget<QTableWidget>("Application rules");
        rules.item(0, 1)->setText("(lmp");
        rules.item(0, 2)->setText("LAMMPS");
        m_driver->clickButton("Save");
        QVERIFY(loadSiteSettings().applicationRules.empty());
        rules.item(0, 1)->setText("^lmp");
        m_driver->clickButton("Save");
        QCOMPARE(loadSiteSettings().energy.wattsPerGpu, 400);

        m_driver->clickButton("More filters");
        m_driver->chooseFromMenu("Application");
        m_driver->chooseFromPopup("LAMMPS");
        QCOMPARE(m_driver->getMetricValue("CPU hours"), 8);
    }

    void preservesCorruptSiteFile()
    {
        QFile file(QStandardPaths::locate(QStandardPaths::GenericConfigLocation, "corehours/site.json"));
        QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Truncate | QIODevice::Unbuffered));
        file.write("{\"rates\": [");
        showNodeList();
        m_driver->clickButton("Confirm and estimate sizes");
        QTRY_VERIFY(m_driver->getBannerMessage().contains("damaged"));
        file.close();
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), "{\"rates\": [");
    }
};

COREHOURS_TEST(WindowSiteTest)

} // namespace corehours::test

#include "window_site_test.moc"
