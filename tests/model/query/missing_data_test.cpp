// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/chart_catalogue.h"
#include "model/query/caveats.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours {

class MissingDataTest : public QObject {
    Q_OBJECT

private slots:
    void namesWhatIsMissing_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("expected");
        const auto addCase = [](const QByteArray& text, const char* key, const char* expected) {
            QTest::newRow(expected) << text << key << expected;
        };
        addCase(test::readTestData("faults/reqmem-per-node.txt"), "req_mem", "NNodes (ReqMem is per node)");
        addCase("JobID|ReqMem\n1|2Gc\n", "alloc_mem", "AllocCPUS (ReqMem is per CPU)");
        addCase("JobID|NNodes\n1|2\n", "req_mem", "ReqMem");
        const QByteArray header = "JobID|State|TotalCPU|MaxRSS\n";
        addCase(header + "1|FAILED|00:00:00|\n", "total_cpu",
                "job steps (TotalCPU is zero without them, as from sacct -X)");
        addCase(header + "1|FAILED|00:00:00|\n", "peak_mem", "job steps with TRESUsageInTot or MaxRSS");
        addCase(header + "1|RUNNING|00:00:00|\n", "total_cpu", "finished jobs (TotalCPU is recorded at their end)");
        const QByteArray unmeasured = header + "1|FAILED|00:00:00|\n1.batch|FAILED|00:00:00|0\n";
        addCase(unmeasured, "total_cpu", "measurements (TotalCPU is zero, as on a cluster without JobAcctGatherType)");
        addCase(unmeasured, "peak_mem", "measurements (MaxRSS is zero, as on a cluster without JobAcctGatherType)");
        addCase("JobID|State\n1|FAILED\n", "total_cpu", "TotalCPU");
    }

    void namesWhatIsMissing()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, key);
        QFETCH(QString, expected);
        const QueryEngine engine(test::loadText(text));
        QCOMPARE(findMissingInputs(engine, getField(key)), QStringList(expected));
        QVERIFY(describeMissingInputs({engine, {}}, {key}).contains(expected));
    }

    void reportsTruncatedTaskListAsLowerBound()
    {
        const auto data = test::loadTestData({"faults/array-list-cut.txt"});
        QCOMPARE(test::computeTotalOf(data, "jobs"), 23);
        QVERIFY(test::formatImportNotes(*data).join("").contains("at least"));

        const QueryEngine engine(data);
        const ChartSpec headline = makeChart(getChartDefinition("headline-figures"), {engine, {}});
        QVERIFY2(headline.summary.startsWith("At least 23 jobs"), qPrintable(headline.summary));
        QVERIFY(
            makeChart(getChartDefinition("job-outcomes"), {engine, {}}).getCaveatTexts().join("").contains("at least"));

        ViewState completedView;
        completedView.filters.push_back({"state", {"COMPLETED"}});
        QCOMPARE(getJobCountCaveat({engine, completedView}), "");
        QCOMPARE(getJobCountCaveat({QueryEngine(test::loadText("JobID|State\n9_[1-5%2]|PENDING\n")), {}}), "");
    }
};

COREHOURS_TEST(MissingDataTest)

} // namespace corehours

#include "missing_data_test.moc"
