// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/reservation_table.h"
#include "model/data/dataset_builder.h"
#include "model/query/group_by.h"
#include "model/query/rollup/rollup_rules.h"
#include "model/query/utilization.h"
#include "tests/model/presentation/charts/reference_cluster.h"
#include "tests/support/datasets.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

#include <map>
#include <numeric>

namespace corehours::test {
namespace {

constexpr int rollupNodeCount = 6;
constexpr int rollupCpusPerNode = 8;
constexpr qint64 rollupStart = 1'793'577'600; // 2026-11-02T00:00:00Z
constexpr qint64 rollupEnd = rollupStart + 12 * qint64(3600);

struct PlainInterval {
    qint64 from = 0;
    qint64 to = 0;

    /// Negative for disjoint intervals.
    qint64 computeSignedOverlap(PlainInterval other) const
    {
        return std::min(to, other.to) - std::max(from, other.from);
    }
    qint64 computeOverlap(PlainInterval other) const { return std::max<qint64>(0, computeSignedOverlap(other)); }
    PlainInterval clip(PlainInterval other) const { return {std::max(from, other.from), std::min(to, other.to)}; }
    TimeRange toRange() const { return {Time(from), Time(to)}; }
};

struct PlainReservation {
    int id = 0;
    PlainInterval interval;
    int firstNode = 0;
    bool isMaintenance = false;
    bool ignoresJobs = false;
    std::vector<std::int64_t> associationIds;

    static constexpr qint64 cpuCount = 2 * qint64(rollupCpusPerNode);
    bool hasNode(int node) const { return node == firstNode || node == firstNode + 1; }
};

struct PlainOutage {
    int node = 0;
    PlainInterval interval;
    Count state = 0;
};

struct PlainJob {
    int associationId = 0;
    int reservationId = 0;
    qint64 cpuCount = 0;
    PlainInterval wait, running, suspension;
};

/// One hour of slurmdbd's CPU figures, in seconds.
struct PlainHour {
    qint64 allocated = 0, down = 0, plannedDown = 0, planned = 0, idle = 0;
    std::map<std::int64_t, qint64> usedByAssociation;
};

/// Random accounting records of 12 hours, and a direct implementation of slurmdbd's rollup on them.
struct RandomAccounting {
    RandomAccounting(unsigned seed, int slurmRelease);
    std::shared_ptr<const Dataset> buildDataset() const;
    PlainHour rollUpHour(PlainInterval hour) const;

    void addOutages(PlainHour& result, PlainInterval hour, std::vector<qint64>& reservedSizes,
                    qint64& controllerDown) const;
    void addJob(PlainHour& result, PlainInterval hour, const PlainJob& job, std::vector<qint64>& reservedUse) const;

