// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"
#include "model/data/column_descriptor.h"

#include <functional>

namespace corehours {

/// Maps `text`, a value like those of the run column `column`.
using NameMapper = std::function<QString(const ColumnDescriptor& column, const QString& text)>;

/// What to do with each kind of value that can identify a person, a group or a site. The defaults keep it.
struct MetadataRewriteRules {
    /// An empty result removes a name from a list.
    NameMapper mapName = [](const ColumnDescriptor&, const QString& text) { return text; };

    /// `noiseSelector` identifies the node or reservation that the time belongs to.
    std::function<Time(Time time, Count noiseSelector)> mapTime = [](Time time, Count) { return time; };

    /// For the ids of associations and reservations, which sacctmgr resolves to names.
    std::function<Count(Count id)> mapAssociationId = std::identity();
    std::function<Count(Count id)> mapReservationId = std::identity();

    /// Whether to keep the exact amounts granted to and used by each account: GrpTRESMins and sshare's rows.
    bool keepsAccountAmounts = true;
};

/// Returns `metadata` with `rules` applied, and without free text. It is the only way by which metadata enters a subset
/// or an anonymized dataset, and does not compile until it handles every list and member.
ClusterMetadata rewriteMetadata(const ClusterMetadata& metadata, const MetadataRewriteRules& rules);

/// Like rewriteMetadata(), for the nodes of a site's settings.
void renameNodes(std::vector<Node>& nodes, const NameMapper& mapName);

/// Removes the licenses from the TRES list `tres`: their names often identify their owners, and no metric uses them.
QString removeLicenses(const QString& tres);

} // namespace corehours
