// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"
#include "model/sources/formats/slurmdbd/tres_ids.h"

// The QoS and association tables, converted to what sacctmgr lists. Their rows refer to tables that may come later in a
// dump, so TRES and QoS ids are resolved in appendTo().
namespace corehours::slurmdbd {

class QosTable {
public:
    void addRow(Cells row);

    /// Includes deleted QoS, which old jobs refer to.
    const std::map<std::uint64_t, QString>& namesById() const { return m_namesById; }

    /// Appends the QoS that are not deleted.
    void appendTo(std::vector<Qos>& qosList, const TresNames& tresNames) const;

private:
    std::map<std::uint64_t, QString> m_namesById;
    std::vector<Qos> m_qos;
};

class AssociationTable {
public:
    void addRow(Cells row);

    /// Appends the associations with the QoS and the Max limits that they inherit from their accounts.
    void appendTo(std::vector<Association>& associations, const QString& cluster, const TresNames& tresNames,
                  const QosTable& qosTable) const;

private:
    struct Entry {
        Association association;
        QString qosIds;     ///< `,1,2,`; if empty, the parent's apply
        QString qosChanges; ///< `,+3,-1`, relative to the parent's
    };

    std::vector<Entry> m_entries;
};

} // namespace corehours::slurmdbd
