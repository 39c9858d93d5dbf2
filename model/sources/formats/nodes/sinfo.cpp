// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/cluster_files.h"
#include "model/sources/formats/nodes/node_collector.h"
#include "model/sources/formats/nodes/node_values.h"
#include "model/sources/formats/nodes/text_table.h"

#include <QRegularExpression>

namespace corehours {
namespace {

bool isSinfoHeader(const QStringList& columnNames)
{
    const auto hasAny = [&columnNames](const QStringList& candidates) {
        return std::ranges::any_of(
            candidates, [&columnNames](const QString& columnName) { return columnNames.contains(columnName); });
    };
    return hasAny({"NODELIST", "HOSTNAMES"}) && hasAny({"NODES", "CPUS", "CPUS(A/I/O/T)", "MEMORY", "GRES", "S:C:T"}) &&
           !hasAny({"JOBID", "JOBIDRAW", "JOBNAME", "ELAPSED", "START", "SUBMIT"});
}

Node parseSinfoNode(const TextTable& table, const TextTable::Row& row, qsizetype nodeCount)
{
    Node node{.cpuCount = parseNodeNumber(row[{"CPUS"}]), .memory = parseNodeNumber(row[{"MEMORY"}])};
    if (!table.hasColumn("CPUS") && nodeCount == 1) // for several nodes, the column is their sum
        node.cpuCount = parseNodeNumber(row[{"CPUS(A/I/O/T)"}].section('/', 3));
    if (table.hasColumn("GRES"))
        setNodeGres(node, row[{"GRES"}]);

    const QStringList topology = table.hasColumn("S:C:T")
                                     ? row[{"S:C:T"}].split(':')
                                     : QStringList{row[{"SOCKETS"}], row[{"CORES"}], row[{"THREADS"}]};
    node.threadsPerCore = computeCpusPerCore(node.cpuCount, parseNodeNumber(topology.value(0)),
                                             parseNodeNumber(topology.value(1)), parseNodeNumber(topology.value(2)));
    node.partitions = row[{"PARTITION"}].remove('*').split(',', Qt::SkipEmptyParts);
    return node;
}

} // namespace

bool isSinfo(std::string_view head)
{
    return TextTable::containsHeader(head, isSinfoHeader);
}

void readSinfo(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    NodeCollector collector(context, "sinfo");
    const TextTable table(readClusterLines(bytes, source), isSinfoHeader);

    QString cluster;
    const auto isBanner = [&cluster](const QString& line) {
        static const QRegularExpression datePattern(QStringLiteral(R"(^\w{3} \w{3} +\d+ \d\d:\d\d:\d\d \d{4}\W*$)"));
        const bool isClusterBanner = line.startsWith("CLUSTER: "); // with --clusters
        if (isClusterBanner)
            cluster = line.section(' ', 1).trimmed();
        return isClusterBanner || datePattern.match(line).hasMatch();
    };
    const auto addRow = [&](const TextTable::Row& row) {
        const QString location = formatLineLocation(row.lineIndex), hostList = row[{"NODELIST", "HOSTNAMES"}];
        if (hostList.isEmpty())
            return source.addNote(ImportNote::Severity::Skipped, "the row has no node name", location);
        const QStringList names = collector.expandHostList(hostList, location);
        Node node = parseSinfoNode(table, row, names.size());
        if ((table.hasColumn("CPUS") && !isKnown(node.cpuCount)) ||
            (table.hasColumn("MEMORY") && !isKnown(node.memory))) {
            source.addNote(ImportNote::Severity::Warning,
                           "CPUS or MEMORY is not a number, or is the minimum over different nodes. Use sinfo -N for "
                           "per-node values",
                           location);
        }
        node.cluster = cluster;
        for (const QString& name : names) {
            node.name = name;
            collector.addNode(node);
        }
    };
    table.forEachRow(source, addRow, isBanner);
    collector.commitNodes();
}

} // namespace corehours
