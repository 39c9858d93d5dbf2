// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/sacctmgr_cells.h"

namespace corehours {

QString getRowCluster(const TextTable::Row& row, const ReadContext& context)
{
    const QString cluster = row[{"CLUSTER"}];
    return cluster.isEmpty() ? context.options.cluster : cluster;
}

bool hasTruncatedCell(const QStringList& cells)
{
    return std::ranges::any_of(cells, [](const QString& cell) { return cell.endsWith('+'); });
}

ListTimeParser::ListTimeParser(const ReadContext& context, const QStringList& lines)
    : m_context(context), m_utcConverter(context.options.zone),
      m_dateOrder(findDateOrderEvidence(lines.join('\n').toStdString()).order())
{
}

std::optional<Time> ListTimeParser::operator()(const QString& text)
{
    const Timestamp timestamp = parseTimestamp(text.toStdString(), m_dateOrder).value_or(Timestamp());
    if (timestamp.kind == Timestamp::Kind::Never || timestamp.kind == Timestamp::Kind::Utc)
        return timestamp.seconds;
    if (timestamp.kind != Timestamp::Kind::Local)
        return std::nullopt;
    m_context.builder.currentSource().zone = m_context.options.zone.id();
    return m_utcConverter.toUtc(timestamp.seconds).time;
}

} // namespace corehours
