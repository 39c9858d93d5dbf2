// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"

namespace corehours {

enum class RunOutcome : std::uint8_t {
    Completed,
    Failed,
    TimedOut,
    OutOfMemory, ///< the run or any of its steps
    Interrupted, ///< cancelled, preempted, requeued, resized, or ended by a node failure
    Running,
};

/// The inputs of the rules and right-sizing for one started run. NaN means unknown; memory is in MiB.
struct RunMetrics {
    Row row = 0;
    Time start = 0;
    float elapsed = 0, timeLimit = 0;
    float cpus = 0, nodes = 0, gpus = 0;
    float busyCpus = 0;       ///< average
    float busyGpus = 0;       ///< the mean if `hasMeanGpuUsage`, otherwise the peak
    float memory = 0;         ///< allocated, over all nodes
    float memoryPerCpu = 0;   ///< of the hardware of the run's nodes
    float peakNodeMemory = 0; ///< upper bound of the memory used on any one node, summing concurrent steps
    RunOutcome outcome = RunOutcome::Completed;
    std::uint8_t threadsPerCore = 1;
    std::uint8_t maxThreadsPerCore = 1; ///< `threadsPerCore`, or 2 if that cannot be ruled out
    bool isGpuRun = false;              ///< also with shards, MPS or unaccounted GPUs, for which `gpus` is zero
    bool isResized = false;             ///< continues a run of a different size
    bool hasExclusiveNodes = false;     ///< if true, all node memory was allocated regardless of the request
    bool usesOnlyFirstNode = false;     ///< several nodes were allocated, but all measured usage was on the first
    bool isSingleTask = false;        ///< one task at a time on one node, so `--cpus-per-task` alone sets its CPU count
    bool hasUnknownNodeUsage = false; ///< several nodes were allocated, and no steps record which were used
    bool hasMeanGpuUsage = false;
    bool hasJobstatsByNode = false; ///< `usesOnlyFirstNode` rests on a measurement of every node

    bool isCompleted() const { return outcome == RunOutcome::Completed; }
    double memoryPerNode() const { return double(memory) / nodes; }
};

/// Reads RunMetrics from a dataset. Not thread-safe: use one instance per thread.
class RunMetricsReader {
public:
    /// The total hardware of the nodes of one placement, from the node lists.
    struct Hardware {
        double cpus = 0, memory = 0, gpus = 0;
        Count threadsPerCore = unknown<Count>;
    };

    static std::vector<Hardware> computeHardwareByPlacement(const QueryEngine& engine);

    RunMetricsReader(const Dataset& data, std::span<const Hardware> hardware);

    RunMetrics operator()(Row row);

private:
    void readHardware(RunMetrics& run) const;
    void readNodeUsage(RunMetrics& run) const;
    void readSteps(RunMetrics& run);
    void readJobstats(RunMetrics& run) const;
    double estimatePeakNodeMemory(Row step, bool areNodesUniform) const;
    double getStepResourceCount(Row step, Count Tres::* tresMember, const Column<Count>& column) const;

    const Dataset& m_data;
    std::span<const Hardware> m_hardware;
    std::vector<RunOutcome> m_outcomeByState; ///< indexed by state code

    /// The start or end of a step.
    struct StepEvent {
        Time time;
        int stepCountDelta; ///< counts numbered steps only
        double memoryDelta;
    };
    std::vector<StepEvent> m_stepEvents;
};

} // namespace corehours
