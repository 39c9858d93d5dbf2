// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/live_schema.h"

#include "model/data/dictionary.h"
#include "model/sources/formats/slurmdbd/tres_ids.h"
#include "model/support/errors.h"

#include <cstring>
#include <map>

namespace corehours::slurmdbd {
namespace {

QString quoteSqlName(std::string_view name)
{
    return u'`' + toQString(name).replace(u'`', QStringLiteral("``")) + u'`';
}

struct LiveColumns {
    std::vector<std::string> names;
    std::vector<bool> isNullable;
};

LiveTable makeLiveTable(const Table& table, const LiveColumns& columns)
{
    QStringList selectExpressions;
    for (const ColumnSpec& column : getColumnSpecs(table.kind))
        selectExpressions << (column.isText ? QStringLiteral("''") : QString::number(noValue32));
    const std::vector<std::size_t> specIndices = mapColumnIndices(table, columns.names);
    for (std::size_t column = 0; column < specIndices.size(); ++column) {
        // CONCAT_WS would skip a NULL.
        const QString expressionTemplate =
            columns.isNullable[column] ? QStringLiteral("IFNULL(%1,'')") : QStringLiteral("%1");
        if (specIndices[column] != ignoredColumn)
            selectExpressions[qsizetype(specIndices[column])] =
                expressionTemplate.arg(quoteSqlName(columns.names[column]));
    }
    // A binary separator prevents character set conversion between the columns.
    const QString name = quoteSqlName(table.name);
    return {
        table, name,
        QStringLiteral("SELECT CONCAT_WS(CAST(0x00 AS BINARY),%1,'') FROM %2").arg(selectExpressions.join(u','), name)};
}

std::map<std::string, LiveColumns> queryColumnsByTable(DatabaseConnection& connection)
{
    const SqlRows rows =
        connection.select(QStringLiteral("SELECT table_name, column_name, is_nullable FROM "
                                         "information_schema.columns WHERE table_schema = DATABASE()"));
    std::map<std::string, LiveColumns> tables;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        LiveColumns& columns = tables[std::string(rows[row][0].text)];
        columns.names.emplace_back(rows[row][1].text);
        columns.isNullable.push_back(rows[row][2].text != "NO");
    }
    return tables;
}

void queryRowEstimates(DatabaseConnection& connection, std::vector<LiveTable>& tables)
{
    const SqlRows rows = connection.select(
        QStringLiteral("SELECT table_name, table_rows FROM information_schema.tables WHERE table_schema = DATABASE()"));
    std::map<std::string_view, std::uint64_t> estimates;
    for (std::size_t row = 0; row < rows.size(); ++row)
        estimates[rows[row][0].text] = rows[row][1].number;
    for (LiveTable& liveTable : tables)
        liveTable.estimatedRowCount = estimates[liveTable.table.name];
}

} // namespace

Cells RowUnpacker::operator()(const LiveTable& liveTable, Cells packedRow)
{
    const std::span<const ColumnSpec> columns = getColumnSpecs(liveTable.table.kind);
    const auto throwMalformedRow = [&] {
        throw InputError(QStringLiteral("A row of %1 contains a NUL byte in a string, or exceeds the server's "
                                        "max_allowed_packet. Open a dump of the database instead.")
                             .arg(toQString(liveTable.table.name)));
    };
    m_cells.resize(columns.size());
    const char* cursor = packedRow.front().text.data();
    const char* const end = cursor + packedRow.front().text.size();
    for (std::size_t specIndex = 0; specIndex < columns.size(); ++specIndex) {
        if (cursor == end)
            throwMalformedRow();
        const char* const valueStart = cursor;
        const bool isNegative = *cursor == '-';
        cursor += isNegative ? 1 : 0;
        const std::uint64_t magnitude = columns[specIndex].isText ? 0 : consumeDigits(cursor, end);
        if (cursor == end || *cursor != '\0')
            cursor = static_cast<const char*>(std::memchr(cursor, '\0', std::size_t(end - cursor)));
        if (cursor == nullptr)
            throwMalformedRow();
        m_cells[specIndex] = columns[specIndex].isText ? Cell{.text = {valueStart, cursor}}
                                                       : Cell{.number = isNegative ? -magnitude : magnitude};
        ++cursor;
    }
    if (cursor != end)
        throwMalformedRow();
    return m_cells;
}

LiveSchema::LiveSchema(DatabaseConnection& connection, const DatabaseLogin& login)
{
    for (const auto& [name, columns] : queryColumnsByTable(connection)) {
        const std::optional<Table> table = identifyTable({}, name);
        if (!table)
            continue;
        const QString cluster = toQString(table->cluster);
        if (table->kind == TableKind::Jobs)
            m_clusters << cluster;
        // Slurm stores cluster names in lower case, regardless of slurm.conf.
        if (cluster.isEmpty() || login.clusters.isEmpty() || login.clusters.contains(cluster, Qt::CaseInsensitive)) {
            m_tables.push_back(makeLiveTable(*table, columns));
            m_summary.addTable(*table, columns.names);
        }
    }
    if (m_clusters.isEmpty() || findTable(TableKind::Tres) == nullptr) {
        throw InputError(QStringLiteral("The database %1 is not Slurm's accounting database, or the user %2 may not "
                                        "read its job tables and tres_table.")
                             .arg(login.database, login.user));
    }
    for (const QString& cluster : login.clusters) {
        if (!m_clusters.contains(cluster, Qt::CaseInsensitive)) {
            throw InputError(QStringLiteral("The database has no cluster %1. It has: %2.")
                                 .arg(cluster, m_clusters.join(QStringLiteral(", "))));
        }
    }
    queryRowEstimates(connection, m_tables);
}

const LiveTable* LiveSchema::findTable(TableKind kind, std::string_view cluster) const
{
    const auto found = std::ranges::find_if(m_tables, [&](const LiveTable& liveTable) {
        return liveTable.table.kind == kind && liveTable.table.cluster == cluster;
    });
    return found == m_tables.end() ? nullptr : &*found;
}

std::uint64_t LiveSchema::estimateJobCount() const
{
    std::uint64_t jobCount = 0;
    for (const LiveTable& liveTable : m_tables)
        jobCount += liveTable.table.kind == TableKind::Jobs ? liveTable.estimatedRowCount : 0;
    return jobCount;
}

} // namespace corehours::slurmdbd
