// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"

namespace corehours::test {

/// The unencoded values of a run, as input for reference implementations. In timestamps and usage values, 0 means
/// absent.
struct ReferenceRun {
    QString cluster, account, user, group, partition, qos, state, wckey, application;
    int id = 0;
    int jobCount = 1;
    qint64 jobSubmit = 0, submit = 0, start = 0, end = 0;
    int elapsed = 0, suspended = 0, timeLimit = 0;
    int cpuCount = 0, allocatedMebibytes = 0, billing = 0;
    QMap<QString, int> gpuCountsByType;
    QStringList nodes;
    int usedCpuSeconds = 0, peakMebibytes = 0, gpuPercent = -1, joules = 0;
    bool isResized = false;
    bool hasJobstats = false;        ///< the CPU time and the memory are in a record, in equal parts for each node
    bool isMemoryLowerBound = false; ///< the memory is MaxRSS without a task count
    int meanGpuPercent = -1, gpuMemoryPercent = -1;

    int gpuCount() const;
    bool isFinished() const { return end != 0; }
};

/// A random dataset of two clusters with identical node names. It spans a daylight saving transition and contains every
/// kind of run.
struct RandomCluster {
    static constexpr int cpusPerNode = 64;
    static constexpr int gpusPerNode = 4;
    static constexpr int mebibytesPerNode = 256'000;
    static constexpr int nodeCount = 6;

    /// Nodes 1 to 3 are in the partition `short`, the others in `long`.
    static QString getPartitionName(int nodeNumber) { return nodeNumber <= 3 ? "short" : "long"; }

    static std::vector<GpuCount> getNodeGpuTypes(int nodeNumber)
    {
        const Count a100Count = 1 + Count(nodeNumber) % 3;
        return {{"a100", a100Count}, {"v100", gpusPerNode - a100Count}};
    }

    /// With ByTime, runs are in chronological order, as in an export, and only the last ones can be pending.
    enum class Order { Random, ByTime };

    RandomCluster(unsigned seed, int runCount, Order order = Order::Random);

    std::vector<ReferenceRun> runs;
    TimeRange window;
    TimeRange outage; ///< of node `n2`: unplanned in the cluster `east`, planned in `west`
    Site site;
    std::shared_ptr<const Dataset> data;
};

} // namespace corehours::test
