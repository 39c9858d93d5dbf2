// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/dataset_builder.h"
#include "model/query/group_by.h"
#include "model/query/stranded_gpus.h"
#include "model/support/errors.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

#include <array>
#include <map>

namespace corehours::test {

/// Compares the sweep with a count of every second of 20 minutes around a midnight.
class StrandedGpusTest : public QObject {
    Q_OBJECT

    static constexpr Time midnight = 20'500 * secondsPerDay;
    static constexpr TimeRange window = {midnight - 600, midnight + 600};
    static constexpr int nodeCount = 4, cpusPerNode = 8, gibibytesPerNode = 16, shardsPerGpu = 4;

    /// Nodes 0 and 1 have both types, node 2 has shards of `a`, and node 3 has no GPU.
    static constexpr std::array<std::array<int, 2>, nodeCount> gpuCounts = {{{3, 1}, {2, 2}, {2, 0}, {0, 0}}};

    /// A run or, with `isOutage`, an outage. The amounts are totals over `nodes`.
    struct Occupant {
        TimeRange range;
        std::vector<int> nodes;
        int cpuCount = 0, gibibytes = 0, shardCount = 0;
        std::array<int, 2> gpus = {};
        bool isHalfSuspended = false, isOutage = false, isWholeNode = false;

        std::string formatTres() const
        {
            return QString("cpu=%1,mem=%2G,gres/gpu:a=%3,gres/gpu:b=%4,gres/shard=%5")
                .arg(cpuCount)
                .arg(gibibytes)
                .arg(gpus[0])
                .arg(gpus[1])
                .arg(shardCount)
                .toStdString();
        }
    };

    static QString getNodeName(int node) { return QString("n%1").arg(node); }
    static QString getPartitionName(int node) { return node == 0 ? "first" : "rest"; }

    static Occupant generateOccupant(QRandomGenerator& random)
    {
        const Time start = window.from - 100 + random.bounded(window.length() + 100);
        Occupant occupant = {{start, start + 2 * random.bounded(150U)}, {random.bounded(nodeCount)}};
        occupant.isOutage = random.bounded(8) == 0;
        occupant.isWholeNode = occupant.isOutage && random.bounded(3) == 0;
        while (!occupant.isOutage && occupant.nodes.back() + 1 < nodeCount && random.bounded(3) == 0)
            occupant.nodes.push_back(occupant.nodes.back() + 1);
        occupant.cpuCount = random.bounded(1, 7);
        occupant.gibibytes = random.bounded(1, 13);
        occupant.isHalfSuspended = !occupant.isOutage && random.bounded(8) == 0;
        if (!occupant.isOutage && occupant.nodes == std::vector{2} && random.bounded(2) == 0)
            occupant.shardCount = random.bounded(1, 4);
        else if (const std::size_t type = random.bounded(3U); type < 2 && gpuCounts[occupant.nodes.front()][type] > 0)
            occupant.gpus[type] = 1;
        return occupant;
    }

    static std::shared_ptr<const Dataset> buildDataset(const std::vector<Occupant>& occupants)
    {
        DatasetBuilder builder(QTimeZone::utc());
        builder.beginSource("random").window = window;
        for (int index = 0; index < nodeCount; ++index) {
            Node node = {{}, getNodeName(index), cpusPerNode, gibibytesPerNode * 1024};
            node.gpuTypes = parseGresGpus(
                QString("gpu:a:%1,gpu:b:%2").arg(gpuCounts[index][0]).arg(gpuCounts[index][1]).toStdString());
            node.gpuCount = sumGpuCounts(node.gpuTypes);
            node.shardCount = shardsPerGpu * node.gpuCount;
            node.partitions = {getPartitionName(index)};
            builder.metadata().nodes.push_back(node);
        }
        for (Count id = 0; const Occupant& occupant : occupants) {
            QStringList names;
            for (const int node : occupant.nodes)
                names << getNodeName(node);
            if (occupant.isOutage) {
                builder.metadata().outages.push_back({.node = names.front(),
                                                      .range = occupant.range,
                                                      .tres = parseTres(occupant.formatTres()),
                                                      .state = occupant.isWholeNode ? 1 : 1U << 28});
                continue;
            }
            Dictionaries& dictionaries = builder.dictionaries();
            Run run;
            run.rawId = ++id;
            run.partition = dictionaries.partition.intern(getPartitionName(occupant.nodes.front()).toStdString());
            run.submit = run.start = occupant.range.from;
            run.end = occupant.range.to;
            run.suspended = occupant.isHalfSuspended ? occupant.range.length() / 2 : 0;
            run.elapsed = occupant.range.length() - run.suspended;
            run.nodeList = dictionaries.nodeList.intern(names.join(',').toStdString());
            run.allocTres = dictionaries.tres.intern(occupant.formatTres());
            builder.addRuns({&run, 1});
        }
        return std::make_shared<const Dataset>(std::move(builder).freeze());
    }

