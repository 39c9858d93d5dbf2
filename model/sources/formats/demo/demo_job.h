// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/job_id.h"
#include "model/slurm/job_state.h"
#include "model/slurm/values.h"
#include "model/sources/formats/demo/demo_cluster.h"

// Simulated accounting records, independent of the output format.
namespace corehours::demo {

/// The values match slurmdbd's `state` column.
enum class State : std::uint16_t {
    Pending = 0,
    Running = 1,
    Completed = 3,
    Cancelled = 4,
    Failed = 5,
    Timeout = 6,
    NodeFail = 7,
    OutOfMemory = 11,
    Requeued = 1024,
};

inline std::string getStateName(State state)
{
    return decodeStateNumber(std::uint32_t(state));
}

inline constexpr Count maxJobNodes = 8;

/// One run of a job. `start` and `end` are unknown until the simulation reaches them.
struct SimulatedRun {
    Count rawId = 0;
    Count arrayId = unknown<Count>, arrayTask = unknown<Count>;
    const User* user = nullptr;
    const Application* application = nullptr;
    Count nameSuffix = 0; ///< the number at the end of the job name
    std::string_view qos;
    State state = State::Pending;
    Time submit = 0, eligible = 0, start = unknown<Time>, end = unknown<Time>;
    Seconds elapsed = 0, timeLimit = 0;

    Count nodeCount = 1;
    Count cpusPerNode = 1, gpusPerNode = 0;
    Mebibytes memoryPerNode = 0;
    std::array<Count, maxJobNodes> hostIndices{}; ///< the first `nodeCount` entries are valid once the job has started

    const NodeReservation* reservation = nullptr;
    std::string_view reason = "None"; ///< the last cause of delay other than Priority and Resources
    bool isBackfilled = false;        ///< it started before a job that was ahead of it in the queue

    // The planned outcome, which a node failure can override.
    State plannedState = State::Completed;
    Seconds plannedDuration = 0;
    Time cancelTime = unknown<Time>; ///< the job is cancelled if it is still pending at this time

    const NodeType& nodeType() const { return nodeTypes[application->nodeType]; }
    bool hasStarted() const { return isKnown(start); }
    Count computeBilling() const { return nodeCount * (cpusPerNode + billingPerGpu * gpusPerNode); }
};

/// Usage is zero until the step has ended.
struct JobStep {
    StepId id = batchStep;
    std::string_view name;
    State state = State::Completed;
    ExitCode exitCode = 0;
    Time start = 0, end = unknown<Time>;
    Seconds elapsed = 0;
    Count nodeCount = 1; ///< 1 (the job's first node) or the job's node count
    Count taskCount = 1;
    Micros cpuTime = 0;
    Bytes peakMemoryPerTask = 0, diskRead = 0;
    Count gpuUtilization = unknown<Count>; ///< percent, summed over GPUs
};

/// Replaces `steps` with the steps of `job`. The result depends only on `job`.
void generateSteps(const SimulatedRun& job, std::vector<JobStep>& steps);

ExitCode getExitCode(State state);

} // namespace corehours::demo
