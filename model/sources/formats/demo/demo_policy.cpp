// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_policy.h"

#include "model/data/dictionary.h"
#include "model/slurm/values.h"
#include "model/sources/formats/demo/demo_cluster.h"

#include <numeric>
#include <set>

namespace corehours::demo {
namespace {

constexpr Count ageWeight = 1000, qosWeight = 10'000;
constexpr Seconds maxPriorityAge = 7 * secondsPerDay;
constexpr Count highQosPriority = 100, defaultQosPriority = 10;
constexpr Count rootAssociationId = 1;

std::vector<Association> makeDemoAssociations(const Cluster& cluster)
{
    std::vector<Association> associations;
    const auto addAssociation = [&](std::string_view account, std::string_view user, std::string_view parent,
                                    Count shares) -> Association& {
        return associations.emplace_back(Association{.cluster = toQString(clusterName),
                                                     .account = toQString(account),
                                                     .user = toQString(user),
                                                     .parent = toQString(parent),
                                                     .shares = shares,
                                                     .id = rootAssociationId + Count(associations.size()),
                                                     .qosNames = {"high", "low", "normal"}});
    };
    addAssociation("root", {}, {}, 1);
    std::set<std::string_view> faculties;
    for (const Group& group : groups) {
        if (faculties.insert(group.faculty).second)
            addAssociation(group.faculty, {}, "root", 100);
        addAssociation(group.account, {}, group.faculty, group.shares).limits.grpTres =
            QStringLiteral("gres/gpu:a100=%1").arg(maxA100sPerAccount * cluster.islandCount);
    }
    for (const User& user : cluster.users)
        addAssociation(user.group->account, user.name, {}, 1);
    return associations;
}

std::vector<Qos> makeDemoQos(const Cluster& cluster)
{
    const auto makeQos = [](const char* name, Count priority, const Limits& limits) {
        return Qos{.name = name, .priority = priority, .usageFactor = 1, .limits = limits};
    };
    const Limits jobLimits{.maxWallPerJob = maxTimeLimit};
    return {makeQos("compute", 0,
                    {.maxTresPerUser = QStringLiteral("cpu=%1").arg(maxStandardCpusPerUser * cluster.islandCount)}),
            makeQos("high", highQosPriority, jobLimits), makeQos("low", defaultQosPriority, jobLimits),
            makeQos("normal", defaultQosPriority, jobLimits)};
}

std::vector<ConfigEntry> makeDemoConfig()
{
    const QString cluster = toQString(clusterName);
    const std::pair<const char*, QString> parameters[] = {
        {"AccountingStorageEnforce", "associations,limits,qos"},
        {"AccountingStorageTRES", "cpu,mem,energy,node,billing,fs/disk,vmem,pages,gres/gpu,gres/gpu:a100,gres/gpu:h100,"
                                  "gres/gpu:v100,gres/gpuutil"},
        {"ClusterName", cluster},
        {"GresTypes", "gpu"},
        {"PreemptMode", "REQUEUE"},
        {"PreemptType", "preempt/qos"},
        {"PriorityDecayHalfLife", "7-00:00:00"},
        {"PriorityMaxAge", toQString(formatClock(maxPriorityAge))},
        {"PriorityType", "priority/multifactor"},
        {"PriorityWeightAge", QString::number(ageWeight)},
        {"PriorityWeightFairshare", "0"},
        {"PriorityWeightQOS", QString::number(qosWeight)},
        {"SchedulerType", "sched/backfill"},
        {"SelectType", "select/cons_tres"},
        {"SelectTypeParameters", "CR_CORE_MEMORY"},
    };
    std::vector<ConfigEntry> config{{cluster, toQString(nodeTypes[Standard].partition), "QOS", "compute"}};
    for (const auto& [key, value] : parameters)
        config.push_back({cluster, {}, key, value});
    std::set<std::string_view> partitions;
    for (const NodeType& type : nodeTypes) {
        if (!partitions.insert(type.partition).second)
            continue;
        config.push_back({cluster, toQString(type.partition), "MaxTime", toQString(formatClock(maxTimeLimit))});
        config.push_back({cluster, toQString(type.partition), "TRESBillingWeights",
                          type.gpuCount > 0 ? QStringLiteral("CPU=1,GRES/gpu=%1").arg(billingPerGpu) : "CPU=1"});
    }
    return config;
}

Reservation makeDemoReservation(const NodeReservation& planned, const Cluster& cluster,
                                const std::vector<Association>& associations)
{
    std::vector<Count> nodeIndices(planned.nodeCount);
    std::ranges::iota(nodeIndices, planned.firstNodeIndex);
    Reservation reservation{.cluster = toQString(clusterName),
                            .id = planned.id,
                            .name = toQString(planned.name),
                            .range = planned.range,
                            .flags = {"SPEC_NODES"},
                            .tres = {.cpuCount = planned.nodeCount * nodeTypes[Standard].cpuCount, .gpuCount = 0},
                            .nodeList = toQString(cluster.formatHostList(Standard, nodeIndices))};
    for (const Association& association : associations) {
        if (association.user.isEmpty() && std::ranges::contains(planned.accounts, association.account.toStdString()))
            reservation.associationIds.push_back(association.id);
    }
    return reservation;
}

Reservation makeMaintenanceReservation(TimeRange window, Count id, const std::vector<ClusterEvent>& events)
{
    const ClusterEvent& event =
        *std::ranges::find_if(events, [&](const ClusterEvent& other) { return other.range.contains(window.from); });
    return {.cluster = event.cluster,
            .id = id,
            .name = "maintenance",
            .range = window,
            .flags = {"MAINT", "SPEC_NODES", "ALL_NODES"},
            .tres = {.cpuCount = event.totals.cpuCount, .gpuCount = 0},
            .nodeList = event.nodeList,
            .associationIds = {rootAssociationId}};
}

} // namespace

std::vector<NodeReservation> planNodeReservations(TimeRange period)
{
    const auto getTime = [&](Count day, Count hour) {
        return period.from + day * secondsPerDay + hour * secondsPerHour;
    };
    // A field campaign in late July, and a course on ten Tuesdays from 1 September.
    std::vector<NodeReservation> reservations{
        {10, "monsoon-forecast", {getTime(207, 0), getTime(221, 0)}, 0, 8, {"climate", "oceans"}}};
    for (Count week = 0; week < 10; ++week) {
        const Count day = 243 + 7 * week;
        reservations.push_back(
            {11, "hpc-course", {getTime(day, 8), getTime(day, 18)}, 27, 1, {"astro", "fluids", "genomics", "oceans"}});
    }
    std::erase_if(reservations, [&](const NodeReservation& reservation) { return reservation.range.to > period.to; });
    return reservations;
}

Count computePriority(std::string_view qos, Seconds age)
{
    return qosWeight * (qos == "high" ? highQosPriority : defaultQosPriority) / highQosPriority +
           ageWeight * std::min(age, maxPriorityAge) / maxPriorityAge;
}

void addPolicyMetadata(const Cluster& cluster, ClusterMetadata& metadata)
{
    metadata.associations = makeDemoAssociations(cluster);
    metadata.qos = makeDemoQos(cluster);
    metadata.config = makeDemoConfig();
    for (Count id = 1; const TimeRange window : cluster.maintenanceWindows)
        metadata.reservations.push_back(makeMaintenanceReservation(window, id++, metadata.events));
    for (const NodeReservation& reservation : cluster.reservations)
        metadata.reservations.push_back(makeDemoReservation(reservation, cluster, metadata.associations));
}

} // namespace corehours::demo
