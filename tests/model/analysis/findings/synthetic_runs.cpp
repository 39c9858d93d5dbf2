// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/analysis/findings/synthetic_runs.h"

#include "model/slurm/values.h"
#include "tests/support/datasets.h"
#include "tests/support/random_seed.h"

#include <QDateTime>
#include <QRandomGenerator>

namespace corehours::test {

SyntheticRuns generateRuns(int runCount, const std::function<void(SyntheticRun&, int)>& modifyRun)
{
    SyntheticRuns runs(runCount);
    for (int i = 0; i < runCount; ++i)
        modifyRun(runs[i], i);
    return runs;
}

SyntheticRuns operator+(SyntheticRuns first, const SyntheticRuns& second)
{
    first.append_range(second);
    return first;
}

SyntheticRuns generateEfficientRuns(unsigned seed)
{
    QRandomGenerator random(deriveSeed(seed));
    return generateRuns(240, [&](SyntheticRun& run, int i) {
        run.user = QString("good%1").arg(i % 6);
        run.elapsedMinutes = random.bounded(40, 170);
        run.state = random.bounded(12) == 0 ? "FAILED" : "COMPLETED";
        run.busyCpus = 5 + random.bounded(3.0);
        if (i % 6 == 0) { // MPI on entire nodes, with low memory usage
            std::tie(run.nodeCount, run.nodeList, run.cpuCount, run.busyCpus) = std::tuple(2, "n[1-2]", 128, 120);
            std::tie(run.allocatedMebibytes, run.batchPeakMebibytes) = std::pair(524288, 10);
            run.steps = {{0, run.elapsedMinutes, 100, 128, 2}};
        } else if (i % 6 == 1) { // one thread per core
            std::tie(run.nodeList, run.cpuCount, run.busyCpus) = std::tuple("t1", 16, 5.5);
        } else if (i % 6 == 2) { // one busy CPU and one GPU
            std::tie(run.gpuCount, run.busyCpus) = std::pair(1, 1.0);
        } else if (i % 6 == 3) { // memory proportional to the allocated cores
            std::tie(run.allocatedMebibytes, run.batchPeakMebibytes) = std::pair(32768, 200);
        } else if (i % 6 == 4) { // concurrent steps use most of the memory
            std::tie(run.allocatedMebibytes, run.batchPeakMebibytes) = std::pair(131072, 10);
            run.steps.assign(8, {0, run.elapsedMinutes, 14000});
        }
    });
}

QByteArray formatSyntheticRuns(const SyntheticRuns& runs)
{
    QString text = "JobID|JobName|User|State|Submit|Start|End|Timelimit|NodeList|AllocTRES|TotalCPU|NTasks|MaxRSS|"
                   "TRESUsageInTot\n";
    const auto formatMinutes = [](double minutes) {
        return QString::fromStdString(formatClock(qRound64(minutes * 60)));
    };
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const SyntheticRun& run = runs[i];
        const QString id = run.arrayId > 0 ? QString("%1_%2").arg(run.arrayId).arg(i) : QString::number(i + 1);
        const auto formatTimeCells = [&](int startMinute, int endMinute) {
            const auto formatMinuteOffset = [&](qint64 minute) {
                return QDateTime::fromSecsSinceEpoch(syntheticStartTime + qint64(i) * 3600 + minute * 60,
                                                     QTimeZone::utc())
                    .toString("yyyy-MM-ddTHH:mm:ss");
            };
            return QStringList{formatMinuteOffset(startMinute), formatMinuteOffset(startMinute),
                               formatMinuteOffset(endMinute)}
                .join('|');
        };
        const auto formatAllocatedTres = [&](int nodeCount) {
            return QString("cpu=%1,mem=%2M,node=%3")
                       .arg(run.cpuCount / run.nodeCount * nodeCount)
                       .arg(run.allocatedMebibytes / run.nodeCount * nodeCount)
                       .arg(nodeCount) +
                   (run.gpuCount > 0 ? QString(",gres/gpu=%1").arg(run.gpuCount) : "");
        };
        const auto addStep = [&](const QString& name, const SyntheticRun::Step& step) {
            const int totalMebibytes =
                step.totalMebibytes > 0 ? step.totalMebibytes : step.taskPeakMebibytes * step.taskCount;
            const QString usage =
                QString("mem=%1M").arg(totalMebibytes) +
                (run.gpuCount > 0 ? QString(",gres/gpuutil=%1").arg(run.gpuPercent * run.gpuCount) : "");
            text += QStringList{id + '.' + name,
                                name,
                                "",
                                "COMPLETED",
                                formatTimeCells(step.startMinute, step.endMinute),
                                "",
                                step.nodeCount > 1  ? run.nodeList
                                : run.nodeCount > 1 ? "n1"
                                                    : run.nodeList,
                                formatAllocatedTres(step.nodeCount),
                                "",
                                QString::number(step.taskCount),
                                totalMebibytes > 0 ? QString("%1M").arg(step.taskPeakMebibytes) : "",
                                totalMebibytes > 0 ? usage : ""}
                        .join('|') +
                    '\n';
        };
        text += QStringList{id,
                            run.name,
                            run.user,
                            run.state,
                            formatTimeCells(0, run.elapsedMinutes),
                            formatMinutes(run.limitMinutes),
                            run.nodeList,
                            formatAllocatedTres(run.nodeCount),
                            formatMinutes(run.busyCpus * run.elapsedMinutes),
                            "",
                            "",
                            ""}
                    .join('|') +
                '\n';
        addStep("batch", {0, run.elapsedMinutes, run.batchPeakMebibytes});
        for (std::size_t stepIndex = 0; stepIndex < run.steps.size(); ++stepIndex)
            addStep(QString::number(stepIndex), run.steps[stepIndex]);
    }
    return text.toUtf8();
}

std::shared_ptr<const Dataset> loadSyntheticRuns(const SyntheticRuns& runs, bool includeNodes)
{
    std::vector<Source> sources{makePastedSource(formatSyntheticRuns(runs))};
    if (includeNodes)
        sources.push_back(
            makePastedSource("NodeName=n[1-2] Sockets=2 CoresPerSocket=32 ThreadsPerCore=1 RealMemory=262144\n"
                             "NodeName=t1 Sockets=2 CoresPerSocket=16 ThreadsPerCore=2 RealMemory=262144\n"));
    return loadDataset(sources, makeLoadOptions("UTC"));
}

} // namespace corehours::test
