// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_workload.h"

namespace corehours::demo {
namespace {

/// Returns the relative load on `dayOfYear` in percent, modelling holidays, conference deadlines and growth over the
/// year.
Count getSeasonalLoadPercent(Count dayOfYear)
{
    struct Season {
        Count firstDay, lastDay, percent;
    };
    static constexpr std::array<Season, 7> seasons{
        {{0, 3, 70}, {92, 96, 70}, {120, 134, 116}, {200, 232, 74}, {258, 270, 114}, {315, 335, 110}, {355, 365, 55}}};
    const Count growthPercent = 92 + 13 * dayOfYear / 365;
    for (const Season& season : seasons) {
        if (dayOfYear >= season.firstDay && dayOfYear <= season.lastDay)
            return growthPercent * season.percent / 100;
    }
    return growthPercent;
}

/// Returns the relative submission rate in the hour that starts at `time`.
Count computeSubmitWeight(Time time, Time yearStart)
{
    static constexpr std::array<Count, 24> weightByHour{14, 9,  6,   5,   5,  7,  14, 34, 70, 96, 100, 92,
                                                        68, 88, 100, 104, 98, 76, 48, 36, 36, 34, 28,  20};
    static constexpr std::array<Count, 7> weightByDayFromThursday{100, 94, 42, 48, 104, 108, 104};
    const Count day = (time - yearStart) / secondsPerDay;
    return weightByHour[time / secondsPerHour % 24] * weightByDayFromThursday[time / secondsPerDay % 7] *
           getSeasonalLoadPercent(day) * (360 + day / 5) / 100'000;
}

constexpr Count sumApplicationWeights(bool includeArrayTasks)
{
    Count sum = 0;
    for (const Application& application : applications)
        sum += application.weight * (includeArrayTasks ? application.arrayTaskCount : 1);
    return sum;
}

std::size_t pickApplication(Random& random)
{
    static constexpr Count totalWeight = sumApplicationWeights(false);
    std::size_t index = 0;
    for (Count sample = random.nextBelow(totalWeight); sample >= applications[index].weight; ++index)
        sample -= applications[index].weight;
    return index;
}

constexpr std::array<Seconds, 11> standardTimeLimits{600,   1800,  3600,   7200,   14400,       28800,
                                                     43200, 86400, 172800, 259200, maxTimeLimit};

Seconds roundUpTimeLimit(std::uint64_t requestedSeconds)
{
    return *std::lower_bound(standardTimeLimits.begin(), standardTimeLimits.end() - 1, requestedSeconds);
}

} // namespace

Workload::Workload(std::uint64_t jobCount, std::uint64_t seed)
    : m_cluster(jobCount, seed), m_random(~seed), m_remainingJobCount(jobCount), m_currentHour(m_cluster.period.from)
{
    for (Count islandIndex = 0; islandIndex < m_cluster.islandCount; ++islandIndex) {
        for (std::size_t typeIndex = 0; typeIndex < nodeTypes.size(); ++typeIndex)
            m_pools.push_back({Scheduler(m_cluster, typeIndex, islandIndex, m_jobs)});
    }
    for (std::size_t index = 0; index < applications.size(); ++index) {
        for (const User& user : m_cluster.users) {
            if (std::ranges::contains(user.group->applications, applications[index].name))
                m_usersByApplication[index].push_back(&user);
        }
    }
    for (Time hour = m_currentHour; hour < m_cluster.period.to; hour += secondsPerHour)
        m_remainingSubmitWeight += computeSubmitWeight(hour, m_cluster.period.from);
}

std::optional<SimulatedRun> Workload::generateNextJob()
{
    while (m_currentHour < m_cluster.period.to && (m_jobs.empty() || !isKnown(m_jobs.front().end)))
        simulateHour();
    if (m_jobs.empty())
        return std::nullopt;
    const SimulatedRun job = m_jobs.front();
    m_jobs.pop_front();
    return job;
}

void Workload::simulateHour()
{
    // This hour's share of the remaining jobs, in thousandths of a submission.
    const Count submitWeight = computeSubmitWeight(m_currentHour, m_cluster.period.from);
    const std::uint64_t share = m_remainingJobCount * submitWeight * 1000 / m_remainingSubmitWeight *
                                sumApplicationWeights(false) / sumApplicationWeights(true);
    m_remainingSubmitWeight -= submitWeight;
    const std::uint64_t randomizedShare = share * m_random.nextInRange(40, 160) / 100;
    std::vector<Time> submitTimes((randomizedShare + m_random.nextBelow(1000)) / 1000);
    for (Time& time : submitTimes)
        time = m_currentHour + m_random.nextBelow(secondsPerHour);
    std::ranges::sort(submitTimes);
    for (const Time time : submitTimes)
        submitJob(time);

    const Count seasonalPercent = getSeasonalLoadPercent((m_currentHour - m_cluster.period.from) / secondsPerDay);
    m_currentHour += secondsPerHour;
    for (std::size_t index = 0; index < m_pools.size(); ++index) {
        const NodeType& type = nodeTypes[index % nodeTypes.size()];
        if (m_currentHour <= m_cluster.getTimeAtPercent(type.installTimePercent))
            continue;
        const Count loadPercent = std::min<Count>(type.loadPercent * seasonalPercent / 100, 93);
        const std::int64_t poolCpuSecondsPerHour = std::int64_t(type.nodesPerIsland) * type.cpuCount * secondsPerHour;
        NodePool& pool = m_pools[index];
        pool.cpuSecondsBudget =
            std::min(pool.cpuSecondsBudget + poolCpuSecondsPerHour * loadPercent / 100, poolCpuSecondsPerHour * 72);
        pool.scheduler.advanceTo(m_currentHour);
    }
}

void Workload::submitJob(Time time)
{
    std::size_t index = pickApplication(m_random);
    while (time < m_cluster.getTimeAtPercent(nodeTypes[applications[index].nodeType].installTimePercent))
        index = pickApplication(m_random);
    const Application& application = applications[index];
    const Count sampledTaskCount =
        m_random.nextInRange((application.arrayTaskCount + 3) / 4, application.arrayTaskCount * 7 / 4);
    const auto taskCount = Count(std::min<std::uint64_t>(sampledTaskCount, m_remainingJobCount));
    if (taskCount == 0)
        return;

    // Durations scale with the remaining cpuSecondsBudget, which keeps utilization steady.
    SimulatedRun jobTemplate = makeJobTemplate(application, pickUser(index, time), time);
    NodePool& pool = m_pools[m_random.nextBelow(m_cluster.islandCount) * nodeTypes.size() + application.nodeType];
    const std::int64_t poolCpuSecondsPerDay =
        std::int64_t(jobTemplate.nodeType().nodesPerIsland) * jobTemplate.nodeType().cpuCount * secondsPerDay;
    const auto durationPercent =
        std::uint64_t(std::clamp<std::int64_t>(100 + 130 * pool.cpuSecondsBudget / poolCpuSecondsPerDay, 10, 220));
    const auto typicalDuration = Seconds(
        std::clamp<std::uint64_t>(m_random.nextLogNormal(application.durationMinutes * durationPercent * 60 / 100, 3),
                                  20, std::uint64_t(3) * secondsPerDay));
    jobTemplate.timeLimit = roundUpTimeLimit(std::uint64_t(typicalDuration) * jobTemplate.user->timeLimitPercent / 100);

    std::vector<SimulatedRun*> tasks;
    for (Count taskIndex = 0; taskIndex < taskCount; ++taskIndex) {
        SimulatedRun& job = m_jobs.emplace_back(jobTemplate);
        job.rawId = m_nextId + (taskIndex + 1) % taskCount; // the last task keeps the array's id
        if (application.arrayTaskCount > 1) {
            job.arrayId = m_nextId;
            job.arrayTask = taskIndex;
        }
        sampleOutcome(job, typicalDuration);
        if (!isKnown(job.cancelTime))
            pool.cpuSecondsBudget -= std::int64_t(job.plannedDuration) * job.nodeCount * job.cpusPerNode;
        tasks.push_back(&job);
    }
    m_nextId += taskCount;
    m_remainingJobCount -= taskCount;
    pool.scheduler.submit(std::move(tasks));
}

const User& Workload::pickUser(std::size_t applicationIndex, Time time)
{
    const std::vector<const User*>& candidates = m_usersByApplication[applicationIndex];
    for (;;) {
        const User& user = *candidates[m_random.nextBelow(Count(candidates.size()))];
        // A user's activity changes every 20 days, and each user prefers some of the group's applications.
        const Count periodIndex = (time / secondsPerDay + user.uid) / 20;
        const Count periodWeight = Random(std::uint64_t(user.uid) << 32 | periodIndex).nextBool(55) ? 100 : 4;
        const Count applicationWeight =
            Random(std::uint64_t(user.uid) << 40 | applicationIndex).nextBool(55) ? 100 : 10;
        if (user.activePeriod.contains(time) &&
            m_random.nextBelow(1'000'000) < user.activityPercent * periodWeight * applicationWeight)
            return user;
    }
}

SimulatedRun Workload::makeJobTemplate(const Application& application, const User& user, Time time)
{
    SimulatedRun job{.user = &user, .application = &application, .submit = time, .eligible = time};
    job.nameSuffix = (time / secondsPerDay / 6 + user.uid) % 40 + 1;
    job.qos = m_random.nextBool(5) ? "high" : m_random.nextBool(9) ? "low" : "normal";
    if (m_random.nextBool(6)) {
        job.submit -= std::min(time - m_cluster.period.from, Seconds(m_random.nextLogNormal(secondsPerHour, 3)));
        job.reason = "Dependency";
    }

    const Count sizeFactor = 1U << m_random.nextBelow(application.sizeCount);
    const Count nodeLimit = m_random.nextInRange(1, application.maxNodeCount);
    job.nodeCount = m_random.nextInRange((nodeLimit + 1) / 2, nodeLimit);
    job.cpusPerNode = application.cpusPerNode * sizeFactor;
    job.gpusPerNode = application.gpusPerNode * sizeFactor;

    const NodeType& type = job.nodeType();
    const Mebibytes requestedMemory = application.memoryPerCpu * job.cpusPerNode * user.memoryRequestPercent / 100;
    const Mebibytes proportionalMemory = type.memory / type.cpuCount * job.cpusPerNode;
    const Mebibytes maxMemory = job.cpusPerNode < 8 ? 2 * proportionalMemory : proportionalMemory;
    job.memoryPerNode = std::min((requestedMemory / 2048 + 1) * 2048, maxMemory);
    if (m_random.nextBool(9))
        job.cancelTime = time + Seconds(m_random.nextLogNormal(secondsPerHour, 4));
    return job;
}

void Workload::sampleOutcome(SimulatedRun& job, Seconds typicalDuration)
{
    job.plannedDuration = std::min(typicalDuration * m_random.nextInRange(70, 125) / 100, job.timeLimit - 1);
    const Seconds partialDuration = m_random.nextInRange(1, job.plannedDuration);
    const auto setOutcome = [&job](State state, Seconds duration) {
        job.plannedState = state;
        job.plannedDuration = duration;
    };
    if (m_random.nextBool(job.user->failurePercent))
        setOutcome(State::Failed, m_random.nextBool(75)
                                      ? std::min(partialDuration, Seconds(m_random.nextLogNormal(25, 3)))
                                      : partialDuration);
    else if (m_random.nextBool(3))
        setOutcome(State::Cancelled, partialDuration);
    else if (job.user->memoryRequestPercent < 170 && m_random.nextBool(4))
        setOutcome(State::OutOfMemory, partialDuration);
    else if (job.timeLimit < 2 * typicalDuration && m_random.nextBool(10))
        setOutcome(State::Timeout, job.timeLimit + m_random.nextBelow(30));
    else if (job.qos == "low" && m_random.nextBool(12)) // preempted
        setOutcome(State::Requeued, partialDuration);
}

} // namespace corehours::demo
