// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/query/rollup/interval_index.h"
#include "model/query/rollup/rollup_rules.h"
#include "model/query/rollup/tres_amounts.h"

#include <QHash>

namespace corehours {

/// The capacity, outages and reservations of the nodes of one cluster that pass a view's filters.
class RollupScope {
public:
    struct CapacityInterval {
        TimeRange range;
        TresAmounts size;
    };
    struct NodeOutage {
        TimeRange range;
        TresAmounts size;
        QString node;
        bool isPlanned = false;
    };
    struct ReservationRow {
        std::size_t index = 0; ///< into ClusterMetadata::reservations
        TimeRange range;
        TresAmounts size;
        bool isMaintenance = false;
        bool ignoresJobs = false;
        double selectedShare = 1; ///< of the reservation's nodes; `size` includes it
    };

    RollupScope(const QueryContext& context, const QString& clusterName);

    const RollupRules& getRules(Time time) const
    {
        return *std::find_if(m_rules.begin(), m_rules.end() - 1,
                             [time](const RollupRules& rules) { return rules.validUntil >= time; });
    }

    /// Calls `visit(index, overlap)` for each of `reservations` that includes `node` during `range`.
    void forEachReservationOfNode(const QString& node, TimeRange range, auto visit) const
    {
        for (const std::size_t nodeListIndex : m_nodeListsByNode.value(node))
            m_reservationsByNodeList[nodeListIndex].forEachOverlap(range, visit);
    }

    QString cluster;
    std::vector<CapacityInterval> capacity; ///< sorted
    std::vector<NodeOutage> outages;
    std::vector<TimeRange> controllerOutages; ///< sorted
    std::vector<ReservationRow> reservations; ///< sorted by start
    bool isDowntimeKnown = false;

private:
    class NodeSelection;

    void addCapacity(const QueryContext& context, const NodeSelection& selection);
    void addReservations(const Dataset& data, const NodeSelection& selection);
    void addOutages(const Dataset& data, const NodeSelection& selection);

    std::vector<RollupRules> m_rules;
    std::vector<IntervalIndex> m_reservationsByNodeList;
    QHash<QString, QList<std::size_t>> m_nodeListsByNode;
};

/// Returns the filters that select hardware: those on cluster, partition, node and GPU type.
std::vector<Filter> selectHardwareFilters(std::vector<Filter> filters);

} // namespace corehours
