// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/host_list.h"
#include "model/sources/formats/demo/demo_text.h"
#include "tests/support/datasets.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"

#include <QTest>

#include <map>

namespace corehours {
namespace {

QByteArray generateDemoText(std::uint64_t jobCount, unsigned seed, qsizetype chunkBytes = 1 << 16)
{
    demo::Workload workload(jobCount, test::deriveSeed(seed));
    demo::TextStream stream(workload);
    QByteArray text, buffer(chunkBytes, '\0');
    while (const std::size_t size = stream.read({buffer.data(), std::size_t(chunkBytes)}))
        text += buffer.first(qsizetype(size));
    return text;
}

/// The allocations (+1) and releases (-1) on each node, ordered by time. At equal times, releases sort first.
using DemoAllocationEvents = std::map<std::string, std::multimap<std::pair<Time, int>, demo::SimulatedRun>>;

DemoAllocationEvents collectAllocationEvents(demo::Workload& workload)
{
    DemoAllocationEvents eventsByNode;
    while (const std::optional<demo::SimulatedRun> job = workload.generateNextJob()) {
        for (Count hostIndex = 0; job->elapsed > 0 && hostIndex < job->nodeCount; ++hostIndex) {
            auto& nodeEvents = eventsByNode[workload.cluster().formatHostList(job->application->nodeType,
                                                                              {&job->hostIndices[hostIndex], 1})];
            nodeEvents.insert({{job->start, 1}, *job});
            nodeEvents.insert({{job->start + job->elapsed, -1}, *job});
        }
    }
    return eventsByNode;
}

} // namespace

class DemoTest : public QObject {
    Q_OBJECT

private slots:
    void generatesSameTextForSameSeed()
    {
        QCOMPARE(generateDemoText(300, 7, 5), generateDemoText(300, 7));
        QVERIFY(generateDemoText(300, 8) != generateDemoText(300, 7));
    }

    void matchesSacctExportLayout()
    {
        const QByteArray text = generateDemoText(3000, 1);
        QVERIFY(text.startsWith("JobID|JobIDRaw|Cluster|User|Account|Partition|QOS|State|ExitCode|Submit|"));
        for (const QByteArray& line : text.trimmed().split('\n'))
            QCOMPARE(line.count('|'), 25);
    }

