// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/rollup/rollup.h"

#include "model/data/calendar_days.h"
#include "model/query/cache/query_cache.h"
#include "model/query/filter_matcher.h"
#include "model/query/rollup/run_load.h"

#include <map>

namespace corehours {
namespace {

struct RollupKey {
    using Value = Rollup;

    QString cluster;
    std::vector<Filter> filters;
    std::vector<Time> extraEdges;
    RollupOptions options;

    bool operator==(const RollupKey&) const = default;
    friend auto tieMembers(const RollupKey& key)
    {
        return std::tie(key.cluster, key.filters, key.extraEdges, key.options);
    }
};

/// Follows as_mysql_rollup.c in Slurm's source.
class RollupBuilder {
public:
    RollupBuilder(const RollupScope& scope, const TimeGrid& grid);
    void addRunLoad(const RunLoad& load);
    void addRecordedUse(const std::vector<Reservation>& reservations);
    Rollup build(const Coverage& coverage);

private:
    struct ReservationBucket {
        TimeRange range;
        TresAmounts size; ///< without the nodes that were out of service
        TresAmounts used;
        double runSeconds = 0;
    };

    /// The sums of one bucket, before the caps.
    struct ClusterBucket {
        TimeRange registered = {TimeRange::maxTime, 0}; ///< from the first cluster event to the end of the last
        TresAmounts capacity;
        TresAmounts heldByJobs;
        TresAmounts unusedReservations;
        TresAmounts down;
        TresAmounts plannedDown;
        TresAmounts controllerDown;
        double waitingCpus = 0;
    };

    ReservationBucket& getReservationBucket(std::size_t reservation, std::size_t bucket);
    void addCapacity();
    void addControllerOutages();
    void addNodeOutages();
    void moveOutageOutOfReservations(const RollupScope::NodeOutage& outage);
    Rollup::ReservationRow addReservation(std::size_t reservation, const Coverage& coverage);
    static Rollup::ClusterUsage applyCaps(const ClusterBucket& sums);

