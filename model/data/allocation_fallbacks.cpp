// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/allocation_fallbacks.h"

namespace corehours {
namespace {

bool hasUsedTime(Seconds elapsed)
{
    return valueOr(elapsed, 0) > 0;
}

/// No job runs on zero CPUs or nodes: sacct prints zero where the record has no TRES.
bool isCountMissing(Count count, Seconds elapsed)
{
    return !isKnown(count) || (count == 0 && hasUsedTime(elapsed));
}

Fallbacks substituteCpus(Dataset& data, Row row)
{
    RunColumns& runs = data.runs;
    const Count cpuCount = runs.cpuCount[row];
    const Seconds elapsed = runs.elapsed[row];
    const bool isMissing = isCountMissing(cpuCount, elapsed);
    if (!isMissing && isKnown(elapsed))
        return Fallbacks::None;
    if (isKnown(runs.cpuTime[row]))
        return Fallbacks::CpuTime;
    if (!hasUsedTime(elapsed))
        return Fallbacks::None;
    if (const Count requested = runs.reqCpuCount[row]; valueOr(requested, 0) > 0) {
        runs.cpuCount.set(row, requested);
        return Fallbacks::RequestedCpus;
    }
    if (cpuCount == 0) {
        runs.cpuCount.set(row, unknown<Count>);
        data.sources[runs.source[row]].addNote(ImportNote::Severity::Warning,
                                               "AllocCPUS is 0 although the job ran: its CPU hours are unknown",
                                               "job " + data.formatJobId(row));
    }
    return Fallbacks::UnknownCpus;
}

Fallbacks substituteNodes(Dataset& data, Row row)
{
    RunColumns& runs = data.runs;
    if (!isCountMissing(runs.nodeCount[row], runs.elapsed[row]))
        return Fallbacks::None;
    if (const std::size_t hostCount = data.placements[data.derived.placement[row]].hostIndexes.size(); hostCount > 0) {
        runs.nodeCount.set(row, Count(hostCount));
        return Fallbacks::ListedNodes;
    }
    const bool usesRequest = hasUsedTime(runs.elapsed[row]) && valueOr(runs.reqNodeCount[row], 0) > 0;
    runs.nodeCount.set(row, usesRequest ? runs.reqNodeCount[row] : unknown<Count>);
    return usesRequest ? Fallbacks::RequestedNodes : Fallbacks::None;
}

Fallbacks substituteGpus(RunColumns& runs, Row row)
{
    if (isKnown(runs.allocTres[row]) || isKnown(runs.gpuCount[row]) || !isKnown(runs.reqGpuCount[row]) ||
        !hasUsedTime(runs.elapsed[row]))
        return Fallbacks::None;
    runs.gpuCount.set(row, runs.reqGpuCount[row]);
    return Fallbacks::RequestedGpus;
}

} // namespace

[[gnu::flatten]] void applyFallbacks(Dataset& data)
{
    RunColumns& runs = data.runs;
    for (Row row = 0; row < runs.size(); ++row) {
        if (runs.neverStarted[row] == Flag::Yes)
            continue;
        const Fallbacks added = substituteCpus(data, row) | substituteNodes(data, row) | substituteGpus(runs, row);
        if (added != Fallbacks::None)
            runs.fallbacks.set(row, runs.fallbacks[row] | added);
    }
}

void removeFallbacks(Run& run)
{
    if (containsAny(run.fallbacks, Fallbacks::RequestedCpus))
        run.cpuCount = unknown<Count>;
    if (containsAny(run.fallbacks, Fallbacks::ListedNodes | Fallbacks::RequestedNodes))
        run.nodeCount = unknown<Count>;
    if (containsAny(run.fallbacks, Fallbacks::RequestedGpus))
        run.gpuCount = unknown<Count>;
    for (Count* count : {&run.cpuCount, &run.nodeCount})
        *count = isCountMissing(*count, run.elapsed) ? unknown<Count> : *count;
    run.fallbacks = Fallbacks::None;
}

QStringList describeFallbacks(Fallbacks fallbacks, const QString& runs)
{
    static constexpr std::pair<Fallbacks, const char*> descriptions[] = {
        {Fallbacks::RequestedCpus, "Requested CPUs stand in for the allocated CPUs of %1"},
        {Fallbacks::CpuTime, "The CPU hours of %1 come from CPUTime"},
        {Fallbacks::UnknownCpus, "The CPUs of %1 are not recorded, and are left out"},
        {Fallbacks::ListedNodes, "The nodes of %1 are counted from the node list"},
        {Fallbacks::RequestedNodes, "Requested nodes stand in for the allocated nodes of %1"},
        {Fallbacks::RequestedGpus, "Requested GPUs stand in for the allocated GPUs of %1"},
    };
    QStringList sentences;
    for (const auto& [fallback, description] : descriptions) {
        if (containsAny(fallbacks, fallback))
            sentences << QString(description).arg(runs);
    }
    return sentences;
}

} // namespace corehours