    /// Returns the capacity, and the GPUs stranded by CPUs and by memory, of `types` on `node` in one `second`.
    static std::array<double, 3> countStrandedGpus(const std::vector<Occupant>& occupants, int node, Time second,
                                                   const std::vector<std::size_t>& types)
    {
        double capacity = 0, freeCpus = cpusPerNode, freeGibibytes = gibibytesPerNode;
        for (const std::size_t type : types)
            capacity += gpuCounts[node][type];
        double freeGpus = capacity;
        for (const Occupant& occupant : occupants) {
            if (!occupant.range.contains(second) || !std::ranges::contains(occupant.nodes, node))
                continue;
            if (occupant.isWholeNode)
                return {capacity, 0, 0};
            const double share = 1.0 / double(occupant.nodes.size());
            freeCpus -= share * occupant.cpuCount / (occupant.isHalfSuspended ? 2 : 1);
            freeGibibytes -= share * occupant.gibibytes;
            for (const std::size_t type : types)
                freeGpus -=
                    share * (occupant.gpus[type] + (type == 0 ? double(occupant.shardCount) / shardsPerGpu : 0));
        }
        freeGpus = std::max(freeGpus, 0.0);
        const bool lacksCpu = freeCpus < 1 - 1e-9, lacksMemory = freeGibibytes < 1 - 1e-9;
        return {capacity, lacksCpu ? freeGpus : 0, !lacksCpu && lacksMemory ? freeGpus : 0};
    }

    static std::vector<Occupant> generateOccupants(unsigned seed)
    {
        QRandomGenerator random(deriveSeed(seed));
        std::vector<Occupant> occupants;
        while (occupants.size() < 70) {
            // A node has at most one event for each second.
            const Occupant occupant = generateOccupant(random);
            if (!std::ranges::contains(occupants, occupant.range.from,
                                       [](const Occupant& other) { return other.range.from; }))
                occupants.push_back(occupant);
        }
        return occupants;
    }

private slots:
    void matchesCountOfEverySecond_data()
    {
        QTest::addColumn<QString>("dimension");
        for (const char* dimension : {"cluster", "node", "partition", "day", "gpu_type"})
            QTest::newRow(dimension) << dimension;
    }

    void matchesCountOfEverySecond()
    {
        QFETCH(const QString, dimension);
        const std::vector<Occupant> occupants = generateOccupants(qChecksum(dimension.toUtf8()));
        const QueryEngine engine(buildDataset(occupants));
        // The range starts inside the coverage and ends after it.
        const ViewState view = {.range = {window.from + 77, window.to + 500}};
        using Types = std::vector<std::size_t>;
        std::map<QString, std::array<double, 3>> expected;
        for (const Types& types : dimension == "gpu_type" ? std::vector<Types>{{0}, {1}} : std::vector<Types>{{0, 1}}) {
            for (int node = 0; node < nodeCount - 1; ++node) {
                for (Time second = view.range.from; second < window.to; ++second) {
                    const QString label = dimension == "node"        ? getNodeName(node)
                                          : dimension == "partition" ? getPartitionName(node)
                                          : dimension == "day"       ? (second < midnight ? "2026-02-15" : "2026-02-16")
                                          : dimension == "gpu_type"  ? (types.front() == 0 ? "a" : "b")
                                                                     : "";
                    std::ranges::transform(expected[label], countStrandedGpus(occupants, node, second, types),
                                           expected[label].begin(), std::plus());
                }
            }
        }

        const ResultTable table = groupBy({engine, view}, {{dimension},
                                                           {"gpu_stranded_hours", "gpu_stranded_by_cpu_hours",
                                                            "gpu_stranded_by_mem_hours", "gpu_stranded_share"}});
        double strandedSeconds = 0;
        for (const auto& [label, seconds] : expected) {
            const auto [capacity, byCpu, byMemory] = seconds;
            const qsizetype row = table[dimension].texts.indexOf(label);
            QVERIFY2(row >= 0, qPrintable(label));
            const auto getValue = [&](const char* key) { return table[key].numbers[std::size_t(row)]; };
            // Adding 1 lets QCOMPARE's relative tolerance apply to zero.
            QCOMPARE(1 + getValue("gpu_stranded_by_cpu_hours"), 1 + byCpu / 3600);
            QCOMPARE(1 + getValue("gpu_stranded_by_mem_hours"), 1 + byMemory / 3600);
            QCOMPARE(1 + getValue("gpu_stranded_hours"), 1 + (byCpu + byMemory) / 3600);
            QCOMPARE(1 + getValue("gpu_stranded_share"), 1 + (byCpu + byMemory) / capacity);
            strandedSeconds += byCpu + byMemory;
        }
        QVERIFY(strandedSeconds > 0);
    }

    void isUnknownForSelectionOfRuns()
    {
        const QueryEngine engine(buildDataset({{window, {0}, cpusPerNode, 1}}));
        const auto computeHours = [&](const ViewState& view, const QStringList& dimensions) {
            return groupBy({engine, view}, {dimensions, {"gpu_stranded_hours"}})["gpu_stranded_hours"].numbers.front();
        };
        QCOMPARE(computeHours({}, {}), 4 * 1200 / 3600.0);
        QCOMPARE(computeHours({.filters = {{"gpu_type", {"b"}}}}, {}), 1200 / 3600.0);
        QCOMPARE(computeHours({.filters = {{"partition", {"rest"}}}}, {}), 0.0);
        QVERIFY(!isKnown(computeHours({}, {"user"})));
        QVERIFY(!isKnown(computeHours({.filters = {{"user", {"ada"}, true}}}, {})));
        QVERIFY(!isKnown(computeHours({.brushes = {{"alloc_cpus", 0, 100}}}, {})));
    }

    void cachesSweepAndThrowsCancelledOnStopRequest()
    {
        const QueryEngine engine(buildDataset(generateOccupants(1)));
        std::stop_source stopSource;
        stopSource.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, StrandedGpus::getOrCompute({engine, {}, stopSource.get_token()}, {}));
        QVERIFY(StrandedGpus::getOrCompute({engine}, {}) ==
                StrandedGpus::getOrCompute({engine, {.range = window}}, {{"node", {"n1"}}}));
    }
};

COREHOURS_TEST(StrandedGpusTest)

} // namespace corehours::test

#include "stranded_gpus_test.moc"
