// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/node_events.h"
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/cluster_files.h"
#include "model/sources/formats/nodes/node_values.h"
#include "model/sources/formats/nodes/sacctmgr_cells.h"

namespace corehours {
namespace {

bool isEventHeader(const QStringList& columnNames)
{
    return columnNames.contains("NODENAME") && columnNames.contains("TIMESTART") && columnNames.contains("TIMEEND");
}

/// Returns StateRaw, or an approximation from the name and suffix in the State column.
std::uint32_t parseEventState(const TextTable::Row& row)
{
    constexpr std::uint32_t down = 1, future = 6, poweredDown = 0x1000, maintenance = 0x8000;
    if (const Count rawState = parseNodeNumber(row[{"STATERAW"}]); isKnown(rawState))
        return rawState;
    const QString stateName = row[{"STATE"}].toUpper();
    if (stateName.startsWith("MAINT") || stateName.endsWith('$'))
        return maintenance;
    if (stateName.startsWith("POW") || stateName.endsWith('~'))
        return poweredDown;
    return stateName.startsWith("FUT") ? future : stateName.isEmpty() ? 0 : down;
}

} // namespace

bool isEventList(std::string_view head)
{
    return TextTable::containsHeader(head, isEventHeader);
}

void readEventList(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("sacctmgr show event");
    const QStringList lines = readClusterLines(bytes, source);
    ListTimeParser parseTime(context, lines);
    TextTable(lines, isEventHeader).forEachRow(source, [&](const TextTable::Row& row) {
        const auto skipRow = [&](const char* reason) {
            source.addNote(ImportNote::Severity::Skipped, reason, formatLineLocation(row.lineIndex));
        };
        const std::optional<Time> start = parseTime(row[{"TIMESTART"}]), end = parseTime(row[{"TIMEEND"}]);
        if (!start || !isKnown(*start) || !end)
            return skipRow(invalidTimeRangeReason);
        const EventRow event{
            getRowCluster(row, context), row[{"NODENAME"}],     *start,         *end, parseEventState(row),
            row[{"TRES"}].toStdString(), row[{"CLUSTERNODES"}], row[{"REASON"}]};
        if (event.cluster.endsWith('+') || event.node.endsWith('+') || event.clusterNodes.endsWith('+') ||
            event.tres.ends_with('+'))
            return skipRow(truncatedNameReason);
        if (event.node.isEmpty() && event.state == 0 && event.tres.empty())
            return skipRow("a cluster event requires the TRES column");
        addNodeEvent(event, context.builder.metadata());
    });
}

} // namespace corehours
