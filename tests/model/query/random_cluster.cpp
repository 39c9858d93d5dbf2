// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/query/random_cluster.h"

#include "model/data/dataset_builder.h"
#include "model/data/jobstats.h"
#include "tests/support/random_seed.h"

#include <QRandomGenerator>

#include <numeric>

namespace corehours::test {
namespace {

ReferenceRun generateReferenceRun(QRandomGenerator& random, int id, TimeRange window)
{
    const auto pickRandom = [&](const QStringList& choices) { return choices[random.bounded(int(choices.size()))]; };
    const auto sampleOneIn = [&](int denominator) { return random.bounded(denominator) == 0; };
    ReferenceRun run = {
        pickRandom({"east", "west"}),
        pickRandom({"optics", "lasers", "botany"}),
        pickRandom({"u1", "u2", "u10", "<b>u</b>"}),
        pickRandom({"staff", "guests"}),
        pickRandom({"short", "long"}),
        pickRandom({"normal", "high"}),
        pickRandom({"COMPLETED", "COMPLETED", "FAILED", "TIMEOUT", "CANCELLED", "RUNNING", "PENDING", "ODD"}),
        pickRandom({"", "grant"}),
        pickRandom({"fold", "mesh"}),
        id};
    run.submit = run.jobSubmit = window.from - 3 * secondsPerDay + random.bounded(window.length() + 2 * secondsPerDay);
    run.cpuCount = 1 + random.bounded(48);
    run.allocatedMebibytes = 1 + random.bounded(100'000);
    run.billing = random.bounded(200);
    run.timeLimit = sampleOneIn(5) ? 0 : 20 * secondsPerDay + 60 * random.bounded(1000);
    for (const char* type : {"a100", "v100"}) {
        if (sampleOneIn(4))
            run.gpuCountsByType[type] = 1 + random.bounded(3);
    }
    if (run.state == "PENDING" || (run.state == "CANCELLED" && sampleOneIn(2))) {
        run.end = run.state == "PENDING" ? 0 : run.submit + random.bounded(9000);
        run.jobCount = 1 + random.bounded(4);
        return run;
    }

    run.start = run.submit + (sampleOneIn(3) ? 0 : random.bounded(1 << random.bounded(18)));
    run.elapsed = sampleOneIn(20) ? 0 : random.bounded(1 << (8 + random.bounded(13)));
    run.suspended = sampleOneIn(8) ? random.bounded(50'000) : 0;
    const int firstNode = (run.partition == "short" ? 1 : 4) + random.bounded(3);
    for (int nodeNumber = firstNode; nodeNumber == firstNode || ((nodeNumber - 1) % 3 != 0 && sampleOneIn(2));
         ++nodeNumber)
        run.nodes.append(QString("n%1").arg(nodeNumber));
    if (run.state == "RUNNING")
        return run;
    run.end = run.start + run.elapsed + run.suspended;
    run.usedCpuSeconds = sampleOneIn(6) ? 0 : int(random.bounded(1.3) * run.cpuCount * run.elapsed);
    run.peakMebibytes = sampleOneIn(6) ? 0 : int(random.bounded(1.2) * run.allocatedMebibytes);
    run.gpuPercent = run.gpuCountsByType.isEmpty() || sampleOneIn(3) ? -1 : random.bounded(110 * run.gpuCount());
    run.joules = sampleOneIn(4) ? random.bounded(300) * run.elapsed : 0;
    run.hasJobstats = id % 4 == 0;
    run.isMemoryLowerBound = id % 8 == 1 && run.cpuCount > 1;
    if (run.hasJobstats) {
        run.usedCpuSeconds -= run.usedCpuSeconds % int(run.nodes.size());
        run.peakMebibytes -= run.peakMebibytes % int(run.nodes.size());
        run.meanGpuPercent = run.gpuCount() > 0 ? id % 101 : -1;
        run.gpuMemoryPercent = run.gpuCount() > 0 ? id % 97 : -1;
    }
    return run;
}

std::string formatReferenceJobstats(const ReferenceRun& run)
{
    const auto splitOverNodes = [&](int total, std::uint64_t unit) {
        return total > 0 ? std::uint64_t(total / run.nodes.size()) * unit : unknown<std::uint64_t>;
    };
    JobstatsRecord record = {Seconds(run.elapsed + run.suspended)};
    for (const QString& name : run.nodes) {
        JobstatsNode& node = record.nodes.emplace_back(name.toStdString());
        node.usedCpu = splitOverNodes(run.usedCpuSeconds, microsPerSecond);
        node.peakMemory = splitOverNodes(run.peakMebibytes, bytesPerMebibyte);
        if (run.gpuCount() > 0) {
            node.measuredGpuCount = 1;
            node.meanGpuUtilization = Count(run.meanGpuPercent) * 10'000;
            node.gpuMemory = Bytes(run.gpuMemoryPercent);
            node.gpuMemoryCapacity = 100;
        }
    }
    return formatJobstatsRecord(record);
}

std::string formatReferenceTres(const ReferenceRun& run)
{
    QString text = QString("billing=%1,cpu=%2,mem=%3M").arg(run.billing).arg(run.cpuCount).arg(run.allocatedMebibytes);
    text += QString(",node=%1").arg(std::max<qsizetype>(run.nodes.size(), 1));
    for (auto it = run.gpuCountsByType.begin(); it != run.gpuCountsByType.end(); ++it)
        text += QString(",gres/gpu:%1=%2").arg(it.key()).arg(it.value());
    return (run.gpuCountsByType.isEmpty() ? text : text + QString(",gres/gpu=%1").arg(run.gpuCount())).toStdString();
}

void addReferenceRun(DatasetBuilder& builder, const ReferenceRun& reference)
{
    Dictionaries& dictionaries = builder.dictionaries();
    Run run;
    run.idKind = reference.jobCount > 1 ? IdKind::PendingArrayTasks : IdKind::Plain;
    run.rawId = run.idNumber = Count(reference.id);
    run.idText = dictionaries.idText.intern(reference.jobCount > 1 ? "1-" + std::to_string(reference.jobCount) : "");
    run.cluster = dictionaries.cluster.intern(reference.cluster.toStdString());
    run.account = dictionaries.account.intern(reference.account.toStdString());
    run.user = dictionaries.user.intern(reference.user.toStdString());
    run.group = dictionaries.group.intern(reference.group.toStdString());
    run.partition = dictionaries.partition.intern(reference.partition.toStdString());
    run.qos = dictionaries.qos.intern(reference.qos.toStdString());
    run.state = dictionaries.state.intern(reference.state.toStdString());
    run.wckey = dictionaries.wckey.intern(reference.wckey.toStdString());
    run.jobName =
        dictionaries.jobName.intern(reference.application.toStdString() + '_' + std::to_string(reference.id % 7));
    run.submit = Time(reference.submit);
    run.start = reference.start != 0 ? Time(reference.start) : unknown<Time>;
    run.end = reference.end != 0 ? Time(reference.end) : unknown<Time>;
    run.neverStarted = reference.start == 0 ? Flag::Yes : Flag::No;
    run.elapsed = Seconds(reference.elapsed);
    run.suspended = Seconds(reference.suspended);
    run.timeLimit = reference.timeLimit == 0 ? unlimitedTime : Seconds(reference.timeLimit);
    run.nodeList = dictionaries.nodeList.intern(reference.nodes.join(',').toStdString());
    run.allocTres = run.reqTres = dictionaries.tres.intern(formatReferenceTres(reference));
    run.totalCpu = Micros(reference.usedCpuSeconds) * microsPerSecond;
    run.energy = Joules(reference.joules);
    if (reference.hasJobstats) {
        run.jobstats = dictionaries.jobstats.intern(formatReferenceJobstats(reference));
        run.totalCpu /= 2;
    }

    Step step;
    step.run = builder.addRuns({&run, 1});
    step.id = reference.isMemoryLowerBound ? firstNumberedStep : batchStep;
    (reference.isMemoryLowerBound ? step.maxRss : step.totalMemory) =
        Bytes(reference.peakMebibytes) * bytesPerMebibyte * (reference.hasJobstats ? 2 : 1);
    step.gpuUtilization = reference.gpuPercent < 0 ? unknown<Count> : Count(reference.gpuPercent);
    builder.addSteps({&step, 1});
}

} // namespace

int ReferenceRun::gpuCount() const
{
    return std::accumulate(gpuCountsByType.begin(), gpuCountsByType.end(), 0);
}

RandomCluster::RandomCluster(unsigned seed, int runCount, Order order)
{
    window = {Time(QDateTime({2026, 9, 20}, {0, 0}, QTimeZone::utc()).toSecsSinceEpoch()), 0};
    window.to = window.from + 110 * secondsPerDay;
    outage = {window.from + 900'000, window.from + 1'500'000};
    site.rates = {{"", "", 0.02, 0.5, 0.001}, {"long", "", 0.01}, {"", "a100", unknown<double>, 2}};

    QRandomGenerator random(deriveSeed(seed));
    for (int id = 1; id <= runCount; ++id) {
        const Time nominalSubmitTime = window.from + Time(id) * (window.length() / Time(runCount));
        ReferenceRun run = generateReferenceRun(
            random, id, order == Order::ByTime ? TimeRange{nominalSubmitTime, nominalSubmitTime} : window);
        if (order == Order::ByTime && run.state == "PENDING" && id < runCount - 100)
            continue;
        if (id % 9 == 0 && run.start != 0) {
            ReferenceRun previousRun = run;
            previousRun.state = id % 2 == 0 ? "REQUEUED" : "RESIZING";
            previousRun.jobCount = 0;
            previousRun.end = run.submit;
            previousRun.start = previousRun.end - previousRun.elapsed - previousRun.suspended;
            previousRun.submit = previousRun.jobSubmit = run.jobSubmit = previousRun.start - 77;
            run.isResized = id % 2 != 0;
            runs.push_back(previousRun);
        }
        runs.push_back(run);
    }

    DatasetBuilder builder(QTimeZone::utc());
    builder.beginSource("random").window = window;
    for (const ReferenceRun& run : runs)
        addReferenceRun(builder, run);
    for (const char* cluster : {"east", "west"}) {
        for (int nodeNumber = 1; nodeNumber <= nodeCount; ++nodeNumber)
            builder.metadata().nodes.push_back({cluster,
                                                QString("n%1").arg(nodeNumber),
                                                cpusPerNode,
                                                mebibytesPerNode,
                                                gpusPerNode,
                                                1,
                                                {getPartitionName(nodeNumber)},
                                                false,
                                                getNodeGpuTypes(nodeNumber)});
        builder.metadata().associations.push_back({cluster, "lasers", "", "optics"});
        builder.metadata().outages.push_back({cluster, "n2", outage, {}, {}, QString(cluster) == "west"});
    }
    data = std::make_shared<const Dataset>(std::move(builder).freeze());
}

} // namespace corehours::test
