// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/schema_summary.h"

#include "model/data/dictionary.h"

#include <QLocale>

#include <algorithm>

namespace corehours::slurmdbd {
namespace {

struct ReleaseMarker {
    TableKind kind;
    std::string_view addedColumn;
    Protocol protocol;
};

// Slurm 25.11 has the columns of 25.05.
constexpr ReleaseMarker releaseMarkers[] = {
    {TableKind::Steps, "step_het_comp", Slurm2011},  {TableKind::Jobs, "submit_line", Slurm2108},
    {TableKind::Jobs, "env_hash_inx", Slurm2205},    {TableKind::Jobs, "failed_node", Slurm2302},
    {TableKind::Associations, "lineage", Slurm2311}, {TableKind::Jobs, "std_in", Slurm2405},
    {TableKind::Jobs, "restart_cnt", Slurm2411},     {TableKind::Jobs, "segment_size", Slurm2505},
    {TableKind::Jobs, "oversubscribe", Slurm2605},   {TableKind::Jobs, "slurm_rc", Slurm2611},
};

constexpr std::pair<TableKind, const char*> optionalTableContents[] = {
    {TableKind::Steps, "measured use"},
    {TableKind::Associations, "users and accounts"},
    {TableKind::Events, "capacity and downtime"},
    {TableKind::Reservations, "reservations"},
    {TableKind::Suspensions, "when jobs were suspended"},
    {TableKind::DailyUsage, "the time zone"},
    {TableKind::Qos, "QoS"},
};

} // namespace

void SchemaSummary::addTable(const Table& table, const std::vector<std::string>& columnNames)
{
    std::vector<const ColumnSpec*>& missingColumns = m_tablesByCluster[table.cluster][table.kind];
    if (columnNames.empty())
        return;
    missingColumns.clear();
    for (const ColumnSpec& column : getColumnSpecs(table.kind)) {
        if (!std::ranges::contains(columnNames, column.name))
            missingColumns.push_back(&column);
    }
    for (const ReleaseMarker& marker : releaseMarkers) {
        if (marker.kind == table.kind && std::ranges::contains(columnNames, marker.addedColumn))
            m_minProtocol = std::max<unsigned>(m_minProtocol, marker.protocol);
    }
}

unsigned SchemaSummary::inferProtocol(std::uint64_t rpcVersion) const
{
    return std::max<unsigned>(m_minProtocol, std::uint8_t(rpcVersion >> 8));
}

void SchemaSummary::reportMissingParts(unsigned protocol, const QString& prefix, const QString& advice,
                                       SourceInfo& source) const
{
    const auto sharedTables = m_tablesByCluster.find({});
    for (auto [cluster, tables] : m_tablesByCluster) {
        if (!tables.contains(TableKind::Jobs))
            continue;
        if (sharedTables != m_tablesByCluster.end())
            tables.insert_range(sharedTables->second);
        QStringList parts;
        for (const auto& [kind, content] : optionalTableContents) {
            if (!tables.contains(kind))
                parts << QStringLiteral("%1 (%2)").arg(toQString(getTableName(kind)), QLatin1StringView(content));
        }
        for (const auto& [kind, missingColumns] : tables) {
            for (const ColumnSpec* column : missingColumns) {
                if (column->firstProtocol <= protocol)
                    parts << toQString(getTableName(kind)) + u'.' + toQString(column->name);
            }
        }
        if (parts.isEmpty())
            continue;
        const QString list = QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(parts);
        source.addNote(ImportNote::Severity::Notice, QStringLiteral("%1 %2. %3").arg(prefix, list, advice),
                       QStringLiteral("cluster ") + toQString(cluster));
    }
}

} // namespace corehours::slurmdbd
