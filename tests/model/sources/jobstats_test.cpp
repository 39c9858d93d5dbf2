// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/analysis/run_tables.h"
#include "model/analysis/seff_report.h"
#include "model/query/group_by.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/jobstats_records.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTest>

#include <cmath>

namespace corehours::test {

class JobstatsTest : public QObject {
    Q_OBJECT

    static constexpr double gibibyte = 1 << 30;

    /// One hour on two nodes with 4 CPUs, 8 GiB and 2 GPUs of 10 GiB each. The nodes are not in the order of NodeList.
    static QByteArray makeTwoNodeRecord()
    {
        return encodeJobstats(
            "{'gpus':4,'total_time':3600,'nodes':{"
            "'quarry2.hpc.example.org':{'cpus':4,'total_time':1800.0,'total_memory':8589934592.0,"
            "'used_memory':2147483648,'gpu_utilization':{'0':10,'1':30},'sm_util_percent_avg':{'0':0.1},"
            "'gpu_used_memory':{'0':1073741824,'1':1073741824},'gpu_total_memory':{'0':10737418240,'1':10737418240}},"
            "'quarry1.hpc.example.org':{'cpus':4,'total_time':12600.0,'total_memory':8589934592,"
            "'used_memory':4294967296,'gpu_utilization':{'2':80},"
            "'gpu_used_memory':{'2':5368709120,'3':3221225472},'gpu_total_memory':{'3':10737418240,'2':10737418240}}"
            "}}");
    }

    /// By Slurm's figures, the job used 12.5% of its CPU time and all of its memory, and its GPUs peaked at 90%.
    static QByteArray makeTwoNodeJob(const QByteArray& adminComment, const QByteArray& id = "1")
    {
        const QByteArray times = "|COMPLETED|2026-03-02T23:30:00|2026-03-02T23:30:00|2026-03-03T00:30:00|01:00:00|";
        return id + "|ada|fit" + times + "cpu=8,gres/gpu=4,mem=16G,node=2|quarry[1-2]|01:00:00||" + adminComment +
               '\n' + id + ".batch||batch" + times + "cpu=4,node=1|quarry1|01:00:00|mem=16G,gres/gpuutil=360|\n";
    }

    static std::shared_ptr<const Dataset> loadJobs(const QByteArray& rows) { return loadText(header + rows); }

    static void verifyTwoNodeMetrics(const std::shared_ptr<const Dataset>& data, Row row = 0)
    {
        QCOMPARE(readRunNumber(data, "total_cpu", row), 14400.0);
        QCOMPARE(readRunNumber(data, "peak_mem", row), 6 * gibibyte);
        QCOMPARE(readRunNumber(data, "peak_gpu_mem", row), 10 * gibibyte);
        QCOMPARE(readRunNumber(data, "gpu_mem_efficiency", row), 0.25);
        QCOMPARE(readRunText(data, "cpu_source", row), "Jobstats");
    }

    static std::vector<double> queryByNode(const std::shared_ptr<const Dataset>& data, const QString& measure,
                                           const ViewState& view = {})
    {
        const QueryEngine engine(data);
        return groupBy({engine, view}, {{"node"}, {measure}})[measure].numbers;
    }

    static bool isNear(const std::vector<double>& actual, const std::vector<double>& expected)
    {
        return std::ranges::equal(actual, expected, [](double a, double b) { return std::abs(a - b) < 1e-9; });
    }

    static inline const QByteArray header =
        "JobID|User|JobName|State|Submit|Start|End|Elapsed|AllocTRES|NodeList|TotalCPU|TRESUsageInTot|AdminComment\n";

private slots:
    void readsSampleFile()
    {
        const auto data = loadTestData({"faults/jobstats.txt"});
        QCOMPARE(readRunNumber(data, "cpu_efficiency"), 0.75);
        QCOMPARE(readRunNumber(data, "mem_efficiency"), 0.5);
        QCOMPARE(readRunNumber(data, "gpu_utilization_mean"), 0.6);
        QVERIFY(!isKnown(readRunNumber(data, "gpu_utilization")));
        QVERIFY(!isKnown(readRunNumber(data, "cpu_efficiency", 1)));
        QVERIFY(data->sources[0].notes.empty());
    }