    int release;
    std::vector<PlainReservation> reservations;
    std::vector<PlainOutage> outages;
    PlainInterval controllerOutage;
    std::vector<PlainJob> jobs;
};

RandomAccounting::RandomAccounting(unsigned seed, int slurmRelease) : release(slurmRelease)
{
    QRandomGenerator random(deriveSeed(seed));
    const auto generateInterval = [&](int maxSeconds) {
        const qint64 from = rollupStart + random.bounded(int(rollupEnd - rollupStart));
        return PlainInterval{from, from + 1 + random.bounded(maxSeconds)};
    };
    for (int id = 1; id <= 4; ++id) {
        reservations.push_back({id,
                                generateInterval(12'000),
                                random.bounded(rollupNodeCount - 1),
                                random.bounded(4) == 0,
                                random.bounded(4) == 0,
                                {1 + random.bounded(3), id % 2 == 0 ? 4 : -5}});
    }
    std::ranges::stable_sort(reservations, {}, [](const PlainReservation& row) { return row.interval.from; });
    constexpr Count states[] = {1, 0x202, 6, 0x1002, 0x1082};
    for (int node = 0; node < rollupNodeCount; ++node)
        outages.push_back({node, generateInterval(8'000), states[random.bounded(5)]});
    controllerOutage = generateInterval(5'000);
    for (int i = 0; i < 30; ++i) {
        PlainJob job = {1 + random.bounded(3), i % 3 == 0 ? 1 + random.bounded(4) : 0, 1 + random.bounded(8)};
        job.running = generateInterval(9'000);
        job.wait = {job.running.from - random.bounded(7'000), job.running.from};
        if (i % 5 == 0)
            job.suspension = {job.running.from + (job.running.to - job.running.from) / 4,
                              (job.running.from + job.running.to) / 2};
        if (i % 7 == 1)
            job.running.to = job.running.from;
        job.suspension = job.suspension.computeOverlap(job.running) > 0 ? job.suspension : PlainInterval();
        jobs.push_back(job);
    }
}

std::shared_ptr<const Dataset> RandomAccounting::buildDataset() const
{
    DatasetBuilder builder(QTimeZone::utc());
    SourceInfo& source = builder.beginSource("random");
    source.window = PlainInterval{rollupStart, rollupEnd}.toRange();
    source.slurmRelease = QString::number(release).insert(2, '.');
    Dictionaries& dictionaries = builder.dictionaries();
    for (Count id = 1; const PlainJob& job : jobs) {
        Run run;
        run.rawId = id++;
        run.user = dictionaries.user.intern(std::to_string(job.associationId));
        run.reservationId = Count(job.reservationId);
        run.submit = Time(job.wait.from - 500);
        run.eligible = Time(job.wait.from);
        run.end = Time(job.running.to);
        run.reqCpuCount = Count(job.cpuCount);
        run.neverStarted = job.running.from == job.running.to ? Flag::Yes : Flag::No;
        if (run.neverStarted == Flag::No) {
            run.start = Time(job.running.from);
            run.cpuCount = run.reqCpuCount;
            run.suspended = Seconds(job.suspension.to - job.suspension.from);
            run.elapsed = run.end - run.start - run.suspended;
        }
        if (job.suspension.to != 0)
            run.suspensions =
                dictionaries.suspensions.intern(std::to_string(job.suspension.from - job.running.from) + '-' +
                                                std::to_string(job.suspension.to - job.running.from));
        builder.addRuns({&run, 1});
    }
    ClusterMetadata& metadata = builder.metadata();
    metadata.events = {{{}, {}, {.cpuCount = rollupNodeCount * rollupCpusPerNode}, "n[0-5]"}};
    metadata.controllerOutages = {{{}, controllerOutage.toRange(), metadata.events.front().totals, {}}};
    for (const PlainOutage& outage : outages)
        metadata.outages.push_back({.node = QString("n%1").arg(outage.node),
                                    .range = outage.interval.toRange(),
                                    .tres = {.cpuCount = rollupCpusPerNode},
                                    .state = outage.state});
    for (const PlainReservation& row : reservations)
        metadata.reservations.push_back(
            {.id = Count(row.id),
             .name = QString("r%1").arg(row.id),
             .range = row.interval.toRange(),
             .flags = {row.isMaintenance ? "MAINT" : "OVERLAP", row.ignoresJobs ? "IGNORE_JOBS" : "SPEC_NODES"},
             .tres = {.cpuCount = PlainReservation::cpuCount},
             .nodeList = QString("n[%1-%2]").arg(row.firstNode).arg(row.firstNode + 1),
             .associationIds = row.associationIds});
    for (Count id = 1; id <= 5; ++id)
        metadata.associations.push_back({.account = "lab", .user = QString::number(id), .id = id});
    return std::make_shared<const Dataset>(std::move(builder).freeze());
}

void RandomAccounting::addOutages(PlainHour& result, PlainInterval hour, std::vector<qint64>& reservedSizes,
                                  qint64& controllerDown) const
{
    for (const PlainOutage& outage : outages) {
        const PlainInterval event = outage.interval.clip(hour);
        if (event.to <= event.from)
            continue;
        qint64 lastOverlap = 0;
        for (std::size_t i = 0; i < reservations.size(); ++i) {
            const PlainReservation& row = reservations[i];
            if (!row.hasNode(outage.node) || row.interval.computeOverlap(hour) == 0)
                continue;
            lastOverlap = event.computeSignedOverlap(row.interval);
            (row.isMaintenance ? result.plannedDown : result.down) +=
                rollupCpusPerNode * event.computeOverlap(row.interval);
            reservedSizes[i] =
                std::max<qint64>(0, reservedSizes[i] - rollupCpusPerNode * event.computeOverlap(row.interval));
        }
        const bool isPlanned = release >= 2205 && (outage.state == 6 || outage.state == 0x1082 ||
                                                   (outage.state == 0x1002 && release >= 2311));
        (isPlanned ? result.plannedDown : result.down) += rollupCpusPerNode * (event.to - event.from - lastOverlap);
        controllerDown -= qint64(rollupNodeCount) * rollupCpusPerNode * event.computeOverlap(controllerOutage);
    }
}

void RandomAccounting::addJob(PlainHour& result, PlainInterval hour, const PlainJob& job,
                              std::vector<qint64>& reservedUse) const
{
    const qint64 cpuSeconds = job.cpuCount * (job.running.computeOverlap(hour) - job.suspension.computeOverlap(hour));
    const bool isWaitCounted = release >= 2108 || job.wait.to < hour.to;
    result.usedByAssociation[job.associationId] += cpuSeconds;
    if (job.reservationId == 0) {
        result.allocated += cpuSeconds;
        result.planned += isWaitCounted ? job.cpuCount * job.wait.computeOverlap(hour) : 0;
    }
    for (std::size_t i = 0; i < reservations.size(); ++i) {
        const PlainReservation& row = reservations[i];
        if (row.id != job.reservationId)
            continue;
        const qint64 seconds = job.running.computeOverlap(row.interval.clip(hour));
        reservedUse[i] += seconds * (release >= 2611 ? job.cpuCount : PlainReservation::cpuCount);
        result.allocated += row.ignoresJobs ? job.cpuCount * seconds : 0;
        result.planned +=
            row.ignoresJobs && release >= 2302 ? job.cpuCount * job.wait.computeOverlap(row.interval.clip(hour)) : 0;
    }
}

PlainHour RandomAccounting::rollUpHour(PlainInterval hour) const
{
    constexpr qint64 clusterCpuCount = qint64(rollupNodeCount) * rollupCpusPerNode;
    PlainHour result;
    std::vector<qint64> reservedSizes, reservedUse(reservations.size());
    reservedSizes.reserve(reservations.size());
    for (const PlainReservation& row : reservations)
        reservedSizes.push_back(PlainReservation::cpuCount * row.interval.computeOverlap(hour));
    qint64 controllerDown = clusterCpuCount * controllerOutage.computeOverlap(hour);
    addOutages(result, hour, reservedSizes, controllerDown);
    for (const PlainJob& job : jobs) {
        addJob(result, hour, job, reservedUse);
        controllerDown -= job.cpuCount * job.running.computeOverlap(controllerOutage.clip(hour));
    }
    for (std::size_t i = 0; i < reservations.size(); ++i) {
        const PlainReservation& row = reservations[i];
        (row.isMaintenance ? result.plannedDown : result.allocated) += row.ignoresJobs ? 0 : reservedSizes[i];
        for (const std::int64_t id : row.associationIds)
            result.usedByAssociation[id] += std::max<qint64>(0, reservedSizes[i] - reservedUse[i]) / 2;
    }
    result.down += std::max<qint64>(0, controllerDown);
    result.idle = clusterCpuCount * 3600;
    for (qint64* part : {&result.allocated, &result.down, &result.plannedDown, &result.planned}) {
        *part = std::min(*part, result.idle);
        result.idle -= *part;
    }
    return result;
}

QList<qint64> listUtilizationSeconds(const Utilization& hours)
{
    QList<qint64> seconds;
    for (const double part : {hours.allocated, hours.down, hours.plannedDown, hours.planned, hours.idle})
        seconds << qRound64(part * 3600);
    return seconds;
}

} // namespace

class RollupTest : public QObject {
    Q_OBJECT

    static double sumColumn(const ResultTable& table, const QString& key)
    {
        return std::reduce(table[key].numbers.begin(), table[key].numbers.end());
    }

    static QueryEngine loadEngine(const QByteArrayList& texts)
    {
        std::vector<Source> sources;
        std::ranges::transform(texts, std::back_inserter(sources), makePastedSource);
        return QueryEngine(loadDataset(sources, makeLoadOptions("UTC")));
    }

private slots:
    void matchesDirectRollupUnderEachRelease()
    {
        constexpr int releases[] = {2011, 2205, 2302, 2605, 2611};
        for (unsigned seed = 0; seed < 50; ++seed) {
            const RandomAccounting accounting(seed, releases[seed % std::size(releases)]);
            const QueryEngine engine(accounting.buildDataset());
            for (qint64 from = rollupStart; from < rollupEnd; from += 3600) {
                const PlainInterval hour = {from, from + 3600};
                const PlainHour expected = accounting.rollUpHour(hour);
                const QueryContext context{engine, {.range = hour.toRange()}};
                QCOMPARE(
                    listUtilizationSeconds(
                        computeUtilization(context, TresKind::Cpu, {&context.view.range, 1}).front()),
                    (QList{expected.allocated, expected.down, expected.plannedDown, expected.planned, expected.idle}));

                const ResultTable charges = groupBy(context, {{"user"}, {"cpu_charged_hours"}});
                for (const auto& [id, seconds] : expected.usedByAssociation) {
                    const qsizetype row = charges["user"].texts.indexOf(QString::number(std::abs(id)));
                    QCOMPARE(row < 0 ? 0 : qRound64(3600 * charges["cpu_charged_hours"].numbers[std::size_t(row)]),
                             id < 0 ? 0 : seconds);
                }
            }
        }
    }

    void matchesSreportForEachReservation()
    {
        // From sreport-reservations: `course` has two rows.
        const ResultTable table = buildReservationTable({getHarborEngine()});
        QCOMPARE(table["reservation"].texts, (QStringList{"course", "demo", "service"}));
        const auto listSeconds = [&](const char* key) {
            QList<qint64> seconds;
            for (const double hours : table[key].numbers)
                seconds << qRound64(hours * 3600);
            return seconds;
        };
        QCOMPARE(listSeconds("used_hours"), (QList<qint64>{150'016, 0, 0}));
        QCOMPARE(listSeconds("unused_hours"), (QList<qint64>{587'328 + 990'656, 384'000, 0}));
        QCOMPARE(listSeconds("maintenance_hours"), (QList<qint64>{0, 0, 3'110'400}));
    }

    void listsOnlyReservationsOpenToTheFilteredAccount()
    {
        QCOMPARE(
            buildReservationTable({getHarborEngine(), {.filters = {{"account", {"industry"}}}}})["reservation"].texts,
            QStringList{"demo"});
    }

    void listsOnlyReservationsOnNodesOfTheFilteredGpuType()
    {
        QCOMPARE(buildReservationTable({getHarborEngine(), {.filters = {{"gpu_type", {"a100"}}}}})["reservation"].texts,
                 QStringList{"demo"});
    }

    void preservesChargedTotalInEveryGrouping()
    {
        constexpr double sreportRootSeconds = 94'255'538;
        const QTimeZone zone(testDataZone);
        const auto getMidnight = [&](int day) {
            return Time(QDate(2026, 11, day).startOfDay(zone).toSecsSinceEpoch());
        };
        const QueryContext context{getHarborEngine(), {.range = {getMidnight(2), getMidnight(6)}, .zone = zone}};
        for (const Field& field : getAllFields()) {
            if (field.isDimension())
                QCOMPARE(sumColumn(groupBy(context, {{field.key, "qos"}, {"cpu_charged_hours"}}), "cpu_charged_hours") *
                             3600,
                         sreportRootSeconds);
        }
    }

    void splitsUtilizationOverPartitions()
    {
        const TimeRange range = getHarborEngine().data().computeTotalCoverage().bounds();
        const auto computePartition = [&](const QString& name) {
            return computeUtilization({getHarborEngine(), {.filters = {{"partition", {name}}}}}, TresKind::Cpu,
                                      {&range, 1})
                .front();
        };
        // gp01 was drained from 20:41:21 to 04:36:01, `demo` reserved gp02, and `service` only nodes of `cpu`.
        const Utilization gpu = computePartition("gpu");
        QCOMPARE(gpu.plannedDown, 0.0);
        QCOMPARE(qRound64(gpu.down * 3600), 32 * (7 * 3600 + 54 * 60 + 40));
        QCOMPARE(qRound64(gpu.unusedReservations * 3600), 384'000);
        QCOMPARE(qRound64(computePartition("cpu").plannedDown * 3600), 3'110'400);
    }

    void matchesPlannedDownShareOfCapacity()
    {
        const QueryContext context{getHarborEngine()};
        const TimeRange range = context.boundedRange();
        const double capacityHours = computeUtilization(context, TresKind::Cpu, {&range, 1}).front().capacity;
        QCOMPARE(sumColumn(groupBy(context, {{}, {"cpu_planned_down_share"}}), "cpu_planned_down_share"),
                 3'110'400 / 3600.0 / capacityHours);
    }

    void countsRunsOfExportWithoutEligible()
    {
        const QByteArray times = "2026-11-02T00:00:00|2026-11-02T01:00:00|2026-11-02T02:00:00";
        const QueryEngine engine = loadEngine(
            {"JobID|State|Submit|Start|End|AllocCPUS\n1|COMPLETED|" + times + "|4\n2|COMPLETED|" + times + "|8\n",
             "JobID|State|Submit|Start|End|AllocCPUS|Eligible\n1|COMPLETED|" + times + "|4|2026-11-02T00:00:00\n"});
        QCOMPARE(sumColumn(groupBy({engine}, {{}, {"cpu_charged_hours"}}), "cpu_charged_hours"), 12.0);
    }

    void endsWaitOfPendingJobWithItsExport()
    {
        const QByteArray header = "JobID|State|Submit|Start|End|AllocCPUS|ReqCPUS\n";
        const QueryEngine engine =
            loadEngine({header + "1|PENDING|2026-03-02T12:00:00|Unknown|Unknown|0|8\n",
                        header + "2|COMPLETED|2026-06-02T01:00:00|2026-06-02T01:00:00|2026-06-02T02:00:00|8|8\n",
                        "NodeName=n1 CPUs=8\n"});
        const TimeRange range;
        QCOMPARE(listUtilizationSeconds(computeUtilization({engine}, TresKind::Cpu, {&range, 1}).front()).mid(3),
                 (QList<qint64>{qint64(8) * 12 * 3600, qint64(8) * (12 + 23) * 3600}));
    }

    void countsMaintenanceEventWithoutItsReservation()
    {
        const QueryEngine engine =
            loadEngine({"JobID|State|Start|End|AllocCPUS\n1|COMPLETED|2026-11-02T01:00:00|2026-11-02T02:00:00|4\n",
                        "NodeName|TimeStart|TimeEnd|StateRaw|TRES|Reason\nn1|2026-11-02T03:00:00|2026-11-02T05:00:00|"
                        "32770|cpu=8,mem=1G|\n"
                        "n1|2026-11-02T10:00:00|2026-11-02T11:00:10|32770|cpu=8,mem=1G|\n",
                        "ID|Name|TimeStart|TimeEnd|Flags|TRES|NodeName|Assocs\n1|service|2026-11-02T10:00:00|2026-11-"
                        "02T11:00:00|MAINT|cpu=8|n1|2\n",
                        "NodeName=n1 CPUs=8\n"});
        const TimeRange range;
        QCOMPARE(computeUtilization({engine}, TresKind::Cpu, {&range, 1}).front().plannedDown, 8.0 * (2 + 1));
    }

    void appliesReleaseOfEachCluster()
    {
        const QueryEngine engine(
            loadTestData({"slurm/harbor-22.05/slurmdbd.sql.zst", "slurm/season/slurmdbd.sql.zst"}));
        QCOMPARE(listRollupRules(engine.data(), "harbor").back().countsWaitInIgnoreJobsReservation, false);
        QCOMPARE(listRollupRules(engine.data(), "season").back().countsWaitInIgnoreJobsReservation, true);
    }

    void countsReservationOnceAcrossZones()
    {
        const auto data = loadTestData({"slurm/harbor-26.11/slurmdbd.sql.zst", "slurm/harbor-26.11/reservations.txt",
                                        "slurm/harbor-26.11/events.txt"},
                                       "UTC");
        QCOMPARE(data->metadata.reservations.size(), 4U);
        QCOMPARE(data->metadata.outages.size(), 2U);
    }

    void namesReservationOfRunFromItsId()
    {
        const QueryEngine engine = loadEngine(
            {"JobID|State|Start|End|AllocCPUS|ReservationId\n1|COMPLETED|2026-11-02T01:00:00|2026-11-02T02:00:00|4|7\n",
             "ID|Name|TimeStart|TimeEnd|Flags|TRES|NodeName|Assocs\n7|course|2026-11-02T00:00:00|2026-11-02T03:00:00||"
             "cpu=8|n1|2\n"});
        QCOMPARE(groupBy({engine}, {{"reservation"}, {"cpu_hours"}})["reservation"].texts, QStringList{"course"});
    }

    void infersReservationOfRunFromItsNodes()
    {
        const QueryEngine engine(
            loadDataset({makePastedSource("JobID|User|State|Start|End|AllocCPUS|NodeList\n"
                                          "1|ada|COMPLETED|2026-11-02T01:00:00|2026-11-02T02:00:00|4|n1\n"
                                          "2|ada|COMPLETED|2026-11-02T01:00:00|2026-11-02T02:00:00|8|n2\n"),
                         makePastedSource("ID|Name|TimeStart|TimeEnd|Flags|TRES|NodeName|Assocs\n"
                                          "1|course|2026-11-02T00:00:00|2026-11-02T03:00:00||cpu=8|n1|7\n")},
                        makeLoadOptions("UTC")));
        const ResultTable table = buildReservationTable({engine});
        QCOMPARE(sumColumn(table, "used_hours"), 4.0);
        QCOMPARE(sumColumn(table, "unused_hours"), 3 * 8 - 4.0);
    }
};

COREHOURS_TEST(RollupTest)

} // namespace corehours::test

#include "rollup_test.moc"
