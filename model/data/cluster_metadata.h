// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/scheduling_policy.h"
#include "model/slurm/tres.h"

#include <QString>
#include <QStringList>

// Cluster data other than job records. An empty cluster name means that the source does not specify one.
namespace corehours {

struct Node {
    QString cluster;
    QString name;
    Count cpuCount = unknown<Count>;
    Mebibytes memory = unknown<Mebibytes>;
    Count gpuCount = unknown<Count>;
    Count threadsPerCore = unknown<Count>;
    QStringList partitions;
    bool isEstimate = false;
    std::vector<GpuCount> gpuTypes; ///< empty if unknown; otherwise the counts add up to `gpuCount`
    Count shardCount = unknown<Count>;
    Count mpsCount = unknown<Count>;
    bool hasUnaccountedGpus = false; ///< the node has GPUs that AccountingStorageTRES does not list
    bool operator==(const Node&) const = default;
};

/// A row of slurmdbd's event table: the cluster's total TRES and node list during `range`.
struct ClusterEvent {
    QString cluster;
    TimeRange range;
    Tres totals;
    QString nodeList;
};

/// An interval during which a node, or the part of it in `tres`, was out of service.
struct Outage {
    QString cluster;
    QString node;
    TimeRange range;
    Tres tres;
    QString reason;
    bool isPlanned = false;       ///< reported by sreport as PLND Down
    Count state = unknown<Count>; ///< StateRaw

    bool isInMaintenance() const { return (valueOr(state, 0) & 0x8000) != 0; }
};

/// What all jobs used of a reservation during `range`, which is at most an hour.
struct ReservationUse {
    TimeRange range;
    double cpuSeconds = 0;
    double runSeconds = 0;
    bool operator==(const ReservationUse&) const = default;
};

/// A row of slurmdbd's reservation table. A change to a reservation can add a row with the same `id`.
struct Reservation {
    QString cluster;
    Count id = unknown<Count>;
    QString name;
    TimeRange range;
    Time forcedStart = unknown<Time>; ///< time_force
    QStringList flags;                ///< as sacctmgr prints them, such as `MAINT`
    Tres tres;
    QString nodeList;
    std::vector<std::int64_t> associationIds; ///< negative for a denied association
    std::vector<ReservationUse> recordedUse;  ///< set in a subset, which may lack some of those jobs
};

/// An entry of the account tree: an account under its parent, or a user in an account.
struct Association {
    QString cluster;
    QString account;
    QString user;   ///< empty for the account itself
    QString parent; ///< the account's parent; empty for the root
    Count shares = unknown<Count>;
    bool isDeleted = false;
    Count id = unknown<Count>;
    QString partition; ///< set if the association applies to one partition only
    Limits limits;
    QStringList qosNames;
    bool usesParentShares = false; ///< Fairshare=parent; `shares` is then unknown
    bool mayBeDeleted = false;     ///< from a list that includes deleted associations without marking them

    bool isCurrent() const { return !isDeleted && !mayBeDeleted; }
};

struct ClusterMetadata {
    std::vector<Node> nodes;
    std::vector<ClusterEvent> events;
    std::vector<Outage> outages;
    std::vector<Association> associations;
    std::vector<ClusterEvent> controllerOutages;
    std::vector<Reservation> reservations;
    std::vector<Qos> qos;
    std::vector<ConfigEntry> config;
    std::vector<ShareSample> shareSamples;

    /// Sorts each list and merges the entries that appear in several sources. For reservations, associations, QoS
    /// and parameters, the later entry in the list takes precedence.
    void mergeDuplicates();
};

/// Calls `visit(metadata.list...)` for every list of ClusterMetadata.
void forEachMetadataList(auto visit, auto&... metadata)
{
    visit(metadata.nodes...);
    visit(metadata.events...);
    visit(metadata.outages...);
    visit(metadata.associations...);
    visit(metadata.controllerOutages...);
    visit(metadata.reservations...);
    visit(metadata.qos...);
    visit(metadata.config...);
    visit(metadata.shareSamples...);
}

} // namespace corehours
