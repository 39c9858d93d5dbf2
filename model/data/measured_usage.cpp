// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/measured_usage.h"

#include "model/data/gpu_usage.h"
#include "model/data/jobstats.h"
#include "model/data/run_energy.h"
#include "model/support/parallel.h"

namespace corehours {
namespace {

Micros computeRunUsedCpu(const Dataset& data, Row row)
{
    if (!hasRunToEnd(data, row))
        return unknown<Micros>;
    if (const Micros total = zeroToUnknown(data.runs.totalCpu[row]); isKnown(total))
        return total;
    Micros sum = unknown<Micros>;
    for (auto [step, last] = data.stepRange(row); step < last; ++step)
        sum = sumKnown(sum, getStepUsedCpu(data, step));
    return zeroToUnknown(sum);
}

void derivePeakMemory(Dataset& data)
{
    Column<UsageSource>& sources = data.derived.memorySource;
    sources = Column<UsageSource>(PackedIntegers(data.size(), 0));
    data.derived.peakMemory = Column<Bytes>::generate(data.size(), [&](std::size_t row) {
        if (!hasRunToEnd(data, Row(row)))
            return unknown<Bytes>;
        Bytes maxPeak = 0;
        for (auto [step, last] = data.stepRange(Row(row)); step < last; ++step) {
            Bytes peak = getStepPeakMemory(data, step);
            // Leaving such runs out would bias the mean: the steps without a task count are those that do the work.
            if (!isKnown(peak) && isKnown(zeroToUnknown(data.steps.maxRss[step]))) {
                peak = data.steps.maxRss[step];
                sources.set(row, UsageSource::LargestTask);
            }
            maxPeak = maxKnown(maxPeak, peak);
        }
        return zeroToUnknown(maxPeak);
    });
}

void reportImpossibleCpuUsage(Dataset& data)
{
    // Two threads on a core can reach 200%, and a step can outlive its job by some seconds.
    constexpr double maxUtilizationPerCpu = 2.1;
    constexpr double graceSeconds = 30;
    for (Row row = 0; row < data.size(); ++row) {
        const double maxCpuSeconds = maxUtilizationPerCpu * toDoubleOrNan(data.runs.cpuCount[row]) *
                                     (toDoubleOrNan(data.runs.elapsed[row]) + graceSeconds);
        if (toDoubleOrNan(data.derived.usedCpu[row]) > maxCpuSeconds * microsPerSecond) {
            data.sources[data.runs.source[row]].addNote(
                ImportNote::Severity::Warning, "Far more CPU time than was allocated: counted as 100% in efficiencies",
                "job " + data.formatJobId(row));
        }
    }
}

} // namespace

void deriveMeasuredUsage(Dataset& data, const Tasks& concurrentTasks)
{
    Tasks tasks = {[&] { derivePeakMemory(data); },
                   makeColumnTask(data, data.derived.usedCpu, [&](Row row) { return computeRunUsedCpu(data, row); }),
                   [&] { deriveRunEnergy(data); }};
    tasks.append_range(concurrentTasks);
    runInParallel(tasks);
    deriveGpuUsage(data);
    applyJobstats(data);
    reportImpossibleCpuUsage(data);
}

} // namespace corehours
