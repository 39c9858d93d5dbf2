// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/rollup/run_load.h"

#include "model/query/rollup/suspensions.h"
#include "model/query/run_values.h"
#include "model/query/selection.h"
#include "model/support/parallel_chunks.h"

namespace corehours {
namespace {

bool isReservationUnknown(const Dataset& data, Row row)
{
    return !isKnown(data.runs.reservationId[row]) && !isKnown(data.runs.reservation[row]);
}

/// Returns the end of the contiguous coverage that `source` is part of. Its pending jobs wait no longer.
Time findContiguousCoverageEnd(const SourceInfo& source, const Coverage& coverage)
{
    const Time windowEnd = source.window.value_or(TimeRange()).to;
    const auto range = std::ranges::lower_bound(coverage.ranges(), windowEnd, {}, &TimeRange::to);
    return range != coverage.ranges().end() && range->from < windowEnd ? range->to : windowEnd;
}

/// Finds the rows of a run's reservation.
class ReservationLookup {
public:
    ReservationLookup(const QueryEngine& engine, const RollupScope& scope) : m_data(engine.data()), m_scope(scope)
    {
        for (std::size_t i = 0; i < scope.reservations.size(); ++i) {
            const Reservation& row = m_data.metadata.reservations[scope.reservations[i].index];
            m_rowsById[row.id].add(scope.reservations[i].range, i);
            m_rowsByName[m_data.dictionaries->reservation.find(row.name.toStdString())].add(scope.reservations[i].range,
                                                                                            i);
        }
    }

    /// Returns null if the run has no reservation, or none that a source lists.
    const IntervalIndex* findRows(Row row) const
    {
        if (m_scope.reservations.empty())
            return nullptr;
        const auto findIn = [](const auto& rowsByKey, auto key) {
            const auto found = isKnown(key) ? rowsByKey.find(key) : rowsByKey.end();
            return found == rowsByKey.end() ? nullptr : &found->second;
        };
        if (isReservationUnknown(m_data, row))
            return findIn(m_rowsById, inferReservationId(row));
        const IntervalIndex* const rows = findIn(m_rowsById, m_data.runs.reservationId[row]);
        return rows ? rows : findIn(m_rowsByName, m_data.runs.reservation[row]);
    }

private:
    /// A job that starts on a reserved node belongs to the reservation, unless that reserves only some of the cores.
    Count inferReservationId(Row row) const
    {
        const std::vector<Count>& hosts = m_data.placements[m_data.derived.placement[row]].hostIndexes;
        const Time start = m_data.runs.start[row];
        Count id = unknown<Count>;
        if (!hosts.empty() && isKnown(start))
            m_scope.forEachReservationOfNode(
                m_data.hosts[hosts.front()].name, {start, start + 1},
                [&](std::size_t i, TimeRange) { id = m_data.metadata.reservations[m_scope.reservations[i].index].id; });
        return id;
    }

    const Dataset& m_data;
    const RollupScope& m_scope;
    absl::flat_hash_map<Count, IntervalIndex> m_rowsById;
    absl::flat_hash_map<Code, IntervalIndex> m_rowsByName;
};

class RunLoadAccumulator {
public:
    RunLoadAccumulator(const QueryEngine& engine, const RollupScope& scope, const TimeGrid& grid,
                       const ReservationLookup& lookup)
        : m_data(engine.data()), m_scope(scope), m_grid(grid), m_lookup(lookup), m_unreserved(grid),
          m_duringControllerOutage(grid), m_waitingCpus(grid)
    {
        for (const TimeRange outage : scope.controllerOutages)
            m_controllerOutages.add(outage, 0);
        for (const SourceInfo& source : m_data.sources)
            m_waitEndBySource.push_back(findContiguousCoverageEnd(source, m_data.coverage.at(scope.cluster)));
    }

    /// `shares` has the fraction of each run that lies in the scope.
    void addRuns(std::span<const Row> rows, std::span<const double> shares)
    {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (shares[i] == 0 || wasNeverEligible(m_data, rows[i]))
                continue;
            const IntervalIndex* const reservationRows = m_lookup.findRows(rows[i]);
            m_hasInferredReservations =
                m_hasInferredReservations || (reservationRows && isReservationUnknown(m_data, rows[i]));
            addWait(rows[i], shares[i], reservationRows);
            if (isKnown(m_data.runs.start[rows[i]]))
                addAllocation(rows[i], shares[i], reservationRows);
        }
    }

