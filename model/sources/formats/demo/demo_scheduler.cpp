// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_scheduler.h"

namespace corehours::demo {
namespace {

/// Once a job has waited this long, only jobs within backfillLimit may start on an idle node before it.
constexpr Seconds starvationThreshold = 30 * secondsPerHour;
constexpr Seconds backfillLimit = 12 * secondsPerHour;
constexpr std::size_t backfillDepth = 80;

/// Includes the launch latency and the grace period after a timeout.
TimeRange getRequestedRange(const SimulatedRun& job, Time start)
{
    return {start, start + job.timeLimit + 60};
}

} // namespace

Scheduler::Scheduler(const Cluster& cluster, std::size_t typeIndex, Count islandIndex, std::deque<SimulatedRun>& jobs)
    : m_cluster(cluster), m_jobs(jobs), m_firstNodeIndex(islandIndex * nodeTypes[typeIndex].nodesPerIsland),
      m_cpuCountByUser(cluster.users.size())
{
    if (typeIndex == Standard && islandIndex == 0)
        m_reservations = cluster.reservations;
    const NodeType& nodeType = nodeTypes[typeIndex];
    for (Count index = 0; index < nodeType.nodesPerIsland; ++index)
        m_nodes.push_back({nodeType.cpuCount, nodeType.gpuCount, nodeType.memory,
                           cluster.failures[typeIndex][m_firstNodeIndex + index]});
}

void Scheduler::submit(std::vector<SimulatedRun*> tasks)
{
    const Time eligible = tasks.front()->eligible;
    advanceTo(eligible);
    const NodeReservation* const reservation = findUsableReservation(*tasks.front());
    for (SimulatedRun* const task : tasks)
        task->reservation = reservation;
    const bool isHighPriority = reservation || tasks.front()->qos == "high";
    m_queue.insert(isHighPriority ? m_queue.begin() : m_queue.end(), {std::move(tasks)});
    schedulePendingJobs();
}

void Scheduler::advanceTo(Time time)
{
    while (!m_endEvents.empty() && m_endEvents.top().time <= time) {
        const EndEvent event = m_endEvents.top();
        m_endEvents.pop();
        m_now = event.time;
        finishJob(*event.job);
        schedulePendingJobs();
    }
    m_now = time;
    if (time % secondsPerHour == 0) // failed nodes may be available again
        schedulePendingJobs();
}

void Scheduler::schedulePendingJobs()
{
    while (!m_reservations.empty() && m_reservations.front().range.to <= m_now)
        m_reservations = m_reservations.subspan(1);
    bool hasStarvingJob = false;
    for (std::size_t index = 0; index < std::min(m_queue.size(), backfillDepth);) {
        QueueEntry& entry = m_queue[index];
        SimulatedRun& job = *entry.tasks[entry.nextTaskIndex];
        const bool mayStart = !overlapsMaintenance(job);
        if (!mayStart) {
            job.reason = "ReqNodeNotAvail";
        } else if (startTasks(entry, hasStarvingJob && job.timeLimit > backfillLimit, index > 0)) {
            m_queue.erase(m_queue.begin() + std::ptrdiff_t(index));
            continue;
        }
        hasStarvingJob = hasStarvingJob ||
                         (mayStart && m_now - job.eligible > starvationThreshold && findExceededLimit(job).empty());
        ++index;
    }
}

bool Scheduler::startTasks(QueueEntry& entry, bool skipIdleNodes, bool isBackfill)
{
    for (; entry.nextTaskIndex < entry.tasks.size(); ++entry.nextTaskIndex) {
        SimulatedRun& job = *entry.tasks[entry.nextTaskIndex];
        // The owner of a job that no longer fits into its reservation moves it to the other nodes.
        if (job.reservation && getRequestedRange(job, m_now).to > job.reservation->range.to)
            job.reservation = nullptr;
        if (job.cancelTime <= m_now) {
            job.state = State::Cancelled;
            job.end = job.cancelTime;
        } else if (const std::string_view limitReason = findExceededLimit(job); !limitReason.empty()) {
            job.reason = limitReason;
            return false;
        } else if (m_now + 30 < m_cluster.period.to && findHosts(job, skipIdleNodes && !job.reservation)) {
            job.isBackfilled = isBackfill;
            startJob(job);
        } else {
            return false;
        }
    }
    return true;
}

const NodeReservation* Scheduler::findUsableReservation(const SimulatedRun& job) const
{
    for (const NodeReservation& reservation : m_reservations) {
        if (reservation.range.contains(m_now) && job.nodeCount <= reservation.nodeCount &&
            getRequestedRange(job, m_now).to <= reservation.range.to &&
            std::ranges::contains(reservation.accounts, job.user->group->account))
            return &reservation;
    }
    return nullptr;
}

/// Returns Slurm's reason for the limit that starting `job` would exceed, or an empty string.
std::string_view Scheduler::findExceededLimit(const SimulatedRun& job) const
{
    const NodeTypeIndex type = job.application->nodeType;
    if (type == Standard &&
        m_cpuCountByUser[job.user - m_cluster.users.data()] + job.nodeCount * job.cpusPerNode > maxStandardCpusPerUser)
        return "QOSMaxCpuPerUserLimit";
    if (type == A100 &&
        m_gpuCountByGroup[job.user->group - groups.data()] + job.nodeCount * job.gpusPerNode > maxA100sPerAccount)
        return "AssocGrpGRES";
    return {};
}

/// A job with a reservation runs only on its nodes; any other job must end before they are reserved.
bool Scheduler::isNodeAvailable(Count nodeIndex, const SimulatedRun& job) const
{
    if (job.reservation)
        return job.reservation->containsNode(nodeIndex);
    for (const NodeReservation& reservation : m_reservations) {
        if (reservation.range.from >= getRequestedRange(job, m_now).to)
            break;
        if (reservation.containsNode(nodeIndex))
            return false;
    }
    return true;
}

/// `sign` is 1 when `job` starts and -1 when it ends.
void Scheduler::changeUsage(const SimulatedRun& job, int sign)
{
    m_cpuCountByUser[job.user - m_cluster.users.data()] += sign * job.nodeCount * job.cpusPerNode;
    m_gpuCountByGroup[job.user->group - groups.data()] += sign * job.nodeCount * job.gpusPerNode;
}

bool Scheduler::overlapsMaintenance(const SimulatedRun& job) const
{
    const TimeRange requestedRange = getRequestedRange(job, m_now);
    return std::ranges::any_of(m_cluster.maintenanceWindows,
                               [&](TimeRange window) { return !window.intersected(requestedRange).isEmpty(); });
}

/// Whole-node jobs are allocated from one end of the island and other jobs from the other end, which limits
/// fragmentation.
bool Scheduler::findHosts(SimulatedRun& job, bool skipIdleNodes) const
{
    const bool isExclusive = job.application->maxNodeCount > 1;
    Count foundCount = 0;
    for (Count i = 0; i < m_nodes.size(); ++i) {
        const Count index = isExclusive ? i : Count(m_nodes.size()) - 1 - i;
        const NodeState& node = m_nodes[index];
        if (node.freeCpuCount < job.cpusPerNode || node.freeGpuCount < job.gpusPerNode ||
            node.freeMemory < job.memoryPerNode || !node.failure.intersected({m_now, m_now + 30}).isEmpty())
            continue;
        if ((skipIdleNodes && node.freeCpuCount == job.nodeType().cpuCount) || !isNodeAvailable(index, job))
            continue;
        job.hostIndices[foundCount++] = m_firstNodeIndex + index;
        if (foundCount == job.nodeCount)
            return true;
    }
    return false;
}

void Scheduler::startJob(SimulatedRun& job)
{
    changeUsage(job, 1);
    job.state = State::Running;
    job.start = m_now + job.rawId * 7 % 23; // simulated launch latency
    Time end = job.start + job.plannedDuration;
    for (const Count hostIndex : std::span(job.hostIndices).first(job.nodeCount)) {
        NodeState& node = m_nodes[hostIndex - m_firstNodeIndex];
        node.freeCpuCount -= job.cpusPerNode;
        node.freeGpuCount -= job.gpusPerNode;
        node.freeMemory -= job.memoryPerNode;
        if (!node.failure.isEmpty() && TimeRange{job.start, end}.contains(node.failure.from)) {
            end = node.failure.from;
            job.plannedState = State::NodeFail;
        }
    }
    job.elapsed = std::min(end, m_cluster.period.to) - job.start;
    if (end < m_cluster.period.to)
        m_endEvents.push({end, job.rawId, &job});
}

void Scheduler::finishJob(SimulatedRun& job)
{
    changeUsage(job, -1);
    for (const Count hostIndex : std::span(job.hostIndices).first(job.nodeCount)) {
        NodeState& node = m_nodes[hostIndex - m_firstNodeIndex];
        node.freeCpuCount += job.cpusPerNode;
        node.freeGpuCount += job.gpusPerNode;
        node.freeMemory += job.memoryPerNode;
    }
    if (job.plannedState == State::NodeFail || job.plannedState == State::Requeued) {
        SimulatedRun& requeuedJob = m_jobs.emplace_back(job);
        requeuedJob.submit = requeuedJob.eligible = m_now;
        requeuedJob.start = requeuedJob.cancelTime = unknown<Time>;
        requeuedJob.elapsed = 0;
        requeuedJob.reason = "None";
        requeuedJob.state = State::Pending;
        requeuedJob.plannedState = State::Completed;
        requeuedJob.plannedDuration = std::min(job.plannedDuration, job.timeLimit - 1);
        m_queue.push_back({{&requeuedJob}});
    }
    job.state = job.plannedState;
    job.end = m_now;
}

} // namespace corehours::demo
