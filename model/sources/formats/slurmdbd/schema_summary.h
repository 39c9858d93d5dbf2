// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/source_info.h"
#include "model/sources/formats/slurmdbd/slurmdbd_schema.h"

#include <map>

namespace corehours::slurmdbd {

/// The tables and columns that a dump contains, or that an account may read.
class SchemaSummary {
public:
    /// `columnNames` is empty if only the table's existence is known.
    void addTable(const Table& table, const std::vector<std::string>& columnNames = {});

    /// Returns the major protocol version of slurmdbd, or zero if it is unknown. `rpcVersion`, from cluster_table, is
    /// the controller's: it can be older than slurmdbd's, and is zero if no controller has registered.
    unsigned inferProtocol(std::uint64_t rpcVersion) const;

    /// Adds a note to `source` for each cluster that lacks tables or columns that `protocol` has. The note names them
    /// between `prefix` and `advice`.
    void reportMissingParts(unsigned protocol, const QString& prefix, const QString& advice, SourceInfo& source) const;

private:
    using MissingColumns = std::map<TableKind, std::vector<const ColumnSpec*>>;

    std::map<std::string, MissingColumns> m_tablesByCluster; ///< shared tables are under the empty name
    unsigned m_minProtocol = 0;
};

} // namespace corehours::slurmdbd