    void addTo(RunLoad& load) const
    {
        m_unreserved.addTo(load.unreserved);
        m_duringControllerOutage.addTo(load.duringControllerOutage);
        m_waitingCpus.addTo(load.waitingCpus);
        load.hasInferredReservations = load.hasInferredReservations || m_hasInferredReservations;
        load.reserved.append_range(m_reserved);
    }

private:
    void addWait(Row row, double share, const IntervalIndex* reservationRows)
    {
        const RunColumns& runs = m_data.runs;
        TimeRange wait = getQueueInterval(m_data, row);
        wait.from = valueOr(runs.eligible[row], wait.from);
        if (!hasStarted(m_data, row) && m_data.derived.isFinished[row] == Flag::No)
            wait.to = m_waitEndBySource[runs.source[row]];
        const RollupRules& rules = m_scope.getRules(wait.to);
        if (wait.isEmpty() || (!rules.countsWholeWait && !m_grid.bounds().contains(wait.to)))
            return;
        if (!rules.countsWholeWait)
            wait.from = std::max(wait.from, m_grid[m_grid.findBucket(wait.to)].from);

        const double taskCount = runs.idKind[row] == IdKind::PendingArrayTasks ? m_data.derived.jobCount[row] : 1;
        const double cpuCount = share * taskCount * valueOr(runs.reqCpuCount[row], valueOr(runs.cpuCount[row], 0));
        if (!reservationRows) {
            m_waitingCpus.add(wait, cpuCount);
        } else if (rules.countsWaitInIgnoreJobsReservation) {
            reservationRows->forEachOverlap(wait, [&](std::size_t reservation, TimeRange overlap) {
                if (m_scope.reservations[reservation].ignoresJobs)
                    m_waitingCpus.add(overlap, cpuCount);
            });
        }
    }

    void addAllocation(Row row, double share, const IntervalIndex* reservationRows)
    {
        const RunColumns& runs = m_data.runs;
        const Seconds wallTime = valueOr(m_data.derived.wallTime[row], 0);
        const TimeRange running = {runs.start[row], narrowOrUnknown<Time>(std::uint64_t(runs.start[row]) + wallTime)};
        TresAmounts size =
            TresAmounts{{double(valueOr(runs.cpuCount[row], 0)), double(valueOr(m_data.derived.memory[row], 0)),
                         double(valueOr(m_data.derived.billing[row], 0)), double(valueOr(runs.gpuCount[row], 0))}} *
            share;
        m_controllerOutages.forEachOverlap(
            running, [&](std::size_t, TimeRange overlap) { m_duringControllerOutage.add(overlap, size); });
        if (reservationRows) {
            reservationRows->forEachOverlap(running, [&](std::size_t reservation, TimeRange overlap) {
                m_reserved.push_back({reservation, overlap, size});
            });
            return;
        }
        // A suspended run releases only its CPUs.
        if (runs.elapsed[row] < wallTime) {
            const std::vector<TimeRange> suspensions = listSuspensions(m_data, row);
            for (const TimeRange suspension : suspensions)
                m_unreserved.add(suspension, {{-size[TresKind::Cpu]}});
            if (suspensions.empty())
                size[TresKind::Cpu] *= double(runs.elapsed[row]) / wallTime;
        }
        m_unreserved.add(running, size);
    }

    const Dataset& m_data;
    const RollupScope& m_scope;
    const TimeGrid& m_grid;
    const ReservationLookup& m_lookup;
    std::vector<Time> m_waitEndBySource;
    bool m_hasInferredReservations = false;
    IntervalIndex m_controllerOutages;
    IntervalSums<TresAmounts> m_unreserved;
    IntervalSums<TresAmounts> m_duringControllerOutage;
    IntervalSums<double> m_waitingCpus;
    std::vector<RunLoad::ReservedInterval> m_reserved;
};

} // namespace

RunLoad computeRunLoad(const QueryContext& context, const RollupScope& scope, const TimeGrid& grid)
{
    // The part count depends on the data alone, so that the sums do not depend on the thread count.
    constexpr std::size_t maxPartCount = 4;
    const std::size_t chunkCount = countParallelChunks(context.data().size());
    const std::size_t partCount = std::clamp<std::size_t>(chunkCount, 1, maxPartCount);
    const ReservationLookup lookup(context.engine, scope);
    std::vector<RunLoadAccumulator> parts(partCount, RunLoadAccumulator(context.engine, scope, grid, lookup));
    const Dataset& data = context.data();
    const Code cluster = data.dictionaries->cluster.find(scope.cluster.toStdString());
    parallelFor(partCount, [&](std::size_t part) {
        std::vector<Row> rows;
        for (std::size_t chunk = part; chunk < chunkCount; chunk += partCount) {
            throwIfStopped(context.stop);
            rows.clear();
            const auto end = Row(std::min<std::size_t>(data.size(), (chunk + 1) * parallelChunkSize));
            for (auto row = Row(chunk * parallelChunkSize); row < end; ++row) {
                if (data.runs.cluster[row] == cluster)
                    rows.push_back(row);
            }
            const std::vector<double> shares =
                context.view.filters.empty() ? std::vector(rows.size(), 1.0) : computeSelectedShares(context, rows);
            parts[part].addRuns(rows, shares);
        }
    });
    RunLoad load;
    for (const RunLoadAccumulator& part : parts)
        part.addTo(load);
    return load;
}

} // namespace corehours
