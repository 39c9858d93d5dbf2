// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/dump_scanner.h"

#include "model/data/dictionary.h"
#include "model/support/errors.h"

#include <algorithm>

namespace corehours::slurmdbd {
namespace {

bool isSqlWhitespace(char character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

std::string_view trimSql(std::string_view text)
{
    while (!text.empty() && isSqlWhitespace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSqlWhitespace(text.back()))
        text.remove_suffix(1);
    return text;
}

/// If `text` starts with `token`, removes it and the following whitespace, and returns true.
bool consumeSqlToken(std::string_view& text, std::string_view token)
{
    if (!text.starts_with(token))
        return false;
    text = trimSql(text.substr(token.size()));
    return true;
}

/// Removes and returns an identifier that is unquoted, in backticks or, with `--compatible=ansi`, in double quotes.
std::string consumeSqlIdentifier(std::string_view& text)
{
    if (!text.starts_with('`') && !text.starts_with('"')) {
        std::string name(text.substr(0, text.find_first_of(" \t(),;")));
        consumeSqlToken(text, name);
        return name;
    }
    std::string name;
    std::size_t offset = 1;
    for (; offset < text.size(); ++offset) {
        if (text[offset] == text[0] && (++offset == text.size() || text[offset] != text[0]))
            break;
        name += text[offset];
    }
    text = trimSql(text.substr(offset));
    return name;
}

[[noreturn]] void throwTruncatedDump(std::uint64_t lineNumber)
{
    throw InputError(QStringLiteral("The dump is cut short at line %1. Create or copy it again.").arg(lineNumber));
}

} // namespace

DumpScanner::ScanResult DumpScanner::scan(std::string_view line)
{
    ++m_lineNumber;
    line = trimSql(line);
    if (line.empty())
        return {};
    if (m_state == State::InInsert)
        return continueInsert(line);
    if (m_state == State::BetweenStatements)
        return scanStatement(line);
    continueCreateTable(line);
    return {};
}

DumpScanner::ScanResult DumpScanner::scanStatement(std::string_view line)
{
    if (consumeSqlToken(line, "INSERT ") || consumeSqlToken(line, "REPLACE "))
        return beginInsert(line);
    if (line.starts_with('(') && m_layout) {
        throw InputError(
            QStringLiteral("The dump is damaged: line %1 contains a row outside any INSERT.").arg(m_lineNumber));
    }
    if (consumeSqlToken(line, "CREATE TABLE ")) {
        beginCreateTable(line);
    } else if (consumeSqlToken(line, "USE ")) {
        m_database = consumeSqlIdentifier(line);
        m_insertPrefix.clear();
    } else if (consumeSqlToken(line, "LOCK TABLES ")) { // with --no-create-info, the only trace of an empty table
        if (const std::optional<Table> table = identifyTable(m_database, consumeSqlIdentifier(line)))
            m_schema.addTable(*table);
    } else {
        scanHeaderOrFooterLine(line);
    }
    return {};
}

void DumpScanner::scanHeaderOrFooterLine(std::string_view line)
{
    // A dump begins by saving the SQL mode and ends by restoring it, with or without comments.
    constexpr std::string_view databaseLabel = "Database: ";
    const auto findInLine = [line](std::string_view substring) { return line.find(substring); };
    if (m_lineNumber == 1 && findInLine("\r") != line.npos)
        throw InputError(QStringLiteral("The dump's lines end in carriage returns alone. Convert them to line feeds."));
    if (line.starts_with("-- Host: ") && findInLine(databaseLabel) != line.npos) {
        m_database = line.substr(findInLine(databaseLabel) + databaseLabel.size());
        m_insertPrefix.clear();
    } else if (findInLine("SET @OLD_SQL_MODE=@@SQL_MODE") != line.npos) {
        if (std::exchange(m_expectsFooter, true))
            throwTruncatedDump(m_lineNumber);
    } else if (findInLine("SET SQL_MODE=@OLD_SQL_MODE") != line.npos) {
        m_expectsFooter = false;
        m_hasFooter = true;
    } else if (line == "START TRANSACTION;" && !m_expectsFooter) { // phpMyAdmin's header
        m_expectsCommit = true;
    } else if (line == "COMMIT;" && std::exchange(m_expectsCommit, false)) {
        m_hasFooter = true;
    }
}

void DumpScanner::beginCreateTable(std::string_view remaining)
{
    consumeSqlToken(remaining, "IF NOT EXISTS ");
    const std::string name = consumeSqlIdentifier(remaining);
    const std::optional<Table> table = identifyTable(m_database, name);
    m_insertPrefix.clear();
    m_layout.reset();
    if (!table)
        return;
    m_hasJobTable = m_hasJobTable || table->kind == TableKind::Jobs;
    m_createdTable = *table;
    m_columnNamesByTable[name].clear();
    m_state = remaining.ends_with(';') ? State::BetweenStatements : State::InCreateTable;
}

void DumpScanner::continueCreateTable(std::string_view line)
{
    constexpr std::string_view constraintKeywords[] = {"PRIMARY ", "UNIQUE ", "KEY ", "CONSTRAINT ", "FULLTEXT "};
    std::vector<std::string>& columnNames = m_columnNamesByTable[m_createdTable.name];
    if (line.starts_with(')')) {
        m_state = State::BetweenStatements;
        m_schema.addTable(m_createdTable, columnNames);
    } else if (std::ranges::none_of(constraintKeywords,
                                    [line](std::string_view token) { return line.starts_with(token); })) {
        columnNames.push_back(consumeSqlIdentifier(line));
    }
}

DumpScanner::ScanResult DumpScanner::beginInsert(std::string_view remaining)
{
    m_state = State::InInsert;
    // With --skip-extended-insert, every row repeats the same INSERT prefix.
    if (!m_insertPrefix.empty() && consumeSqlToken(remaining, m_insertPrefix))
        return continueInsert(remaining);

    const std::string_view statement = remaining;
    for (const std::string_view token : {"DELAYED ", "IGNORE ", "INTO "})
        consumeSqlToken(remaining, token);
    const std::string tableName = consumeSqlIdentifier(remaining);
    std::vector<std::string> columns;
    for (bool hasMoreColumns = consumeSqlToken(remaining, "("); hasMoreColumns;
         hasMoreColumns = consumeSqlToken(remaining, ","))
        columns.push_back(consumeSqlIdentifier(remaining));
    consumeSqlToken(remaining, ")");
    if (!remaining.starts_with("VALUES")) {
        throw InputError(
            QStringLiteral("The dump is cut short or damaged: the INSERT in line %1 has no VALUES.").arg(m_lineNumber));
    }
    m_insertPrefix =
        statement.substr(0, std::size_t(remaining.data() - statement.data()) + std::string_view("VALUES").size());
    consumeSqlToken(remaining, "VALUES");
    selectLayout(tableName, std::move(columns));
    return continueInsert(remaining);
}

DumpScanner::ScanResult DumpScanner::continueInsert(std::string_view line)
{
    if (line.empty())
        return {};
    if (line[0] != '(' && line[0] != ',' && line[0] != ';') {
        throw InputError(
            QStringLiteral("The dump is damaged: line %1 is inside an INSERT but is not a row.").arg(m_lineNumber));
    }
    if (line.ends_with(';')) {
        m_state = State::BetweenStatements;
        line.remove_suffix(1);
    }
    return {m_layout ? &m_layout : nullptr, line};
}

void DumpScanner::selectLayout(const std::string& tableName, std::vector<std::string> columns)
{
    m_layout.reset();
    const std::optional<Table> table = identifyTable(m_database, tableName);
    if (!table)
        return;
    if (columns.empty())
        columns = m_columnNamesByTable[tableName];
    if (columns.empty()) {
        throw InputError(
            QStringLiteral("The dump has no column names for table %1. Create it without --no-create-info, "
                           "or with --complete-insert.")
                .arg(toQString(tableName)));
    }
    m_hasJobTable = m_hasJobTable || table->kind == TableKind::Jobs;
    m_hasRows = true;
    m_schema.addTable(*table, columns);
    m_layout =
        std::make_shared<RowLayout>(RowLayout{*table, getColumnSpecs(table->kind), mapColumnIndices(*table, columns)});
}

void DumpScanner::finish() const
{
    if (m_state != State::BetweenStatements || m_expectsFooter || m_expectsCommit)
        throwTruncatedDump(m_lineNumber);
    if (!m_hasJobTable)
        throw InputError(QStringLiteral("This SQL dump is not of Slurm's accounting database: it has no job table."));
    if (!m_hasRows)
        throw InputError(QStringLiteral(
            "The dump has no jobs: it holds the structure of its tables, but no rows. Create it again with the data."));
}

} // namespace corehours::slurmdbd