    void overridesSlurmAndKeepsMeansApartFromPeaks()
    {
        const auto data = loadJobs(makeTwoNodeJob(makeTwoNodeRecord()) + makeTwoNodeJob("", "2"));
        verifyTwoNodeMetrics(data);
        QCOMPARE(readRunText(data, "gpu_source"), "Jobstats (mean)");
        QCOMPARE(readRunText(data, "gpu_source", 1), "Slurm (peak)");
        QVERIFY(formatSeffReport(*data, 0).endsWith("Measured by Jobstats: CPU, Memory"));
        QCOMPARE(getRunWarnings(*data, 0), QStringList());

        const QueryEngine engine(data);
        const auto queryTotal = [&](const QString& key) { return groupBy({engine}, {{}, {key}})[key].numbers[0]; };
        // The GPU without a value is left out: (10 + 30 + 80) / 3.
        QCOMPARE(queryTotal("gpu_utilization_mean"), 0.4);
        QCOMPARE(queryTotal("gpu_utilization"), 0.9);
        QCOMPARE(queryTotal("gpu_productive_hours"), 4 * 0.4 + 4 * 0.9);
        QCOMPARE(queryTotal("cpu_efficiency"), (4 + 1) / 16.0);

        const auto hasCaveat = [](const ChartSpec& spec, const QString& text) {
            return std::ranges::contains(spec.caveats, text, &ChartCaveat::text);
        };
        QVERIFY(hasCaveat(buildChartById(engine, "cpu-efficiency-histogram"),
                          "CPU time from Jobstats for 50% of the measured hours, else from Slurm"));
        QVERIFY(buildChartById(engine, "gpu-utilization-histogram").summary.contains("mean GPU use is 40%"));
        ViewState view = makeInitialView(*data);
        view.options = {{"gpu_use", "peak"}, {"ledger", "gpu"}};
        QVERIFY(buildChartById(engine, "gpu-utilization-histogram", view).summary.contains("is 90%"));
        QVERIFY(hasCaveat(buildChartById(engine, "ledger", view),
                          "GPU use is Jobstats' mean for 50% of the GPU hours, else Slurm's peak"));
        view.options = {{"gpu_use", "memory"}};
        QVERIFY(buildChartById(engine, "gpu-utilization-histogram", view).summary.contains("is 25%"));
    }

    void givesEachNodeItsOwnMetrics()
    {
        const auto data = loadJobs(makeTwoNodeJob(makeTwoNodeRecord()));
        const ResultTable nodes = buildNodeShareTable(*data, 0);
        QCOMPARE(nodes["usage_is"].texts, QStringList({"Jobstats", "Jobstats"}));
        QVERIFY(isNear(nodes["node_cpu_efficiency"].numbers, {0.875, 0.125}));
        QVERIFY(isNear(nodes["node_peak_memory"].numbers, {4 * gibibyte, 2 * gibibyte}));
        QVERIFY(isNear(nodes["node_gpu_use"].numbers, {0.8, 0.2}));

        QVERIFY(isNear(queryByNode(data, "cpu_used_hours"), {3.5, 0.5}));
        QVERIFY(isNear(queryByNode(data, "cpu_efficiency"), {0.875, 0.125}));
        QVERIFY(isNear(queryByNode(data, "mem_efficiency"), {0.5, 0.25}));
        QVERIFY(isNear(queryByNode(data, "gpu_mem_efficiency"), {0.4, 0.1}));
        const ViewState secondHalf = {.range = {data->runs.start[0] + 1800, data->runs.end[0]},
                                      .filters = {{"node", {"quarry2"}}}};
        QVERIFY(isNear(queryByNode(data, "cpu_used_hours", secondHalf), {0.25}));

        const auto mixedData = loadJobs(makeTwoNodeJob(makeTwoNodeRecord()) + makeTwoNodeJob("", "2"));
        QVERIFY(isNear(queryByNode(mixedData, "cpu_used_hours"), {4, 1}));
        const auto renamedData = loadJobs(makeTwoNodeJob(makeTwoNodeRecord()).replace("quarry", "n"));
        QVERIFY(isNear(queryByNode(renamedData, "cpu_used_hours"), {2, 2}));
    }

