// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/derivation.h"

#include "model/data/allocation_fallbacks.h"
#include "model/data/column_tasks.h"
#include "model/data/job_chains.h"
#include "model/data/measured_usage.h"
#include "model/data/placements.h"
#include "model/data/run_times.h"
#include "model/support/parallel.h"

namespace corehours {
namespace {

Tasks makeAllocationTasks(Dataset& data)
{
    RunColumns& runs = data.runs;
    const auto makeAllocatedTask = [&](Column<Count>& column, Count Tres::* member) {
        return makeColumnTask(data, column, [&, member](Row row) {
            const Count count = valueOr(data.tres[toIndex(runs.allocTres[row])].*member, column[row]);
            return runs.neverStarted[row] == Flag::Yes ? unknown<Count> : count;
        });
    };
    const auto makeRequestedTask = [&](Column<Count>& column, Count Tres::* member) {
        return makeColumnTask(data, column, [&, member](Row row) {
            return valueOr(data.tres[toIndex(runs.reqTres[row])].*member, column[row]);
        });
    };
    return {
        makeAllocatedTask(runs.cpuCount, &Tres::cpuCount),      makeAllocatedTask(runs.nodeCount, &Tres::nodeCount),
        makeAllocatedTask(runs.gpuCount, &Tres::gpuCount),      makeRequestedTask(runs.reqCpuCount, &Tres::cpuCount),
        makeRequestedTask(runs.reqNodeCount, &Tres::nodeCount), makeRequestedTask(runs.reqGpuCount, &Tres::gpuCount)};
}

/// Before a job starts, sacct shows its request as NNodes, and some releases do so as AllocCPUS.
void copyRequestsOfUnstartedRuns(RunColumns& runs)
{
    for (Row row = 0; row < runs.size(); ++row) {
        if (runs.neverStarted[row] == Flag::Yes) {
            runs.reqCpuCount.set(row, valueOr(runs.reqCpuCount[row], zeroToUnknown(runs.cpuCount[row])));
            runs.reqNodeCount.set(row, valueOr(runs.reqNodeCount[row], zeroToUnknown(runs.nodeCount[row])));
        }
    }
}

Mebibytes computeRequestedMemory(const Dataset& data, Row row)
{
    const RunColumns& runs = data.runs;
    const MemoryBasis basis = runs.memoryBasis[row];
    const Count unitCount = basis == MemoryBasis::PerCpu    ? valueOr(runs.cpuCount[row], runs.reqCpuCount[row])
                            : basis == MemoryBasis::PerNode ? valueOr(runs.nodeCount[row], runs.reqNodeCount[row])
                                                            : 1;
    const Mebibytes memoryPerUnit = runs.reqMemoryPerUnit[row];
    const Mebibytes total = isKnown(memoryPerUnit) && isKnown(unitCount)
                                ? narrowOrUnknown<Mebibytes>(Bytes(memoryPerUnit) * unitCount)
                                : unknown<Mebibytes>;
    return valueOr(data.tres[toIndex(runs.reqTres[row])].memory, zeroToUnknown(total));
}

void deriveDimensionTuples(Dataset& data)
{
    const RunColumns& runs = data.runs;
    const auto hashTuple = [](const DimensionTuple& tuple) {
        std::uint64_t hash = 0;
#pragma GCC unroll 9
        for (const Code code : std::bit_cast<std::array<Code, 9>>(tuple))
            hash = (hash + toIndex(code)) * 0x9e3779b97f4a7c15;
        return std::size_t(hash ^ hash >> 32);
    };
    absl::flat_hash_map<DimensionTuple, Count, decltype(hashTuple)> indexes(0, hashTuple);
    Count index = unknown<Count>;
    data.derived.tuple = Column<Count>::generate(runs.size(), [&](std::size_t row) {
        const DimensionTuple tuple = {runs.cluster[row], runs.account[row],   runs.user[row],
                                      runs.group[row],   runs.partition[row], runs.qos[row],
                                      runs.wckey[row],   runs.state[row],     runs.reservation[row]};
        // The tasks of an array are consecutive, so the previous row's tuple is checked first.
        if (!isKnown(index) || tuple != data.tuples[index]) {
            index = indexes.try_emplace(tuple, Count(data.tuples.size())).first->second;
            if (index == data.tuples.size())
                data.tuples.push_back(tuple);
        }
        return index;
    });
}

Tasks makeResourceTasks(Dataset& data)
{
    const RunColumns& runs = data.runs;
    DerivedColumns& derived = data.derived;
    return {
        makeColumnTask(data, derived.reqMemory, [&](Row row) { return computeRequestedMemory(data, row); }),
        makeColumnTask(data, derived.billing, [&](Row row) { return data.tres[toIndex(runs.allocTres[row])].billing; }),
        makeColumnTask(data, derived.memory,
                       [&](Row row) {
                           const Mebibytes allocated = data.tres[toIndex(runs.allocTres[row])].memory;
                           const bool useAllocated = isKnown(allocated) || runs.neverStarted[row] == Flag::Yes;
                           return useAllocated ? allocated : computeRequestedMemory(data, row);
                       }),
        makeColumnTask(data, derived.wallTime,
                       [&](Row row) {
                           const Seconds elapsed = runs.elapsed[row];
                           return narrowOrUnknown<Seconds>(std::uint64_t(elapsed) + valueOr(runs.suspended[row], 0));
                       }),
    };
}

} // namespace

void deriveRunMetrics(Dataset& data, const SharedIds& ids, bool areAllocationsResolved)
{
    if (!areAllocationsResolved)
        copyRequestsOfUnstartedRuns(data.runs);
    Tasks firstPhaseTasks = areAllocationsResolved ? Tasks() : makeAllocationTasks(data);
    // The longest tasks start first, so that none of them runs alone at the end.
    firstPhaseTasks.insert(
        firstPhaseTasks.begin(),
        {[&] { deriveDimensionTuples(data); }, [&] { derivePlacements(data); }, [&] { linkRunsIntoJobs(data, ids); }});
    firstPhaseTasks.push_back(
        makeColumnTask(data, data.derived.isFinished, [&, hasFinished = FinishedRunPredicate(data)](Row row) {
            return hasFinished(data.runs.state[row], data.runs.end[row]) ? Flag::Yes : Flag::No;
        }));
    runInParallel(firstPhaseTasks);
    applyFallbacks(data);
    deriveMeasuredUsage(data, makeResourceTasks(data));
    for (Row row = 0; row < data.size() && !data.hasRunTimes; ++row)
        data.hasRunTimes = data.runs.neverStarted[row] == Flag::No && isKnown(data.runs.elapsed[row]);
    reportTruncatedTaskLists(data);
}

} // namespace corehours
