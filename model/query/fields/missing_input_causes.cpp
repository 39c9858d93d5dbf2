// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/fields/missing_input_causes.h"

#include "model/slurm/job_state.h"

#include <algorithm>

namespace corehours {
namespace {

bool hasOnlyUnfinishedRuns(const Dataset& data)
{
    return !data.tuples.empty() && std::ranges::all_of(data.tuples, [&](const DimensionTuple& tuple) {
        return isUnfinishedState(data.dictionaries->state[tuple.state]);
    });
}

QString findMemoryRequestCause(const Dataset& data)
{
    const RunColumns& runs = data.runs;
    for (Row row = 0; row < data.size() && !runs.memoryBasis.isAllUnknown(); ++row) {
        if (runs.memoryBasis[row] == MemoryBasis::PerNode && runs.nodeCount.isAllUnknown())
            return QStringLiteral("NNodes (ReqMem is per node)");
        if (runs.memoryBasis[row] == MemoryBasis::PerCpu && runs.cpuCount.isAllUnknown())
            return QStringLiteral("AllocCPUS (ReqMem is per CPU)");
        if (isKnown(runs.memoryBasis[row]))
            break;
    }
    return {};
}

/// `fieldName` is in the export, but gives no value.
QString findMeasurementCause(const Dataset& data, const QString& fieldName)
{
    if (hasOnlyUnfinishedRuns(data))
        return QStringLiteral("finished jobs (%1 is recorded at their end)").arg(fieldName);
    if (data.steps.size() == 0)
        return QStringLiteral("job steps (%1 is zero without them, as from sacct -X)").arg(fieldName);
    return QStringLiteral("measurements (%1 is zero, as on a cluster without JobAcctGatherType)").arg(fieldName);
}

} // namespace

QString findMissingInputCause(const Dataset& data, Input input)
{
    const StepColumns& steps = data.steps;
    switch (input) {
    case Input::Memory:
    case Input::ReqMemory:
        return findMemoryRequestCause(data);
    case Input::UsedCpu:
        return data.runs.totalCpu.isAllUnknown() && steps.totalCpu.isAllUnknown()
                   ? QString()
                   : findMeasurementCause(data, "TotalCPU");
    case Input::PeakMemory:
        if (!steps.maxRss.isAllUnknown() || !steps.totalMemory.isAllUnknown())
            return findMeasurementCause(data, steps.maxRss.isAllUnknown() ? "TRESUsageInTot" : "MaxRSS");
        return steps.size() == 0 ? QStringLiteral("job steps with TRESUsageInTot or MaxRSS") : QString();
    default:
        return {};
    }
}

} // namespace corehours
