// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/slurmdbd/database_connection.h"
#include "model/sources/formats/slurmdbd/schema_summary.h"

namespace corehours::slurmdbd {

/// A table on the server, with the SQL fragments that reference it.
struct LiveTable {
    Table table;
    QString quotedName;
    QString selectFrom; ///< `SELECT columns FROM table`; decode its rows with a RowUnpacker
    std::uint64_t estimatedRowCount = 0;
};

/// Splits a packed row into cells. Concatenating cells on the server is faster than fetching each through Qt's driver,
/// so a row is sent as one string with a NUL after each value. Slurm's strings are C strings and contain no NUL.
class RowUnpacker {
public:
    /// Returns the cells in the order of getColumnSpecs(), valid until the next call. Throws InputError.
    Cells operator()(const LiveTable& liveTable, Cells packedRow);

private:
    std::vector<Cell> m_cells;
};

/// The tables to read, as listed in information_schema.
class LiveSchema {
public:
    /// Selects the clusters listed in `login`. Throws InputError if the database is not Slurm's or lacks one of them.
    LiveSchema(DatabaseConnection& connection, const DatabaseLogin& login);

    const std::vector<LiveTable>& tables() const { return m_tables; }
    const SchemaSummary& summary() const { return m_summary; }

    /// Null if there is no such table.
    const LiveTable* findTable(TableKind kind, std::string_view cluster = {}) const;

    /// Every cluster in the database, including unselected ones.
    const QStringList& clusters() const { return m_clusters; }

    std::uint64_t estimateJobCount() const;

private:
    std::vector<LiveTable> m_tables;
    QStringList m_clusters;
    SchemaSummary m_summary;
};

} // namespace corehours::slurmdbd
