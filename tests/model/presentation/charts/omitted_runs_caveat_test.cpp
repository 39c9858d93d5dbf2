// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class OmittedRunsCaveatTest : public QObject {
    Q_OBJECT

    /// Job 1 is metered, 2 has a CPU time, 3 has neither and no rate, and 4 never started.
    const QueryEngine m_engine{
        loadText(
            "JobID|Partition|State|Submit|Start|End|Elapsed|AllocTRES|TotalCPU|ConsumedEnergyRaw\n"
            "1|a|COMPLETED|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T02:00:00|01:00:00|cpu=1,mem=1G||360000\n"
            "2|a|COMPLETED|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T02:00:00|01:00:00|cpu=1,mem=1G|00:30:00|"
            "\n"
            "3|b|COMPLETED|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T02:00:00|01:00:00|cpu=1,mem=1G||\n"
            "4|a|CANCELLED|2026-03-02T00:00:00|None|2026-03-02T02:00:00|00:00:00|||\n"),
        Site{.rates = {{.partition = "a", .cpu = 1}}}};

private slots:
    void statesOmittedRunCount_data()
    {
        QTest::addColumn<QString>("chartId");
        QTest::addColumn<QString>("ledgerMeasure");
        QTest::addColumn<QString>("expectedCaveat");
        const QString energyCaveat = "Leaves out 1 run whose energy is neither measured nor can be estimated";
        for (const char* chartId : {"energy", "power", "co2", "footprint-figures", "ledger"})
            QTest::addRow("energy in %s", chartId) << chartId << "co2" << energyCaveat;
        for (const char* chartId : {"cost", "footprint-figures", "ledger"})
            QTest::addRow("cost in %s", chartId) << chartId << "cost" << "Leaves out 1 run whose cost is unknown";
    }

    void statesOmittedRunCount()
    {
        QFETCH(const QString, chartId);
        QFETCH(const QString, ledgerMeasure);
        QFETCH(const QString, expectedCaveat);
        ViewState view = makeInitialView(m_engine.data());
        view.options["ledger"] = ledgerMeasure;
        const QStringList caveats = buildChartById(m_engine, chartId, view).getCaveatTexts();
        QVERIFY2(caveats.contains(expectedCaveat), qPrintable(caveats.join("; ")));

        view.filters = {{"partition", {"a"}}};
        const ChartSpec completeSpec = buildChartById(m_engine, chartId, view);
        QCOMPARE(completeSpec.unavailableReason, QString());
        QCOMPARE(completeSpec.getCaveatTexts().filter("Leaves out"), QStringList());
    }
};

COREHOURS_TEST(OmittedRunsCaveatTest)

} // namespace corehours::test

#include "omitted_runs_caveat_test.moc"
