// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"

#include <functional>

namespace corehours::test {

/// A synthetic run whose default values violate no rule. The available nodes are n1 and n2 (64 cores each) and t1 (32
/// cores, 2 threads per core).
struct SyntheticRun {
    struct Step {
        int startMinute = 0, endMinute = 0; ///< relative to the start of the run
        int taskPeakMebibytes = 0;
        int taskCount = 1, nodeCount = 1;
        int totalMebibytes = 0; ///< 0 means `taskPeakMebibytes * taskCount`
    };

    QString user = "ada", name = "fit", state = "COMPLETED", nodeList = "n1";
    int elapsedMinutes = 120, limitMinutes = 180;
    int cpuCount = 8, nodeCount = 1, gpuCount = 0, gpuPercent = 90;
    double busyCpus = 7.5;
    int allocatedMebibytes = 16384, batchPeakMebibytes = 13000; ///< a peak of 0 means not measured
    int arrayId = 0;
    std::vector<Step> steps;
};

using SyntheticRuns = std::vector<SyntheticRun>;

/// Generates `runCount` default runs and calls `modifyRun(run, index)` on each.
SyntheticRuns generateRuns(int runCount, const std::function<void(SyntheticRun&, int)>& modifyRun);

/// Generates efficient runs of six users, with occasional failures. They cover CPU, MPI and GPU jobs, and a node with 2
/// threads per core.
SyntheticRuns generateEfficientRuns(unsigned seed);

SyntheticRuns operator+(SyntheticRuns first, const SyntheticRuns& second);

/// The start time of the first run. Each subsequent run starts one hour later.
inline constexpr Time syntheticStartTime = 1772323200;

QByteArray formatSyntheticRuns(const SyntheticRuns& runs);
std::shared_ptr<const Dataset> loadSyntheticRuns(const SyntheticRuns& runs, bool includeNodes = true);

} // namespace corehours::test