    void fallsBackToSlurm_data()
    {
        QTest::addColumn<QByteArray>("adminComment");
        QTest::addColumn<QString>("expectedNote");
        const auto addRow = [](const char* name, const QByteArray& adminComment, const QString& expectedNote = {}) {
            QTest::newRow(name) << adminComment << expectedNote;
        };
        const QByteArray record = makeTwoNodeRecord();
        addRow("short", "JS1:Short");
        addRow("none", "JS1:None");
        addRow("remark", "SECRET remark");
        addRow("no nodes", encodeJobstats("{'nodes':{},'total_time':3600}"));
        addRow("a node is missing", encodeJobstats("{'nodes':{'quarry1':{'total_time':9,'used_memory':9}}}"));
        addRow("invalid numbers", encodeJobstats("{'nodes':{'quarry1':{'total_time':-9,'gpu_utilization':{'0':101}},"
                                                 "'quarry2':{'total_time':9,'used_memory':'SECRET'}}}"));
        addRow("requeue", encodeJobstats("{'total_time':700,'nodes':{'a':{'total_time':9},'b':{'total_time':9}}}"),
               "requeue");
        addRow("cut", record.chopped(4), "damaged");
        addRow("changed", QByteArray(record).replace(60, 4, "AAAA"), "damaged");
        addRow("not base64", "JS1:SECRET!", "damaged");
        addRow("not JSON", encodeJobstats("{'nodes':"), "damaged");
        addRow("other JSON", encodeJobstats("[1]"), "damaged");
        addRow("oversized", encodeJobstats("{'nodes':{}" + QByteArray(5 << 20, ' ') + '}'), "more than 4 MiB");
    }

    void fallsBackToSlurm()
    {
        const QFETCH(QByteArray, adminComment);
        const QFETCH(QString, expectedNote);
        const auto data = loadJobs(makeTwoNodeJob(adminComment) + makeTwoNodeJob(makeTwoNodeRecord(), "2"));
        QCOMPARE(readRunNumber(data, "cpu_efficiency"), 0.125);
        QCOMPARE(readRunNumber(data, "mem_efficiency"), 1.0);
        QCOMPARE(readRunNumber(data, "gpu_use"), 0.9);
        verifyTwoNodeMetrics(data, 1);

        const SavedWorkspace saved(data);
        QVERIFY(!readExpandedWorkspace(saved.path()).contains("SECRET"));
        for (const auto& dataset : {data, saved.reopen().data}) {
            const std::vector<ImportNote>& notes = dataset->sources[0].notes;
            QCOMPARE(notes.size(), expectedNote.isEmpty() ? 0U : 1U);
            QVERIFY(notes.empty() || (notes[0].reason.contains(expectedNote) && notes[0].count == 1));
        }
    }

    void keepsValidRecordInAnyMergeOrder()
    {
        const Source valid = makePastedSource(header + makeTwoNodeJob(makeTwoNodeRecord() + " checked"));
        const Source damaged = makePastedSource(header + makeTwoNodeJob("JS1:H4sI"));
        verifyTwoNodeMetrics(loadDataset({valid, damaged}, makeLoadOptions("UTC")));
        verifyTwoNodeMetrics(loadDataset({damaged, valid}, makeLoadOptions("UTC")));
    }

