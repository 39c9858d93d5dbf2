// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/demo/demo_random.h"
#include "model/sources/formats/demo/demo_scheduler.h"

#include <optional>

namespace corehours::demo {

/// Simulates a cluster hour by hour and returns its accounting records in creation order. Run time is linear in the job
/// count, and only the jobs of the last few days are in memory.
class Workload {
public:
    /// Generates `jobCount` jobs or slightly fewer. There are more runs than jobs, because some jobs are requeued.
    explicit Workload(std::uint64_t jobCount = jobsPerIslandYear, std::uint64_t seed = 1);
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;

    const Cluster& cluster() const { return m_cluster; }

    /// Returns nullopt after the last job.
    std::optional<SimulatedRun> generateNextJob();

    double fractionDone() const { return double(m_currentHour - m_cluster.period.from) / m_cluster.period.length(); }

private:
    struct NodePool {
        Scheduler scheduler;
        std::int64_t cpuSecondsBudget = 0; ///< target CPU seconds so far minus submitted CPU seconds
    };

    void simulateHour();
    void submitJob(Time time);
    const User& pickUser(std::size_t applicationIndex, Time time);
    SimulatedRun makeJobTemplate(const Application& application, const User& user, Time time);
    void sampleOutcome(SimulatedRun& job, Seconds typicalDuration);

    Cluster m_cluster;
    Random m_random;
    std::deque<SimulatedRun> m_jobs;
    std::vector<NodePool> m_pools; ///< indexed by island, then node type
    std::array<std::vector<const User*>, applications.size()> m_usersByApplication;
    std::uint64_t m_remainingJobCount;
    std::uint64_t m_remainingSubmitWeight = 0;
    Time m_currentHour;
    Count m_nextId = 100'001;
};

} // namespace corehours::demo
