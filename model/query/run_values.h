// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/jobstats.h"
#include "model/data/run_gpus.h"
#include "model/query/query_engine.h"

// Per-run values from which the catalogue's fields are computed. NaN means unknown.
namespace corehours {

inline bool hasStarted(const Dataset& data, Row row)
{
    return data.runs.neverStarted[row] == Flag::No;
}

/// slurmdbd's rollup skips a run that never became eligible. In text, which sacct leaves such runs out of if it is
/// given a range, a started run without Eligible comes from an export without that column.
inline bool wasNeverEligible(const Dataset& data, Row row)
{
    if (isKnown(data.runs.eligible[row]) || data.runs.eligible.isAllUnknown())
        return false;
    return !hasStarted(data, row) || data.sources[data.runs.source[row]].precision == Precision::Exact;
}

/// Returns Elapsed if the run started and has finished; otherwise unknown.
inline double getFinishedSeconds(const Dataset& data, Row row)
{
    const bool isFinished = hasStarted(data, row) && (data.derived.isFinished[row] == Flag::Yes);
    return isFinished ? toDoubleOrNan(data.runs.elapsed[row]) : unknown<double>;
}

inline double getCpuSeconds(const Dataset& data, Row row)
{
    const double seconds = toDoubleOrNan(data.runs.cpuCount[row]) * toDoubleOrNan(data.runs.elapsed[row]);
    if (isKnown(seconds)) [[likely]]
        return seconds;
    return toDoubleOrNan(data.runs.cpuTime[row]);
}

/// Returns `count` × the run's span. All resources except CPUs stay allocated while a run is suspended.
inline double getResourceSeconds(const Dataset& data, Row row, Count count)
{
    return toDoubleOrNan(count) * toDoubleOrNan(data.derived.wallTime[row]);
}

inline double getGpuSeconds(const Dataset& data, Row row)
{
    return getGpuCount(data, row) * toDoubleOrNan(data.derived.wallTime[row]);
}

inline double getMebibyteSeconds(const Dataset& data, Row row)
{
    return getResourceSeconds(data, row, data.derived.memory[row]);
}

inline double getUsedCpuSeconds(const Dataset& data, Row row)
{
    return toDoubleOrNan(data.derived.usedCpu[row]) / microsPerSecond;
}

/// The used and allocated amounts of one resource.
struct ResourceUsage {
    double used = unknown<double>;
    double allocated = unknown<double>;

    bool isMeasured() const { return isKnown(used) && allocated > 0; }
    double efficiency() const { return divideOrUnknown(used, allocated); }
    double cappedUsed() const { return isMeasured() ? std::min(used, allocated) : unknown<double>; }
    double measuredAllocated() const { return isMeasured() ? allocated : unknown<double>; }
    ResourceUsage scaledBy(double weight) const { return {used * weight, allocated * weight}; }
};

/// In CPU seconds.
inline ResourceUsage getCpuUsage(const Dataset& data, Row row)
{
    return {getUsedCpuSeconds(data, row), getCpuSeconds(data, row)};
}

/// In MiB.
inline ResourceUsage getMemoryUsage(const Dataset& data, Row row)
{
    return {toDoubleOrNan(data.derived.peakMemory[row]) / bytesPerMebibyte, toDoubleOrNan(data.derived.memory[row])};
}

/// In GPUs.
inline ResourceUsage getPeakGpuUsage(const Dataset& data, Row row)
{
    return {toDoubleOrNan(data.derived.gpuUtilization[row]) / 100, toDoubleOrNan(data.runs.gpuCount[row])};
}

/// In GPUs.
inline ResourceUsage getMeanGpuUsage(const Dataset& data, Row row)
{
    const double gpuCount = toDoubleOrNan(data.runs.gpuCount[row]);
    return {toDoubleOrNan(data.derived.meanGpuUtilization[row]) / partsPerMillion * gpuCount, gpuCount};
}

/// The mean if the run has one, otherwise the peak.
inline ResourceUsage getGpuUsage(const Dataset& data, Row row)
{
    return isKnown(data.derived.meanGpuUtilization[row]) ? getMeanGpuUsage(data, row) : getPeakGpuUsage(data, row);
}

/// In bytes.
inline ResourceUsage getGpuMemoryUsage(const Dataset& data, Row row)
{
    return {toDoubleOrNan(data.derived.gpuMemory[row]), toDoubleOrNan(data.derived.gpuMemoryCapacity[row])};
}

/// Unknown for non-numeric limits (UNLIMITED and Partition_Limit).
inline double getTimeLimitSeconds(const Dataset& data, Row row)
{
    const Seconds limit = data.runs.timeLimit[row];
    return limit < partitionTimeLimit ? limit : unknown<double>;
}

inline ResourceUsage getTimeUsage(const Dataset& data, Row row)
{
    return {getFinishedSeconds(data, row), getTimeLimitSeconds(data, row)};
}

/// Returns the seconds from `since` (Submit or Eligible) to Start.
inline double getWaitSecondsSince(const Dataset& data, Row row, Time since)
{
    const Time start = data.runs.start[row];
    const bool hasWaited =
        isKnown(start) && isKnown(since) && data.derived.continuationKind[row] != ContinuationKind::AfterResize;
    return hasWaited ? start - std::min(start, since) : unknown<double>;
}

inline double getWaitSeconds(const Dataset& data, Row row)
{
    return getWaitSecondsSince(data, row, data.runs.submit[row]);
}

/// Returns the interval from Submit to Start, to the cancellation, or to the end of the data. Empty if either bound is
/// unknown.
inline TimeRange getQueueInterval(const Dataset& data, Row row)
{
    const bool isStillWaiting = !hasStarted(data, row) && data.derived.isFinished[row] == Flag::No;
    const Time cancelTime = hasStarted(data, row) ? 0 : valueOr(data.runs.end[row], 0);
    return {data.runs.submit[row], valueOr(data.runs.start[row], isStillWaiting ? data.extent.to : cancelTime)};
}

/// Writes the energy of each of `rows` to `joules`: Slurm's measurement if present, otherwise an estimate from the
/// site's constants.
void readEnergy(const QueryEngine& engine, std::span<const Row> rows, double* joules);

/// Returns the maximum of `column` over the run's steps.
double getMaxOverSteps(const Dataset& data, Row row, Column<Bytes> StepColumns::* column);

} // namespace corehours