    const RollupScope& m_scope;
    const TimeGrid& m_grid;
    bool m_hasInferredReservations = false;
    std::vector<ClusterBucket> m_buckets;
    std::vector<std::vector<ReservationBucket>> m_reservationBuckets; ///< by reservation, from its first bucket
};

RollupBuilder::RollupBuilder(const RollupScope& scope, const TimeGrid& grid)
    : m_scope(scope), m_grid(grid), m_buckets(grid.size())
{
    for (const RollupScope::ReservationRow& row : scope.reservations) {
        grid.forEachBucket(row.range, [&, &buckets = m_reservationBuckets.emplace_back()](std::size_t, TimeRange part) {
            buckets.push_back({part, row.size * part.length()});
        });
    }
    addCapacity();
    addControllerOutages();
    addNodeOutages();
}

RollupBuilder::ReservationBucket& RollupBuilder::getReservationBucket(std::size_t reservation, std::size_t bucket)
{
    std::vector<ReservationBucket>& buckets = m_reservationBuckets[reservation];
    return buckets[bucket - m_grid.findBucket(buckets.front().range.from)];
}

void RollupBuilder::addCapacity()
{
    for (const RollupScope::CapacityInterval& interval : m_scope.capacity) {
        m_grid.forEachBucket(interval.range, [&](std::size_t bucket, TimeRange part) {
            ClusterBucket& sums = m_buckets[bucket];
            sums.capacity += interval.size * part.length();
            sums.registered = {std::min(sums.registered.from, part.from), part.to};
        });
    }
}

void RollupBuilder::addControllerOutages()
{
    const auto getClusterSize = [](const ClusterBucket& sums) {
        return sums.capacity * (1.0 / std::max<Seconds>(sums.registered.length(), 1));
    };
    IntervalIndex controllerOutages;
    for (const TimeRange outage : m_scope.controllerOutages) {
        controllerOutages.add(outage, 0);
        m_grid.forEachBucket(outage, [&](std::size_t bucket, TimeRange part) {
            m_buckets[bucket].controllerDown += getClusterSize(m_buckets[bucket]) * part.length();
        });
    }
    // Slurm subtracts the size of the whole cluster for each node event.
    for (const RollupScope::NodeOutage& outage : m_scope.outages) {
        controllerOutages.forEachOverlap(outage.range, [&](std::size_t, TimeRange overlap) {
            m_grid.forEachBucket(overlap, [&](std::size_t bucket, TimeRange part) {
                m_buckets[bucket].controllerDown.subtractSaturating(getClusterSize(m_buckets[bucket]) * part.length());
            });
        });
    }
}

void RollupBuilder::addNodeOutages()
{
    // An outage counts only between the bounds of `registered` in each bucket.
    Coverage registered;
    for (const ClusterBucket& sums : m_buckets)
        registered.add(sums.registered);
    IntervalIndex registeredRanges;
    for (const TimeRange range : registered.ranges())
        registeredRanges.add(range, 0);

    for (const bool isPlanned : {false, true}) {
        IntervalSums<TresAmounts> intervalSums(m_grid);
        for (const RollupScope::NodeOutage& outage : m_scope.outages) {
            if (outage.isPlanned != isPlanned)
                continue;
            registeredRanges.forEachOverlap(
                outage.range, [&](std::size_t, TimeRange overlap) { intervalSums.add(overlap, outage.size); });
            moveOutageOutOfReservations(outage);
        }
        std::vector<TresAmounts> sums;
        intervalSums.addTo(sums);
        for (std::size_t bucket = 0; bucket < sums.size(); ++bucket)
            (isPlanned ? m_buckets[bucket].plannedDown : m_buckets[bucket].down) += sums[bucket];
    }
}

/// In a reservation, an outage is Planned Down if the reservation is for maintenance, and otherwise Down.
void RollupBuilder::moveOutageOutOfReservations(const RollupScope::NodeOutage& outage)
{
    struct LastOverlap {
        std::size_t reservation = 0;
        double seconds = 0;
    };
    std::map<std::size_t, LastOverlap> lastOverlapByBucket;
    const TimeRange range = outage.range.intersected(m_grid.bounds());
    if (range.isEmpty() || m_scope.reservations.empty())
        return;
    const TimeRange wholeBuckets = {m_grid[m_grid.findBucket(range.from)].from,
                                    m_grid[m_grid.findBucket(range.to - 1)].to};
    m_scope.forEachReservationOfNode(outage.node, wholeBuckets, [&](std::size_t reservation, TimeRange reserved) {
        m_grid.forEachBucket(reserved, [&](std::size_t bucket, TimeRange part) {
            const TimeRange overlap = part.intersected(range);
            const TresAmounts amounts = outage.size * overlap.length();
            ClusterBucket& sums = m_buckets[bucket];
            (m_scope.reservations[reservation].isMaintenance ? sums.plannedDown : sums.down) += amounts;
            getReservationBucket(reservation, bucket).size.subtractSaturating(amounts);
            if (LastOverlap& last = lastOverlapByBucket[bucket]; reservation >= last.reservation)
                last = {reservation, double(overlap.to) - double(overlap.from)};
        });
    });
    // Slurm deducts only the overlap with the last reservation from the outage, even if that is negative.
    for (const auto& [bucket, last] : lastOverlapByBucket) {
        ClusterBucket& sums = m_buckets[bucket];
        if (const double seconds = range.intersected(sums.registered).length(); seconds > 0)
            (outage.isPlanned ? sums.plannedDown : sums.down) += outage.size * -std::min(seconds, last.seconds);
    }
}

void RollupBuilder::addRunLoad(const RunLoad& load)
{
    m_hasInferredReservations = load.hasInferredReservations;
    for (std::size_t bucket = 0; bucket < m_buckets.size(); ++bucket) {
        m_buckets[bucket].heldByJobs = load.unreserved[bucket];
        m_buckets[bucket].waitingCpus = load.waitingCpus[bucket];
        m_buckets[bucket].controllerDown.subtractSaturating(load.duringControllerOutage[bucket]);
    }
    for (const RunLoad::ReservedInterval& interval : load.reserved) {
        m_grid.forEachBucket(interval.range, [&](std::size_t bucket, TimeRange part) {
            ReservationBucket& reserved = getReservationBucket(interval.reservation, bucket);
            reserved.used += interval.size * part.length();
            reserved.runSeconds += part.length();
        });
    }
}

/// The recorded use includes that of the runs in the data, so the larger of the two counts.
void RollupBuilder::addRecordedUse(const std::vector<Reservation>& reservations)
{
    for (std::size_t i = 0; i < m_scope.reservations.size(); ++i) {
        const RollupScope::ReservationRow& row = m_scope.reservations[i];
        for (const ReservationUse& use : reservations[row.index].recordedUse) {
            m_grid.forEachBucket(use.range.intersected(row.range), [&](std::size_t bucket, TimeRange part) {
                ReservationBucket& reserved = getReservationBucket(i, bucket);
                const double share = row.selectedShare * part.length() / use.range.length();
                reserved.used[TresKind::Cpu] = std::max(reserved.used[TresKind::Cpu], share * use.cpuSeconds);
                reserved.runSeconds = std::max(reserved.runSeconds, share * use.runSeconds);
            });
        }
    }
}

Rollup::ReservationRow RollupBuilder::addReservation(std::size_t reservation, const Coverage& coverage)
{
    const RollupScope::ReservationRow& row = m_scope.reservations[reservation];
    Rollup::ReservationRow result = {row.index, row.isMaintenance};
    const double cpuCount = row.size[TresKind::Cpu];
    for (const ReservationBucket& reserved : m_reservationBuckets[reservation]) {
        ClusterBucket& sums = m_buckets[m_grid.findBucket(reserved.range.from)];
        if (row.ignoresJobs) {
            sums.heldByJobs += reserved.used;
        } else if (row.isMaintenance) {
            sums.plannedDown += reserved.size;
        } else {
            TresAmounts unused = reserved.size;
            unused.subtractSaturating(reserved.used);
            sums.unusedReservations += unused;
            sums.heldByJobs += reserved.size;
            sums.heldByJobs += unused * -1.0;
        }
        const double usedCpuSeconds = reserved.used[TresKind::Cpu];
        const double creditedCpuSeconds = m_scope.getRules(reserved.range.from).usesJobSizeInReservation
                                              ? usedCpuSeconds
                                              : reserved.runSeconds * cpuCount;
        if (coverage.covers(reserved.range))
            result.usage.push_back({reserved.range, cpuCount * reserved.range.length(), usedCpuSeconds,
                                    reserved.runSeconds,
                                    std::max(0.0, reserved.size[TresKind::Cpu] - creditedCpuSeconds)});
    }
    return result;
}

Rollup::ClusterUsage RollupBuilder::applyCaps(const ClusterBucket& sums)
{
    Rollup::ClusterUsage usage = {sums.capacity};
    for (const TresKind kind : allTresKinds) {
        double remaining = sums.capacity[kind];
        const auto take = [&](double amount) {
            const double taken = std::clamp(amount, 0.0, remaining);
            remaining -= taken;
            return taken;
        };
        usage.allocated[kind] = take(sums.heldByJobs[kind]);
        usage.unusedReservations[kind] = take(sums.unusedReservations[kind]);
        usage.allocated[kind] += usage.unusedReservations[kind];
        usage.down[kind] = take(sums.down[kind] + sums.controllerDown[kind]);
        usage.plannedDown[kind] = take(sums.plannedDown[kind]);
        usage.planned[kind] = take(kind == TresKind::Cpu ? sums.waitingCpus : 0);
        usage.idle[kind] = remaining;
    }
    return usage;
}

Rollup RollupBuilder::build(const Coverage& coverage)
{
    Rollup rollup = {.grid = m_grid,
                     .isDowntimeKnown = m_scope.isDowntimeKnown,
                     .hasInferredReservations = m_hasInferredReservations};
    for (std::size_t reservation = 0; reservation < m_scope.reservations.size(); ++reservation)
        rollup.reservations.push_back(addReservation(reservation, coverage));
    for (std::size_t bucket = 0; bucket < m_buckets.size(); ++bucket)
        rollup.usage.push_back(coverage.covers(m_grid[bucket]) ? applyCaps(m_buckets[bucket]) : Rollup::ClusterUsage());
    return rollup;
}

} // namespace

std::size_t Rollup::byteCount() const
{
    std::size_t count = grid.byteCount() + usage.size() * sizeof(ClusterUsage);
    for (const ReservationRow& row : reservations)
        count += sizeof row + row.usage.size() * sizeof(ReservationUsage);
    return count;
}

std::vector<std::shared_ptr<const Rollup>> getRollups(const QueryContext& context, std::span<const TimeRange> ranges,
                                                      const RollupOptions& options)
{
    const Dataset& data = context.data();
    const FilterMatcher clusterMatcher(context.view.filters, "cluster");
    const QueryContext scopeContext =
        context.withView({.filters = selectHardwareFilters(context.view.withoutFiltersOn("cluster").filters)});
    std::vector<std::shared_ptr<const Rollup>> rollups;
    for (auto [cluster, coverage] : data.coverage) {
        if (!clusterMatcher.matches({cluster}))
            continue;
        coverage.add(options.extraCoverage);
        const int utcOffset = data.zone.offsetFromUtc(toDateTime(coverage.bounds().from, data.zone));
        RollupKey key = {cluster, scopeContext.view.filters, {}, options};
        for (const TimeRange range : ranges) {
            for (const Time edge : {range.from, range.to}) {
                const bool isInsideCoverage =
                    edge > 0 && edge < TimeRange::maxTime && coverage.covers({edge - 1, edge + 1});
                if (isInsideCoverage && (std::int64_t(edge) + utcOffset) % secondsPerHour != 0)
                    key.extraEdges.push_back(edge);
            }
        }
        rollups.push_back(context.engine.cache().getOrCreate(key, [&] {
            const RollupScope scope(scopeContext, cluster);
            const TimeGrid grid(coverage, utcOffset, key.extraEdges);
            RollupBuilder builder(scope, grid);
            if (options.includesRuns)
                builder.addRunLoad(computeRunLoad(scopeContext, scope, grid));
            builder.addRecordedUse(data.metadata.reservations);
            return builder.build(coverage);
        }));
    }
    return rollups;
}

} // namespace corehours
