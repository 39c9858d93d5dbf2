// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/slurmdbd/schema_summary.h"

#include <map>
#include <memory>

namespace corehours::slurmdbd {

/// The column order of a table's rows in a dump.
struct RowLayout {
    Table table;
    std::span<const ColumnSpec> columns;
    std::vector<std::size_t> specIndices; ///< for each value in a row; see mapColumnIndices()
};

/// Tracks the current SQL statement of a dump. mysqldump and mariadb-dump escape line breaks in strings, so the start
/// of a line identifies its type, and lines of rows can be parsed independently.
class DumpScanner {
public:
    struct ScanResult {
        const std::shared_ptr<const RowLayout>* layout = nullptr; ///< null if the line contains no rows to parse
        std::string_view text;
    };

    /// Scans the next `line`, which excludes its line break. The layout pointer is valid until the next call.
    ScanResult scan(std::string_view line);

    /// Throws InputError unless the dump is complete and has a job table and any rows.
    void finish() const;

    std::uint64_t lineNumber() const { return m_lineNumber; }
    const SchemaSummary& schema() const { return m_schema; }

    /// Whether the dump has the footer that proves it is complete; `--compact` omits it.
    bool hasFooter() const { return m_hasFooter; }

private:
    enum class State { BetweenStatements, InCreateTable, InInsert };

    ScanResult scanStatement(std::string_view line);
    void scanHeaderOrFooterLine(std::string_view line);
    void beginCreateTable(std::string_view remaining);
    void continueCreateTable(std::string_view line);
    ScanResult beginInsert(std::string_view remaining);
    ScanResult continueInsert(std::string_view line);
    void selectLayout(const std::string& tableName, std::vector<std::string> columns);

    State m_state = State::BetweenStatements;
    std::uint64_t m_lineNumber = 0;
    std::string m_database;
    std::map<std::string, std::vector<std::string>> m_columnNamesByTable;
    Table m_createdTable;
    SchemaSummary m_schema;
    std::string m_insertPrefix; ///< the last INSERT statement up to its rows
    std::shared_ptr<const RowLayout> m_layout;
    bool m_expectsFooter = false;
    bool m_expectsCommit = false;
    bool m_hasFooter = false;
    bool m_hasJobTable = false;
    bool m_hasRows = false;
};

} // namespace corehours::slurmdbd