    void neverAllocatesOverCapacityOrDuringOutage()
    {
        demo::Workload workload(80'000, test::deriveSeed(3)); // two islands
        const DemoAllocationEvents eventsByNode = collectAllocationEvents(workload);
        const ClusterMetadata metadata = workload.cluster().buildMetadata();
        for (const Node& node : metadata.nodes) {
            const auto nodeEvents = eventsByNode.find(node.name.toStdString());
            QCOMPARE(nodeEvents == eventsByNode.end(), node.partitions.contains("legacy"));
            if (nodeEvents == eventsByNode.end())
                continue;
            qint64 cpuCount = 0, gpuCount = 0, memory = 0;
            for (const auto& [timeAndSign, job] : nodeEvents->second) {
                cpuCount += timeAndSign.second * qint64(job.cpusPerNode);
                gpuCount += timeAndSign.second * qint64(job.gpusPerNode);
                memory += timeAndSign.second * qint64(job.memoryPerNode);
                QVERIFY(cpuCount <= node.cpuCount && gpuCount <= node.gpuCount && memory <= node.memory);
            }
        }
        QVERIFY(!metadata.outages.empty());
        for (const Outage& outage : metadata.outages) {
            if (const auto nodeEvents = eventsByNode.find(outage.node.toStdString());
                nodeEvents != eventsByNode.end()) {
                for (const auto& [timeAndSign, job] : nodeEvents->second)
                    QVERIFY(outage.range.intersected({job.start, job.start + job.elapsed}).isEmpty());
            }
        }
    }

    void honoursReservationsAndLimits()
    {
        demo::Workload workload;
        const ClusterMetadata metadata = workload.cluster().buildMetadata();
        QCOMPARE(metadata.qos.at(0).limits.maxTresPerUser, "cpu=768");
        QCOMPARE(metadata.associations.at(2).limits.grpTres, "gres/gpu:a100=20");

        std::map<QString, double> usedShareByReservation;
        std::map<std::string, std::map<Time, qint64>> cpuChangesByUser, gpuChangesByAccount;
        for (const auto& [node, events] : collectAllocationEvents(workload)) {
            for (const auto& [timeAndSign, job] : events) {
                const auto [time, sign] = timeAndSign;
                if (job.nodeType().partition == "compute")
                    cpuChangesByUser[job.user->name][time] += sign * qint64(job.cpusPerNode);
                if (job.nodeType().gpuType == "a100")
                    gpuChangesByAccount[std::string(job.user->group->account)][time] += sign * qint64(job.gpusPerNode);
                const TimeRange running{job.start, job.start + job.elapsed};
                bool isInReservation = false;
                for (const Reservation& reservation : metadata.reservations) {
                    if (running.intersected(reservation.range).isEmpty() ||
                        !std::ranges::contains(*expandHosts(reservation.nodeList.toStdString()), node))
                        continue;
                    isInReservation = true;
                    QVERIFY(job.reservation && job.reservation->id == reservation.id);
                    QCOMPARE(running.intersected(reservation.range), running);
                    if (sign > 0)
                        usedShareByReservation[reservation.name] += double(job.cpusPerNode) * job.elapsed /
                                                                    reservation.tres.cpuCount /
                                                                    reservation.range.length();
                }
                QCOMPARE(isInReservation, job.reservation != nullptr);
            }
        }
        QVERIFY(usedShareByReservation["hpc-course"] > 0);
        QVERIFY2(usedShareByReservation["monsoon-forecast"] > 0.1 && usedShareByReservation["monsoon-forecast"] < 0.8,
                 qPrintable(QString::number(usedShareByReservation["monsoon-forecast"])));

        const auto computePeak = [](const auto& changesByOwner) {
            qint64 peak = 0;
            for (const auto& [owner, changes] : changesByOwner) {
                for (qint64 count = 0; const auto& [time, change] : changes)
                    peak = std::max(peak, count += change);
            }
            return peak;
        };
        QCOMPARE(computePeak(cpuChangesByUser), 768);
        QCOMPARE(computePeak(gpuChangesByAccount), 20);
    }

    void loadsYearOfHighAllocationWithoutSkippedRows()
    {
        const auto data = loadDataset({{.kind = Source::Kind::Demo}});
        QVERIFY(data->isDemo && data->includesAllUsers());
        QCOMPARE(data->zone, QTimeZone::utc());
        QCOMPARE(data->sources.at(0).countSkippedRows(), 0U);
        const TimeRange year = data->computeTotalCoverage().bounds();
        QCOMPARE(year.length(), 365 * secondsPerDay);

        double simulatedCpuSeconds = 0, loadedCpuSeconds = 0, capacityCpuSeconds = 0;
        Row simulatedRunCount = 0;
        for (demo::Workload workload; const std::optional<demo::SimulatedRun> job = workload.generateNextJob();
             ++simulatedRunCount)
            simulatedCpuSeconds += double(job->elapsed) * job->nodeCount * job->cpusPerNode;
        for (Row row = 0; row < data->size(); ++row)
            loadedCpuSeconds += double(valueOr(data->runs.elapsed[row], 0)) * valueOr(data->runs.cpuCount[row], 0);
        for (const ClusterEvent& event : data->metadata.events) {
            capacityCpuSeconds += double(event.totals.cpuCount) * event.range.intersected(year).length();
            QCOMPARE(countHosts(event.nodeList.toStdString()), event.totals.nodeCount);
        }
        QCOMPARE(data->size(), simulatedRunCount);
        QCOMPARE(loadedCpuSeconds, simulatedCpuSeconds);
        QVERIFY2(loadedCpuSeconds > 0.75 * capacityCpuSeconds && loadedCpuSeconds < 0.85 * capacityCpuSeconds,
                 qPrintable(QString::number(loadedCpuSeconds / capacityCpuSeconds)));
        QCOMPARE(data->accounts.getAncestry("aurelia", "climate"), QStringList({"climate", "earth-sciences", "root"}));
    }

    void coversCalendarYearInRequestedTimeZone()
    {
        const auto data = loadDataset({{Source::Kind::Demo}}, test::makeLoadOptions("America/Chicago"));
        const TimeRange year = data->computeTotalCoverage().bounds();
        QCOMPARE(QDateTime::fromSecsSinceEpoch(year.from, data->zone).toString(Qt::ISODate),
                 "2026-01-01T00:00:00-06:00");
        QCOMPARE(year.length(), 365 * secondsPerDay);
        QVERIFY(data->extent.from >= year.from);
        QCOMPARE(data->metadata.events.front().range.from, year.from);
    }
};

COREHOURS_TEST(DemoTest)

} // namespace corehours

#include "demo_test.moc"
