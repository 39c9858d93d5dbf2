// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/demo/demo_job.h"

#include <deque>
#include <queue>
#include <tuple>

namespace corehours::demo {

/// FIFO scheduler with backfill, reservations and limits for one node type of one island.
class Scheduler {
public:
    /// `jobs` stores each job until it ends or the period ends. Requeued runs are appended to it.
    Scheduler(const Cluster& cluster, std::size_t typeIndex, Count islandIndex, std::deque<SimulatedRun>& jobs);

    /// Queues a job or the tasks of an array. Calls must be in order of eligible time.
    void submit(std::vector<SimulatedRun*> tasks);

    /// Processes all events up to and including `time`.
    void advanceTo(Time time);

private:
    struct NodeState {
        Count freeCpuCount, freeGpuCount;
        Mebibytes freeMemory;
        TimeRange failure;
    };
    struct QueueEntry {
        std::vector<SimulatedRun*> tasks;
        std::size_t nextTaskIndex = 0;
    };
    struct EndEvent {
        Time time;
        Count rawId;
        SimulatedRun* job;
        bool operator<(const EndEvent& other) const
        {
            return std::tie(time, rawId) > std::tie(other.time, other.rawId);
        }
    };

    void schedulePendingJobs();
    bool startTasks(QueueEntry& entry, bool skipIdleNodes, bool isBackfill);
    const NodeReservation* findUsableReservation(const SimulatedRun& job) const;
    std::string_view findExceededLimit(const SimulatedRun& job) const;
    bool isNodeAvailable(Count nodeIndex, const SimulatedRun& job) const;
    void changeUsage(const SimulatedRun& job, int sign);
    bool overlapsMaintenance(const SimulatedRun& job) const;
    bool findHosts(SimulatedRun& job, bool skipIdleNodes) const;
    void startJob(SimulatedRun& job);
    void finishJob(SimulatedRun& job);

    const Cluster& m_cluster;
    std::deque<SimulatedRun>& m_jobs;
    Count m_firstNodeIndex;
    Time m_now = 0;
    std::span<const NodeReservation> m_reservations; ///< those on this scheduler's nodes that have not ended
    std::vector<Count> m_cpuCountByUser;
    std::array<Count, groups.size()> m_gpuCountByGroup{};
    std::vector<NodeState> m_nodes;
    std::vector<QueueEntry> m_queue;
    std::priority_queue<EndEvent> m_endEvents;
};

} // namespace corehours::demo
