// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/sacctmgr_cells.h"
#include "model/sources/formats/policy/policy_cells.h"
#include "model/sources/formats/policy/policy_files.h"

namespace corehours {
namespace {

bool isQosHeader(const QStringList& columnNames)
{
    // Other tables, such as squeue's, have a Name and a Priority too.
    return columnNames.contains("NAME") && !columnNames.contains("JOBID") &&
           (hasLimitColumn(columnNames) || columnNames.contains("USAGEFACTOR") || columnNames.contains("GRACETIME") ||
            columnNames == QStringList{"NAME", "PRIORITY"});
}

} // namespace

bool isQosList(std::string_view head)
{
    return TextTable::containsHeader(head, isQosHeader);
}

void readQosList(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("sacctmgr show qos");
    TextTable(readClusterLines(bytes, source), isQosHeader).forEachRow(source, [&](const TextTable::Row& row) {
        const QString name = row[{"NAME"}];
        if (name.isEmpty() || hasTruncatedCell({name}))
            return source.addNote(ImportNote::Severity::Skipped,
                                  name.isEmpty() ? "the Name field is empty" : truncatedNameReason,
                                  formatLineLocation(row.lineIndex));
        const PolicyCellParser parser(row, source);
        context.builder.metadata().qos.push_back({.cluster = context.options.cluster,
                                                  .name = name,
                                                  .priority = parser.parseCount({"PRIORITY"}),
                                                  .usageFactor = parser.parseDouble({"USAGEFACTOR"}),
                                                  .flags = parser.parseList({"FLAGS"}),
                                                  .limits = parser.parseLimits()});
    });
}

} // namespace corehours
