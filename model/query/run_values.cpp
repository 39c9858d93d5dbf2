// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/run_values.h"

#include "model/query/capacity.h"

namespace corehours {
namespace {

/// Returns the run's fraction of its nodes' CPUs, or 1 if a node's size is unknown.
double computeNodeCpuShare(const Dataset& data, const std::vector<Node>& nodes, Row row)
{
    double cpus = 0;
    for (const Count host : data.placements[data.derived.placement[row]].hostIndexes)
        cpus += toDoubleOrNan(nodes[host].cpuCount);
    const double share = toDoubleOrNan(data.runs.cpuCount[row]) / cpus;
    return share < 1 ? share : 1;
}

} // namespace

COREHOURS_INLINE_CALLS void readEnergy(const QueryEngine& engine, std::span<const Row> rows, double* __restrict joules)
{
    const Dataset& data = engine.data();
    const std::vector<Node>& nodes = engine.capacity().nodes();
    const EnergyConstants constants = engine.site().energy;
    std::ranges::transform(rows, joules, [&](Row row) {
        if (const Joules measuredJoules = data.runs.energy[row]; isKnown(measuredJoules))
            return double(measuredJoules) * computeNodeCpuShare(data, nodes, row);
        return constants.pue * (getUsedCpuSeconds(data, row) * constants.wattsPerCore +
                                getGpuSeconds(data, row) * constants.wattsPerGpu +
                                getMebibyteSeconds(data, row) / 1024 * constants.wattsPerGibibyte);
    });
}

double getMaxOverSteps(const Dataset& data, Row row, Column<Bytes> StepColumns::* column)
{
    Bytes maxValue = unknown<Bytes>;
    for (auto [step, last] = data.stepRange(row); step < last; ++step)
        maxValue = maxKnown(maxValue, (data.steps.*column)[step]);
    return toDoubleOrNan(maxValue);
}

} // namespace corehours
