// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/group_by.h"
#include "model/query/selection.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QTest>

#include <cmath>

namespace corehours {

/// Small exports with edge cases that accounting tools often mishandle. The expected values are calculated
/// independently of the code under test.
class SacctEdgeCasesTest : public QObject {
    Q_OBJECT

    using Values = QList<double>;
    static constexpr double unknownValue = -1;
    static constexpr double gibibyte = 1 << 30;

    static Values computeRunValues(const QByteArray& text, const QString& key)
    {
        const QueryEngine engine(test::loadText(text));
        const QueryContext context{engine, {}};
        const ResultTable table = buildRunTable(context, selectRuns(context), {key});
        Values values;
        for (const double number : table[key].numbers)
            values += valueOr(number, unknownValue);
        return values;
    }

    static Values computeGroupValues(const std::vector<Source>& sources, const QString& measure,
                                     const QStringList& dimensions = {})
    {
        const QueryEngine engine(loadDataset(sources, test::makeLoadOptions("UTC")));
        const std::vector<double> numbers = groupBy({engine, {}}, {dimensions, {measure}})[measure].numbers;
        return {numbers.begin(), numbers.end()};
    }

    static double computeTotal(const QByteArray& text, const QString& measure)
    {
        return computeGroupValues({test::makePastedSource(text)}, measure).at(0);
    }

private slots:
    void doesNotSumTaskAndStepMemoryPeaks()
    {
        QByteArray text = "JobID|State|AllocCPUS|NTasks|ReqMem|MaxRSS|TRESUsageInTot\n"
                          "101|COMPLETED|4||8G||\n"
                          "101.batch|COMPLETED|4|1||2048K|mem=2048K\n"
                          "101.0|COMPLETED|4|4||1024M|mem=3584M\n"
                          "102|COMPLETED|1||10G||\n"
                          "102.batch|COMPLETED|1|1||4M|\n"
                          "102.0|COMPLETED|1|1||6G|\n"
                          "102.1|COMPLETED|1|1||7G|\n";
        QCOMPARE(computeRunValues(text, "mem_efficiency"), Values({0.4375, 0.7}));
        QCOMPARE(computeRunValues(text.replace("mem=3584M", ""), "mem_efficiency"), Values({0.5, 0.7}));
    }

    void interpretsReqMemSuffixes()
    {
        QCOMPARE(computeRunValues("JobID|State|AllocCPUS|NNodes|ReqMem\n103|COMPLETED|8|2|2Gc\n104|COMPLETED|8|2|2Gn\n"
                                  "105|COMPLETED|8|2|2G\n106|COMPLETED|8|2|0n\n",
                                  "req_mem"),
                 Values({16 * gibibyte, 4 * gibibyte, 2 * gibibyte, unknownValue}));
    }

    void treatsZeroTotalCpuAsUnmeasured()
    {
        const QByteArray text = "JobID|State|AllocCPUS|Elapsed|TotalCPU|TRESUsageInTot\n"
                                "110|COMPLETED|2|01:00:00|00:00:00|\n"
                                "110.batch|COMPLETED|2|01:00:00|00:00:00|cpu=01:48:00,mem=900M\n"
                                "111|COMPLETED|2|01:00:00|00:00:00|\n";
        QCOMPARE(computeRunValues(text, "cpu_efficiency"), Values({0.9, unknownValue}));
        QCOMPARE(computeTotal(text, "cpu_efficiency"), 0.9);
    }

    void clampsImpossibleEfficiencyInTotal()
    {
        const QByteArray text = "JobID|State|AllocCPUS|Elapsed|TotalCPU\n"
                                "112|COMPLETED|2|00:30:00|1-16:00:00\n113|COMPLETED|2|00:30:00|00:30:00\n";
        QCOMPARE(computeRunValues(text, "cpu_efficiency"), Values({40, 0.5}));
        QCOMPARE(computeTotal(text, "cpu_efficiency"), 0.75);
        QVERIFY(test::formatImportNotes(*test::loadText(text)).join("").contains("job 112"));
    }

    void includesIdleNodesInCpuEfficiency()
    {
        QCOMPARE(computeTotal("JobID|State|AllocCPUS|NNodes|Elapsed|TotalCPU\n114|COMPLETED|40|4|01:00:00|10:00:00\n"
                              "114.batch|COMPLETED|10|1|01:00:00|10:00:00\n",
                              "cpu_efficiency"),
                 0.25);
    }

    void resolvesEmbeddedDelimiterFromOtherRows()
    {
        const auto data = test::loadText("JobID|JobName|User|SubmitLine|State|Elapsed\n"
                                         "115|trim|sort|oyelaran|sbatch t.sh|COMPLETED|00:05:00\n"
                                         "116|fit|oyelaran|srun bash -c prep &&\nsolve|COMPLETED|00:02:00\n");
        QCOMPARE(test::formatRunFields(*data, "id user state elapsed"),
                 QStringList({"115|oyelaran|COMPLETED|300", "116|oyelaran|COMPLETED|120"}));
        QCOMPARE(test::formatRunFields(*data, "jobName"), QStringList({"trim|sort", "fit"}));
    }