    void readsJson()
    {
        const auto data = loadText(
            R"({"jobs":[{"job_id":1,"nodes":"quarry[1-2]","state":{"current":["COMPLETED"]},)"
            R"("time":{"start":1772494200,"end":1772497800,"elapsed":3600},"comment":{"administrator":")" +
            makeTwoNodeRecord().replace("/", "\\/") +
            R"("},"steps":[{"tres":{"requested":{"total":[{"type":"gres","name":"gpumem","count":8589934592}]}}}]}]})");
        verifyTwoNodeMetrics(data);
        QCOMPARE(data->steps.gpuMemory[0], Bytes(8) << 30);
    }

    void readsDatabaseWithAndWithoutColumnPrivilege()
    {
        const MariadbServer server;
        server.createDatabase("acct", readTestData("slurm/26.05/slurmdbd.sql"));
        const QByteArray table =
            server.executeSql("SHOW TABLES LIKE '%job_table'", "acct").trimmed().split('\n').last();
        server.executeSql(
            "UPDATE " + table + " SET admin_comment = '" + makeTwoNodeRecord() +
                "', state = 3, time_start = time_submit, time_end = time_submit + 3600, "
                "time_suspended = 0, nodelist = 'quarry[1-2]', nodes_alloc = 2, tres_alloc = '1=8,4=2';"
                "INSERT INTO tres_table (creation_time, id, type, name) VALUES (0, 1900, 'gres', 'gpumem') "
                "ON DUPLICATE KEY UPDATE id = 1900;"
                "UPDATE " +
                QByteArray(table).replace("job_table", "step_table") + " SET tres_usage_in_tot = '1900=8589934592'",
            "acct");
        const auto loadLive = [&] {
            return loadDataset({{.kind = Source::Kind::Database, .login = server.makeLogin("acct")}},
                               makeLoadOptions("UTC"));
        };
        const auto dump = loadText(server.runDump({"acct"}));
        for (const auto& data : {dump, loadLive()}) {
            verifyTwoNodeMetrics(data);
            QCOMPARE(data->steps.gpuMemory[0], Bytes(8) << 30);
        }

        const QByteArray grants = server.executeSql(
            "SELECT CONCAT('GRANT SELECT (`', column_name, '`) ON `', table_name, '` TO reader;') "
            "FROM information_schema.columns WHERE table_schema = 'acct' AND column_name != 'admin_comment'");
        server.executeSql("REVOKE SELECT ON acct.* FROM reader;" + grants, "acct");
        const auto restricted = loadLive();
        QCOMPARE(restricted->size(), dump->size());
        QVERIFY(restricted->runs.jobstats.isAllUnknown());
    }

    void survivesSavingAndHidesNodesInPublication()
    {
        const auto data = loadJobs(makeTwoNodeJob(makeTwoNodeRecord()));
        const SavedWorkspace anonymized(data, {}, {.anonymizationLevel = AnonymizationLevel::Users});
        QVERIFY(isNear(queryByNode(anonymized.reopen().data, "cpu_used_hours"), {3.5, 0.5}));
        const QByteArray anonymizedBytes = readExpandedWorkspace(anonymized.path());
        QVERIFY(anonymizedBytes.contains("4294967296") && !anonymizedBytes.contains("example.org"));

        const SavedWorkspace published(data, {}, {.anonymizationLevel = AnonymizationLevel::Publish});
        const QByteArray publishedBytes = readExpandedWorkspace(published.path());
        QVERIFY(!publishedBytes.contains("quarry") && !publishedBytes.contains("4294967296"));
        const auto publishedData = published.reopen().data;
        QVERIFY(std::abs(readRunNumber(publishedData, "gpu_utilization_mean") / 0.4 - 1) < 0.02);
        // The batch step still identifies the busier node.
        const ResultTable nodes = buildNodeShareTable(*publishedData, 0);
        const qsizetype index = nodes["node"].texts.indexOf(buildStepTable(*publishedData, 0)["step_nodes"].texts[0]);
        QVERIFY(std::abs(nodes["node_cpu_efficiency"].numbers.at(std::size_t(index)) - 0.875) < 0.01);
    }

    void basesFindingsOnRecord()
    {
        const auto describeFindings = [](const QByteArray& adminComment) {
            QByteArray rows;
            for (int id = 1; id <= 40; ++id)
                rows += makeTwoNodeJob(adminComment, QByteArray::number(id));
            const QueryEngine engine(loadJobs(rows));
            return buildFindingsTable(QueryContext{engine})["sentence"].texts.join(u'\n');
        };
        QVERIFY(describeFindings("").contains("were measured on one"));
        QCOMPARE(describeFindings(makeTwoNodeRecord()), QString());
        const QString findings = describeFindings(encodeJobstats(
            "{'nodes':{'quarry1':{'total_time':9000,'gpu_utilization':{'0':2}},'quarry2':{'total_time':0.3}}}"));
        QVERIFY(findings.contains("mean use by Jobstats was at most 2"));
        QVERIFY(findings.contains("Jobstats saw only one at work"));
    }
};

COREHOURS_TEST(JobstatsTest)

} // namespace corehours::test

#include "jobstats_test.moc"
