// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/job_id.h"
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/cluster_files.h"
#include "model/sources/formats/nodes/node_collector.h"
#include "model/sources/formats/nodes/node_values.h"
#include "model/sources/formats/policy/config_entries.h"

#include <QRegularExpression>
#include <QSet>

namespace corehours {
namespace {

/// A line's settings, by lower-case key.
using ConfSettings = QHash<QString, QString>;

struct ConfLine {
    QString kind; ///< its first key
    ConfSettings settings;
    QString location;
};

ConfLine parseConfLine(const QString& text, qsizetype index)
{
    static const QRegularExpression settingPattern(
        QStringLiteral(R"re((?<!\S)(\w++)\s*+=\s*+(?|"([^"]*+)"|(\S++)))re"));
    static const QHash<QString, QString> synonyms{{"procs", "cpus"}, {"features", "feature"}};
    ConfLine line{.location = formatLineLocation(index)};
    if (text.startsWith("include ", Qt::CaseInsensitive) || text.startsWith("include\t", Qt::CaseInsensitive))
        line.kind = "include";
    for (const QRegularExpressionMatch& match : settingPattern.globalMatch(text)) {
        const QString key = match.captured(1).toLower();
        line.settings.insert(synonyms.value(key, key), match.captured(2));
        if (line.kind.isEmpty())
            line.kind = key;
    }
    return line;
}

/// Strips comments and joins each line that ends in a backslash to the next.
std::vector<ConfLine> parseConfLines(const QStringList& lines)
{
    static const QRegularExpression commentPattern(QStringLiteral(R"((?<!\\)#.*)"));
    std::vector<ConfLine> parsed;
    for (qsizetype index = 0; index < lines.size();) {
        const qsizetype first = index;
        QString text = "\\";
        while (text.endsWith('\\') && index < lines.size()) {
            text.chop(1);
            text += QString(lines[index++]).remove(commentPattern);
            while (!text.isEmpty() && text.back().isSpace())
                text.chop(1);
        }
        parsed.push_back(parseConfLine(text.trimmed(), first));
    }
    return parsed;
}

/// Counts the CPUs reserved for the system, which accounting excludes.
Count countSpecializedCpus(const ConfSettings& settings, Count threadsPerCore)
{
    std::uint64_t cpuCount =
        std::uint64_t(valueOr(parseNodeNumber(settings.value("corespeccount")), 0)) * threadsPerCore;
    if (cpuCount == 0) {
        for (const TaskRange range : parseTaskList(settings.value("cpuspeclist").toStdString()))
            cpuCount += range.size();
    }
    return narrowOrUnknown<Count>(cpuCount);
}

Node parseConfNodeResources(const ConfSettings& settings)
{
    const auto parseSetting = [&settings](const char* key) { return parseNodeNumber(settings.value(key, "1")); };
    const auto multiplyCounts = [](Count a, Count b) { return narrowOrUnknown<Count>(std::uint64_t(a) * b); };
    const Count coresPerSocket = parseSetting("corespersocket"), threadsPerCore = parseSetting("threadspercore");
    const Count socketCount = settings.contains("sockets") && !settings.contains("socketsperboard")
                                  ? parseSetting("sockets")
                                  : multiplyCounts(parseSetting("boards"), parseSetting("socketsperboard"));

    Node node{.memory = parseSetting("realmemory")};
    setNodeGres(node, settings.value("gres"));
    if (settings.contains("cpus"))
        node.cpuCount = parseSetting("cpus");
    else if (settings.contains("corespersocket") || socketCount > 1 || settings.contains("sockets"))
        node.cpuCount = multiplyCounts(multiplyCounts(socketCount, coresPerSocket), threadsPerCore);
    node.threadsPerCore = computeCpusPerCore(node.cpuCount, socketCount, coresPerSocket, threadsPerCore);
    if (const Count reservedCpuCount = countSpecializedCpus(settings, node.threadsPerCore);
        isKnown(node.cpuCount) && reservedCpuCount < node.cpuCount)
        node.cpuCount -= reservedCpuCount;
    return node;
}

class SlurmConfReader {
public:
    explicit SlurmConfReader(const ReadContext& context)
        : m_context(context), m_source(context.builder.currentSource()), m_collector(context, "slurm.conf")
    {
    }

    void read(const std::vector<ConfLine>& lines)
    {
        // One pass per kind of line, since a partition may precede its nodes.
        const auto forEachLineOfKind = [&lines](const char* kind, auto visit) {
            ConfSettings defaults;
            for (ConfLine line : lines) {
                if (line.kind != QLatin1String(kind))
                    continue;
                ConfSettings settings = defaults;
                settings.insert(line.settings);
                line.settings = settings;
                if (settings.value(kind).compare("DEFAULT", Qt::CaseInsensitive) == 0)
                    defaults = settings;
                else
                    visit(line);
            }
        };
        QString cluster = m_context.options.cluster;
        forEachLineOfKind("clustername",
                          [&](const ConfLine& line) { cluster = line.settings["clustername"].toLower(); });
        forEachLineOfKind("nodename", [this](const ConfLine& line) { addNodes(line); });
        forEachLineOfKind("nodeset", [this](const ConfLine& line) { addNodeSet(line); });
        forEachLineOfKind("partitionname", [&](const ConfLine& line) {
            addPartition(line);
            if (const QString partition = line.settings["partitionname"]; !partition.isEmpty())
                addConfigEntries(line.settings, cluster, partition, m_context.builder.metadata());
        });
        for (const ConfLine& line : lines) {
            if (line.kind != "partitionname")
                addConfigEntries(line.settings, cluster, {}, m_context.builder.metadata());
        }
        forEachLineOfKind("include", [this](const ConfLine& line) {
            m_source.addNote(ImportNote::Severity::Notice,
                             "an Include is not followed. If the included file defines nodes, open it too",
                             line.location);
        });
        m_collector.commitNodes(cluster);
    }

private:
    void addNodes(const ConfLine& line)
    {
        const QStringList names = m_collector.expandHostList(line.settings["nodename"], line.location);
        if (line.settings.value("state").compare("FUTURE", Qt::CaseInsensitive) == 0) {
            m_source.addNote(ImportNote::Severity::Notice, "nodes with State=FUTURE are not counted", line.location);
            m_futureNodes.unite({names.begin(), names.end()});
            return;
        }
        Node node = parseConfNodeResources(line.settings);
        if (!isKnown(node.cpuCount) || !isKnown(node.memory))
            m_source.addNote(ImportNote::Severity::Warning, "a node's CPUs or RealMemory is missing or not a number",
                             line.location);
        for (const QString& name : names) {
            node.name = name;
            m_collector.addNode(node);
        }
        m_allHostLists << line.settings["nodename"];
        for (const QString& feature : line.settings.value("feature").split(',', Qt::SkipEmptyParts))
            m_hostListsByFeature[feature] << line.settings["nodename"];
    }

    void addNodeSet(const ConfLine& line)
    {
        const QString hostList = line.settings.value("nodes");
        m_hostListsByNodeSet[line.settings["nodeset"]] = m_hostListsByFeature.value(line.settings.value("feature")) +
                                                         (hostList == "ALL" ? m_allHostLists : QStringList(hostList));
    }

    void addPartition(const ConfLine& line)
    {
        const QString hostList = line.settings.value("nodes").trimmed();
        const QStringList partition{line.settings["partitionname"]};
        const bool isAll = hostList.compare("ALL", Qt::CaseInsensitive) == 0;
        for (const QString& item :
             m_collector.expandHostList(isAll ? m_allHostLists.join(',') : hostList, line.location)) {
            const auto nodeSet = m_hostListsByNodeSet.constFind(item);
            for (const QString& name : nodeSet == m_hostListsByNodeSet.cend()
                                           ? QStringList(item)
                                           : m_collector.expandHostList(nodeSet->join(','), line.location)) {
                if (!m_futureNodes.contains(name))
                    m_collector.addNode({.name = name, .partitions = partition});
            }
        }
    }

    const ReadContext& m_context;
    SourceInfo& m_source;
    NodeCollector m_collector;
    QStringList m_allHostLists;
    QHash<QString, QStringList> m_hostListsByFeature, m_hostListsByNodeSet;
    QSet<QString> m_futureNodes;
};

} // namespace

bool isSlurmConf(std::string_view head)
{
    // gres.conf has NodeName lines too, but with a Name or AutoDetect on each.
    static const QRegularExpression linePattern(
        QStringLiteral(R"((*ANYCRLF)(?im)^\h*(NodeName\h*=(?!.*\h(Name|AutoDetect)\h*=)|)"
                       R"(SlurmctldHost=|ControlMachine=|PartitionName=.*\hNodes=))"));
    return linePattern.match(toQString(head)).hasMatch();
}

void readSlurmConf(ByteStream& bytes, const ReadContext& context)
{
    SlurmConfReader(context).read(parseConfLines(readClusterLines(bytes, context.builder.currentSource())));
}

} // namespace corehours
