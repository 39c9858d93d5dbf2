// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/parallel.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>
#include <rapidcheck.h>

namespace corehours {
namespace {

template <class... Values>
QString joinNumericValues(Values... values)
{
    return QStringList{(isKnown(values) ? QString::number(std::uint64_t(values)) : "?")...}.join(' ');
}

QString formatComparableStep(const Dataset& data, Row row)
{
    const Step step = data.steps.getRecord(row);
    const Dictionaries& dictionaries = *data.dictionaries;
    return QStringList{dictionaries.stepName.text(step.stepName),
                       dictionaries.state.text(step.state),
                       dictionaries.nodeList.text(step.nodeList),
                       dictionaries.nodeList.text(step.maxRssNode),
                       dictionaries.nodeList.text(step.maxTaskCpuNode),
                       joinNumericValues(step.id, step.start, step.end, step.elapsed, step.taskCount, step.cpuCount,
                                         step.nodeCount, step.maxRss, step.totalMemory, step.totalDiskRead,
                                         step.totalDiskWrite, step.totalCpu / 1000)}
        .join('|');
}

/// Formats the fields of each run that both sacct's text and its JSON contain. Omits the end, usage and steps of
/// unfinished runs, which changed between the two exports.
QStringList formatComparableRuns(const Dataset& data)
{
    const Dictionaries& dictionaries = *data.dictionaries;
    QStringList lines;
    for (Row row = 0; row < data.size(); ++row) {
        const Run run = data.runs.getRecord(row);
        QStringList cells{data.formatJobId(row),
                          dictionaries.cluster.text(run.cluster),
                          dictionaries.user.text(run.user),
                          dictionaries.group.text(run.group),
                          dictionaries.account.text(run.account),
                          dictionaries.partition.text(run.partition),
                          dictionaries.qos.text(run.qos),
                          dictionaries.state.text(run.state),
                          dictionaries.jobName.text(run.jobName),
                          dictionaries.comment.text(run.comment),
                          dictionaries.workDir.text(run.workDir),
                          dictionaries.nodeList.text(run.nodeList),
                          joinNumericValues(run.rawId, run.submit, run.eligible, run.start, run.cpuCount, run.nodeCount,
                                            run.gpuCount, run.reqCpuCount, data.derived.memory[row],
                                            data.derived.reqMemory[row], data.derived.billing[row],
                                            data.derived.jobCount[row])};
        if (data.derived.isFinished[row] == Flag::Yes) {
            cells << joinNumericValues(run.end, run.elapsed, run.suspended, data.derived.peakMemory[row],
                                       valueOr(data.derived.usedCpu[row], 0) / 1000);
            for (auto [step, end] = data.stepRange(row); step < end; ++step)
                cells << formatComparableStep(data, step);
        }
        lines << cells.join('|');
    }
    lines.sort();
    return lines;
}

std::shared_ptr<const Dataset> loadJsonJobs(const QByteArray& jobs, const QByteArray& meta = "{}")
{
    return test::loadText(R"({"meta": )" + meta + R"(, "jobs": [)" + jobs + "]}");
}

QString getJsonLoadError(const QByteArray& text)
{
    return test::getLoadErrorMessage({test::makePastedSource(text)});
}

} // namespace

class SacctJsonTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThreadCount(0); }

    void matchesTextExportForEachRun()
    {
        for (const QString release : {"22.05", "26.05"}) {
            const auto json = test::loadTestData({"slurm/" + release + "/jobs.json"});
            const auto text = test::loadTestData({"slurm/" + release + "/recommended.sacct"});
            const QStringList actual = formatComparableRuns(*json), expected = formatComparableRuns(*text);
            QCOMPARE(actual.size(), 47);
            for (qsizetype index = 0; index < actual.size(); ++index)
                QCOMPARE(actual[index].split('|'), expected.value(index).split('|'));
            QVERIFY(json->sources.at(0).slurmRelease.startsWith(release));
            QCOMPARE(json->sources.at(0).countSkippedRows(), 0U);
        }
    }

    void isIndependentOfChunkSizeThreadsAndWhitespace()
    {
        const QByteArray indented = test::readTestData("slurm/26.05/jobs.json");
        const QStringList expected = formatComparableRuns(*test::loadText(indented));
        setThreadCount(5);
        QCOMPARE(formatComparableRuns(*loadDataset({test::makePastedSource(indented)}, {.chunkBytes = 3})), expected);
        const QByteArray compact = QJsonDocument::fromJson(indented).toJson(QJsonDocument::Compact);
        QCOMPARE(formatComparableRuns(*test::loadText(compact)), expected);
        QCOMPARE(formatComparableRuns(*test::loadText(compact + '\n' + indented)), expected);
    }

    void preservesBracketsAndQuotesInNames()
    {
        QVERIFY(rc::check([] {
            const auto names = *rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(
                rc::gen::container<std::string>(rc::gen::elementOf(std::string("\\\\\"{}[],x\n")))));
            QJsonArray jobs;
            for (const std::string& name : names)
                jobs.append(QJsonObject{{"job_id", jobs.size() + 1}, {"name", name.c_str()}, {"time", QJsonObject()}});
            const QByteArray text = QJsonDocument(QJsonObject{{"jobs", jobs}}).toJson(QJsonDocument::Compact);
            const auto data = loadDataset({test::makePastedSource(text)}, {.chunkBytes = 1});
            RC_ASSERT(data->size() == names.size());
            for (Row row = 0; row < data->size(); ++row)
                RC_ASSERT(std::string(data->dictionaries->jobName[data->runs.jobName[row]]) ==
                          names[data->runs.rawId[row] - 1]);
        }));
    }

    void recoversStartTimeLostByParser37()
    {
        const QByteArray job = R"({"job_id": 1, "nodes": "n1", "state": {"current": "COMPLETED"}, "time": {
            "submission": 1700000000, "eligible": 1700000000, "start": 1700000000, "end": 1700001000,
            "elapsed": 300, "suspended": 100, "limit": null}})";
        const auto data = loadJsonJobs(job, R"({"plugin": {"type": "openapi\/dbv0.0.37"}})");
        QCOMPARE(data->runs.start[0], 1700000600U);
        QVERIFY(!isKnown(data->runs.timeLimit[0]));
    }

    void readsExitCodeOnlyIfParserPreservesIt()
    {
        const auto loadExitCode = [](const QByteArray& stateJson, const QByteArray& exitCodeJson) {
            return loadJsonJobs(R"({"job_id": 1, "time": {}, "state": {"current": )" + stateJson +
                                R"(}, "exit_code": )" + exitCodeJson + '}')
                ->runs.exitCode[0];
        };
        QCOMPARE(loadExitCode(R"("FAILED")", R"({"status": "SUCCESS", "return_code": 0})"), unknown<ExitCode>);
        QCOMPARE(loadExitCode(R"("COMPLETED")", R"({"status": "SUCCESS", "return_code": 0})"), 0);
        QCOMPARE(loadExitCode(R"("FAILED")", R"({"status": "SIGNALED", "signal": {"signal_id": 9}})"), 9);
        QCOMPARE(loadExitCode(R"(["FAILED"])", R"({"status": ["ERROR"], "return_code": {"set": true, "number": 3}})"),
                 3 << 8);
    }

    void readsAllTimeLimitAndStepIdFormats()
    {
        const auto loadTimeLimit = [](const QByteArray& value) {
            return loadJsonJobs(R"({"job_id": 1, "time": {"limit": )" + value + "}}")->runs.timeLimit[0];
        };
        QCOMPARE(loadTimeLimit("90"), 5400U);
        QCOMPARE(loadTimeLimit("90.0"), 5400U);
        QCOMPARE(loadTimeLimit(R"({"set": true, "infinite": false, "number": 90})"), 5400U);
        QCOMPARE(loadTimeLimit(R"({"set": false, "infinite": true, "number": 0})"), unlimitedTime);
        QCOMPARE(loadTimeLimit(R"("Infinity")"), unlimitedTime);
        QCOMPARE(loadTimeLimit(R"({"set": false, "infinite": false, "number": 0})"), partitionTimeLimit);

        const auto data = loadJsonJobs(R"({"job_id": 7, "time": {}, "steps": [{"step": {"id": "batch"}},
            {"step": {"id": {"job_id": 7, "step_id": "extern"}}}, {"step": {"id": 0}},
            {"step": {"id": {"job_id": 7, "step_id": "1"}}}, {"step": {"id": "7.2+1"}}]})");
        QStringList ids;
        for (Row step = 0; step < data->steps.size(); ++step)
            ids << QString::fromStdString(formatStepId(data->steps.id[step]));
        QCOMPARE(ids, QStringList({"batch", "extern", "0", "1", "2"}));
        QCOMPARE(data->steps.component[4], 1U);
    }

    void keepsJobWithInvalidUtf8Name()
    {
        const auto data = loadJsonJobs("{\"job_id\": 1, \"time\": {}, \"name\": \"caf\xe9\"}");
        QCOMPARE(data->dictionaries->jobName.text(data->runs.jobName[0]), QStringLiteral("caf\ufffd"));
    }

    void reportsSkippedJobs()
    {
        const auto data = loadJsonJobs(R"({"job_id": 1, "time": {}}, {"job_id": oops}, {"name": "x"})");
        QCOMPARE(data->size(), 1U);
        QCOMPARE(data->sources.at(0).countSkippedRows(), 2U);
        QCOMPARE(data->sources.at(0).notes.at(0).locations, QStringList{"entry 2"});
    }

    void rejectsTruncatedDeeplyNestedOrUnsupportedJson()
    {
        const QByteArray completeJson = test::readTestData("slurm/22.05/jobs.json").trimmed();
        for (const qsizetype size : {qsizetype(5000), completeJson.size() / 2, completeJson.size() - 1})
            QVERIFY(getJsonLoadError(completeJson.left(size)).contains("cut short"));
        QVERIFY(getJsonLoadError(R"({"jobs": [)" + QByteArray(100'000, '[')).contains("64 levels"));
        QVERIFY(getJsonLoadError(R"({"jobs": []}])").contains("damaged"));
        QVERIFY(getJsonLoadError(R"({"jobs": [1, {}]})").contains("damaged"));
        QVERIFY(getJsonLoadError(R"({"jobs": [{"job_id": 1, "job_state": ["RUNNING"]}]})").contains("squeue"));
        QVERIFY(getJsonLoadError(R"({"jobs": [], "errors": [{"description": "Too wide"}]})").contains("Too wide"));
    }
};

COREHOURS_TEST(SacctJsonTest)

} // namespace corehours

#include "sacct_json_test.moc"
