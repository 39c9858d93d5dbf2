// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_cluster.h"

#include "model/data/dictionary.h"
#include "model/sources/formats/demo/demo_random.h"

#include <numeric>
#include <set>

namespace corehours::demo {
namespace {

constexpr Time demoYearStart = 1'767'225'600; // 2026-01-01, UTC

User generateUser(std::size_t index, const Cluster& cluster, Random& random)
{
    User user;
    user.name = userNames[index % userNames.size()];
    if (index >= userNames.size())
        user.name += std::to_string(index / userNames.size() + 1);
    user.uid = Count(20'001 + index);
    user.group = &groups[index % groups.size()];
    user.activePeriod = cluster.period;
    if (index >= 3 * groups.size()) // the first users are always active, so every application has a user
        user.activePeriod.from = cluster.getTimeAtPercent(random.nextBelow(85));
    user.activityPercent = random.nextInRange(15, 100);

    const bool isWasteful = index % 7 == 3;
    user.efficiencyPercent = isWasteful ? random.nextInRange(15, 50) : random.nextInRange(84, 100);
    user.memoryRequestPercent =
        isWasteful || random.nextBool(20) ? random.nextInRange(400, 1200) : random.nextInRange(115, 220);
    user.timeLimitPercent =
        isWasteful || random.nextBool(25) ? random.nextInRange(400, 1000) : random.nextInRange(115, 220);
    user.failurePercent = isWasteful ? random.nextInRange(8, 20) : random.nextInRange(2, 7);
    return user;
}

Tres computeNodeResources(const NodeType& type, Count nodeCount)
{
    Tres resources{.cpuCount = type.cpuCount * nodeCount,
                   .nodeCount = nodeCount,
                   .gpuCount = type.gpuCount * nodeCount,
                   .memory = type.memory * nodeCount};
    if (type.gpuCount > 0)
        resources.gpuTypes.push_back({std::string(type.gpuType), resources.gpuCount});
    return resources;
}

ClusterEvent makeClusterEvent(const Cluster& cluster, TimeRange range)
{
    ClusterEvent event{toQString(clusterName), range, {.cpuCount = 0, .nodeCount = 0, .gpuCount = 0, .memory = 0}, {}};
    QStringList hostLists;
    for (std::size_t typeIndex = 0; typeIndex < nodeTypes.size(); ++typeIndex) {
        if (cluster.getTimeAtPercent(nodeTypes[typeIndex].installTimePercent) > range.from)
            continue;
        std::vector<Count> nodeIndices(cluster.nodeCount(typeIndex));
        std::ranges::iota(nodeIndices, 0);
        hostLists << toQString(cluster.formatHostList(typeIndex, nodeIndices));
        const Tres resources = computeNodeResources(nodeTypes[typeIndex], Count(nodeIndices.size()));
        event.totals.cpuCount += resources.cpuCount;
        event.totals.nodeCount += resources.nodeCount;
        event.totals.gpuCount += resources.gpuCount;
        event.totals.memory += resources.memory;
        event.totals.gpuTypes.append_range(resources.gpuTypes);
    }
    event.nodeList = hostLists.join(',');
    return event;
}

void addDemoNode(const Cluster& cluster, std::size_t typeIndex, Count nodeIndex, ClusterMetadata& metadata)
{
    constexpr Count downState = 1, maintenanceFlag = 0x8000;
    static const QStringList failureReasons{"memory errors", "power supply", "not responding", "failed disk",
                                            "link down"};
    const NodeType& type = nodeTypes[typeIndex];
    const QString clusterLabel = toQString(clusterName);
    const QString name = toQString(cluster.formatHostList(typeIndex, {&nodeIndex, 1}));
    metadata.nodes.push_back(
        {clusterLabel, name, type.cpuCount, type.memory, type.gpuCount, 1, {toQString(type.partition)}});

    const Tres resources = computeNodeResources(type, 1);
    metadata.nodes.back().gpuTypes = resources.gpuTypes;
    if (const TimeRange failure = cluster.failures[typeIndex][nodeIndex]; !failure.isEmpty())
        metadata.outages.push_back({clusterLabel, name, failure, resources,
                                    failureReasons[nodeIndex % failureReasons.size()], false, downState});
    for (const TimeRange window : cluster.maintenanceWindows) {
        if (window.from >= cluster.getTimeAtPercent(type.installTimePercent))
            metadata.outages.push_back(
                {clusterLabel, name, window, resources, "maintenance", true, downState | maintenanceFlag});
    }
}

} // namespace

Cluster::Cluster(std::uint64_t jobCount, std::uint64_t seed)
{
    Random random(seed);
    const auto dayCount = Count(std::clamp<std::uint64_t>(365 * jobCount / jobsPerIslandYear, 2, 365));
    period = {demoYearStart, demoYearStart + dayCount * secondsPerDay};
    islandCount = Count(std::max<std::uint64_t>(1, (jobCount + jobsPerIslandYear / 2) / jobsPerIslandYear));

    Count userScale = 1; // the user count grows with the square root of islandCount
    while (userScale * userScale < islandCount)
        ++userScale;
    for (std::size_t index = 0; index < userNames.size() * userScale; ++index)
        users.push_back(generateUser(index, *this, random));

    reservations = planNodeReservations(period);
    for (const Count day : {104, 286}) { // Wednesdays in April and October
        const Time windowStart = period.from + day * secondsPerDay + 7 * secondsPerHour;
        if (period.contains(windowStart))
            maintenanceWindows.push_back({windowStart, windowStart + 11 * secondsPerHour});
    }
    for (std::size_t typeIndex = 0; typeIndex < nodeTypes.size(); ++typeIndex) {
        failures[typeIndex].resize(nodeCount(typeIndex), {0, 0});
        for (TimeRange& failure : failures[typeIndex]) {
            if (nodeTypes[typeIndex].loadPercent == 0 || !random.nextBool(35))
                continue;
            const Time from =
                random.nextInRange(getTimeAtPercent(nodeTypes[typeIndex].installTimePercent), period.to - 1);
            failure =
                TimeRange{from, from + Seconds(random.nextLogNormal(period.length() / 120, 4))}.intersected(period);
            for (const TimeRange window : maintenanceWindows) { // repairs finish by the next maintenance window
                if (failure.from < window.to)
                    failure.to = std::min(failure.to, window.from);
            }
        }
    }
}

Time Cluster::getTimeAtPercent(Count percent) const
{
    return period.from + period.length() / secondsPerDay * percent / 100 * secondsPerDay;
}

std::string Cluster::formatHostList(std::size_t typeIndex, std::span<const Count> nodeIndices) const
{
    const std::size_t width = nodeCount(Standard) < 1000 ? 3 : 5;
    std::string list(nodeTypes[typeIndex].prefix);
    const auto appendNumber = [&](Count nodeIndex) {
        const std::string digits = std::to_string(nodeIndex + 1);
        list.append(width - std::min(width, digits.size()), '0').append(digits);
    };
    if (nodeIndices.size() == 1) {
        appendNumber(nodeIndices[0]);
        return list;
    }
    for (std::size_t first = 0, last = 0; first < nodeIndices.size(); first = ++last) {
        while (last + 1 < nodeIndices.size() && nodeIndices[last + 1] == nodeIndices[last] + 1)
            ++last;
        list += first == 0 ? '[' : ',';
        appendNumber(nodeIndices[first]);
        if (last > first) {
            list += '-';
            appendNumber(nodeIndices[last]);
        }
    }
    return list + ']';
}

ClusterMetadata Cluster::buildMetadata() const
{
    ClusterMetadata result;
    std::set<Time> changeTimes{TimeRange::maxTime};
    for (std::size_t typeIndex = 0; typeIndex < nodeTypes.size(); ++typeIndex) {
        changeTimes.insert(getTimeAtPercent(nodeTypes[typeIndex].installTimePercent));
        for (Count nodeIndex = 0; nodeIndex < nodeCount(typeIndex); ++nodeIndex)
            addDemoNode(*this, typeIndex, nodeIndex, result);
    }
    for (auto it = changeTimes.begin(); *it != TimeRange::maxTime; ++it)
        result.events.push_back(makeClusterEvent(*this, {*it, *std::next(it)}));
    addPolicyMetadata(*this, result);
    return result;
}

} // namespace corehours::demo