    void parsesKeywordsInNumericFields()
    {
        const QByteArray text =
            "JobID|State|Submit|Start|End|Elapsed|Timelimit|TimelimitRaw\n"
            "118|CANCELLED by "
            "5012|2024-05-02T09:00:00|None|2024-05-02T09:20:00|00:00:00|Partition_Limit|Partition_Limit\n"
            "119|RUNNING|2024-05-02T09:00:00|2024-05-02T09:01:00|Unknown|02:00:00|UNLIMITED|UNLIMITED\n";
        QCOMPARE(computeRunValues(text, "wait"), Values({unknownValue, 60}));
        QCOMPARE(computeRunValues(text, "elapsed").at(1), 7200);
        QCOMPARE(test::loadText(text)->runs.timeLimit[0], partitionTimeLimit);
        QCOMPARE(test::loadText(text)->runs.timeLimit[1], unlimitedTime);
    }

    void countsRequeuedJobOnceAcrossDuplicateSources()
    {
        const Source source =
            test::makePastedSource("JobID|State|Submit|Start|End|AllocCPUS\n"
                                   "120|REQUEUED|2024-05-02T08:00:00|2024-05-02T08:00:00|2024-05-02T10:00:00|4\n"
                                   "120|COMPLETED|2024-05-02T10:00:00|2024-05-02T11:00:00|2024-05-02T12:00:00|4\n");
        for (const std::vector<Source>& sources : {std::vector{source}, std::vector{source, source}}) {
            QCOMPARE(computeGroupValues(sources, "jobs"), Values{1});
            QCOMPARE(computeGroupValues(sources, "runs"), Values{2});
            QCOMPARE(computeGroupValues(sources, "cpu_hours"), Values{12});
        }
    }

    void countsPendingArrayTasksFromOneRow()
    {
        const Source source =
            test::makePastedSource("JobID|State|Elapsed\n126_1|COMPLETED|00:10:00\n126_[2-5,9%2]|PENDING|00:00:00\n");
        QCOMPARE(computeGroupValues({source}, "jobs", {"state"}), Values({1, 5}));
    }

    void treatsOutOfRangeEnergyAsUnknown()
    {
        const QByteArray text = "JobID|State|ConsumedEnergyRaw\n134|COMPLETED|3600000\n134.batch|COMPLETED|3600000\n"
                                "135|COMPLETED|18446744073709551614\n";
        QCOMPARE(computeRunValues(text, "energy_kwh"), Values({1, unknownValue}));
        QCOMPARE(computeTotal(text, "energy_kwh"), 1);
    }

    void parsesPastedTextWithCollapsedWhitespace()
    {
        const auto data = test::loadText(
            "$ sacct -X --format jobid,jobname%10,start,elapsed,state%22,node%20\n"
            "JobID JobName Start Elapsed State NodeList\n"
            "------------ ---------- ------------------- ---------- ---------------------- --------------------\n"
            ". . .\n"
            "880421 tide_fit 2025-04-10T11:40:56 00:22:47 COMPLETED rack-03-17\n"
            "880422 tide_fit 2025-04-10T11:40:56 00:26:21 CANCELLED by 5012 rack-04-02\n");
        QCOMPARE(
            test::formatRunFields(*data, "id jobName elapsed state nodeList"),
            QStringList({"880421|tide_fit|1367|COMPLETED|rack-03-17", "880422|tide_fit|1581|CANCELLED|rack-04-02"}));
        QCOMPARE(test::formatImportNotes(*data), QStringList("notice: the line holds no row (line 1, line 4)"));
    }

    void matchesSeffExample()
    {
        const QByteArray text =
            "JobID           Elapsed    CPUTime   TotalCPU     MaxRSS                             ReqTRES \n"
            "------------ ---------- ---------- ---------- ---------- ----------------------------------- \n"
            "21541423       00:22:43   07:34:20   05:57:50            billing=240,cpu=20,mem=5.86G,node=1 \n"
            "21541423.ba+   00:22:43   07:34:20   05:57:50      5.29G                                     \n"
            "21541423.ex+   00:22:43   07:34:20   00:00:00          0                                     \n";
        QCOMPARE(std::round(computeTotal(text, "cpu_efficiency") * 1e4), 7876);
        QCOMPARE(std::round(computeTotal(text, "mem_efficiency") * 1e4), 9027);
    }
};

COREHOURS_TEST(SacctEdgeCasesTest)

} // namespace corehours

#include "sacct_edge_cases_test.moc"
