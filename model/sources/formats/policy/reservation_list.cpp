// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/sacctmgr_cells.h"
#include "model/sources/formats/policy/policy_cells.h"
#include "model/sources/formats/policy/policy_files.h"

namespace corehours {
namespace {

/// `sreport reservation` has Start and End instead, and the list of events has no Name, Assocs or UnusedWall.
bool isReservationHeader(const QStringList& columnNames)
{
    return (columnNames.contains("NAME") || columnNames.contains("ASSOCS") || columnNames.contains("UNUSEDWALL")) &&
           columnNames.contains("TIMESTART") && columnNames.contains("TIMEEND") && !columnNames.contains("JOBID") &&
           !columnNames.contains("USER");
}

/// Returns nullopt if `text` is not a list of integers, such as `7,-9`.
std::optional<std::vector<std::int64_t>> parseReservationAssociations(const QString& text)
{
    std::vector<std::int64_t> ids;
    for (const QString& item : text.split(',', Qt::SkipEmptyParts)) {
        bool isNumber = false;
        ids.push_back(item.toLongLong(&isNumber));
        if (!isNumber)
            return std::nullopt;
    }
    return ids;
}

void reportMissingReservationColumns(const TextTable& table, SourceInfo& source)
{
    static constexpr std::pair<const char*, const char*> reasonByColumn[] = {
        {"ID", "there is no ID column, so jobs cannot be matched to reservations by ReservationId"},
        {"FLAGS", "there is no Flags column, so maintenance cannot be told from other reservations"},
        {"NODENAME", "there is no NodeName column, so outages of reserved nodes cannot be found"},
        {"ASSOCS", "there is no Associations column, so unused time is charged to no account"},
    };
    for (const auto& [column, reason] : reasonByColumn) {
        if (!table.hasColumn(column))
            source.addNote(ImportNote::Severity::Warning, reason);
    }
}

} // namespace

bool isReservationList(std::string_view head)
{
    return TextTable::containsHeader(head, isReservationHeader);
}

void readReservationList(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("sacctmgr show reservation");
    const QStringList lines = readClusterLines(bytes, source);
    ListTimeParser parseTime(context, lines);
    const TextTable table(lines, isReservationHeader);
    reportMissingReservationColumns(table, source);
    table.forEachRow(source, [&](const TextTable::Row& row) {
        const auto skipRow = [&](const char* reason) {
            source.addNote(ImportNote::Severity::Skipped, reason, formatLineLocation(row.lineIndex));
        };
        const std::optional<Time> start = parseTime(row[{"TIMESTART"}]), end = parseTime(row[{"TIMEEND"}]);
        if (!start || !isKnown(*start) || !end)
            return skipRow(invalidTimeRangeReason);
        if (*end < *start)
            return skipRow("TimeEnd is before TimeStart");
        const QString cluster = getRowCluster(row, context);
        if (hasTruncatedCell(
                {cluster, row[{"NAME"}], row[{"FLAGS"}], row[{"TRES"}], row[{"NODENAME"}], row[{"ASSOCS"}]}))
            return skipRow("a value is truncated with +. Run sacctmgr with -P");
        auto associationIds = parseReservationAssociations(row[{"ASSOCS"}]);
        if (!associationIds)
            return skipRow("Assocs is not a list of association ids, such as 7,9");

        const PolicyCellParser parser(row, source);
        Reservation reservation{.cluster = cluster,
                                .id = parser.parseCount({"ID"}),
                                .name = row[{"NAME"}],
                                .range = {*start, valueOr(*end, TimeRange::maxTime)},
                                .flags = parser.parseList({"FLAGS"}),
                                .tres = parseTres(parser.parseTresList({"TRES"}).toStdString()),
                                .nodeList = row[{"NODENAME"}],
                                .associationIds = std::move(*associationIds)};
        for (QString& flag : reservation.flags)
            flag = flag.toUpper();
        if (row[{"TRES"}].isEmpty())
            source.addNote(ImportNote::Severity::Warning, "a reservation has no TRES, so its size is unknown",
                           formatLineLocation(row.lineIndex));
        context.builder.metadata().reservations.push_back(std::move(reservation));
    });
}

} // namespace corehours
