// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/config_parameters.h"
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/cluster_files.h"
#include "model/sources/formats/nodes/node_collector.h"
#include "model/sources/formats/nodes/node_values.h"
#include "model/sources/formats/nodes/scontrol_records.h"
#include "model/support/errors.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace corehours {
namespace {

void addScontrolNode(const ScontrolFields& fields, const QString& location, NodeCollector& collector,
                     SourceInfo& source)
{
    // slurmd is upgraded after the controller, so the newest node is the closest to the controller's release.
    source.slurmRelease = std::max(source.slurmRelease, extractSlurmRelease(fields.value("Version")));
    if (fields.value("State").startsWith("FUTURE", Qt::CaseInsensitive))
        return source.addNote(ImportNote::Severity::Notice, "nodes with State=FUTURE are not counted", location);
    const auto parseField = [&fields](const char* key) { return parseNodeNumber(fields.value(key)); };
    const Tres configured = parseTres(fields.value("CfgTRES").toStdString());
    Node node{.cpuCount = valueOr(parseField("CPUEfctv"), valueOr(configured.cpuCount, parseField("CPUTot"))),
              .memory = valueOr(parseField("RealMemory"), configured.memory),
              .threadsPerCore = computeCpusPerCore(parseField("CPUTot"), parseField("Sockets"),
                                                   parseField("CoresPerSocket"), parseField("ThreadsPerCore")),
              .partitions = fields.value("Partitions").split(',', Qt::SkipEmptyParts)};
    if (fields.contains("Gres"))
        setNodeGres(node, fields.value("Gres"));
    applyConfiguredGpus(node, configured);
    if (!isKnown(node.cpuCount))
        source.addNote(ImportNote::Severity::Warning, "a node's CPU count is missing or not a number", location);

    const QStringList names = collector.expandHostList(fields.value("NodeName"), location);
    if (fields.value("NodeName").isEmpty())
        source.addNote(ImportNote::Severity::Skipped, "NodeName is empty", location);
    for (const QString& name : names) {
        node.name = name;
        collector.addNode(node);
    }
}

ScontrolFields convertJsonToScontrolFields(const QJsonObject& node)
{
    static const std::pair<const char*, const char*> keys[] = {
        {"name", "NodeName"},          {"cpus", "CPUTot"},     {"effective_cpus", "CPUEfctv"},
        {"real_memory", "RealMemory"}, {"sockets", "Sockets"}, {"cores", "CoresPerSocket"},
        {"threads", "ThreadsPerCore"}, {"gres", "Gres"},       {"tres", "CfgTRES"},
        {"partitions", "Partitions"},  {"state", "State"},     {"version", "Version"},
    };
    ScontrolFields fields;
    for (const auto& [jsonKey, textKey] : keys) {
        if (const QJsonValue value = node[QLatin1String(jsonKey)]; !value.isUndefined())
            fields.insert(textKey,
                          value.isArray() ? value.toVariant().toStringList().join(',') : value.toVariant().toString());
    }
    return fields;
}

/// Converts an entry of `sinfo --json`, which from Slurm 23.02 describes a group of nodes in one partition. A size that
/// differs within the group is left out.
ScontrolFields convertSinfoGroupToScontrolFields(const QJsonValue& group)
{
    static const std::pair<const char*, const char*> sizeKeys[] = {
        {"cpus", "CPUTot"},          {"memory", "RealMemory"},      {"sockets", "Sockets"},
        {"cores", "CoresPerSocket"}, {"threads", "ThreadsPerCore"},
    };
    ScontrolFields fields{{"NodeName", group["nodes"]["nodes"].toVariant().toStringList().join(',')},
                          {"Partitions", group["partition"]["name"].toString()},
                          {"State", group["node"]["state"].toVariant().toStringList().join(',')}};
    bool isUniform = true;
    for (const auto& [jsonKey, textKey] : sizeKeys) {
        const QJsonValue range = group[QLatin1String(jsonKey)];
        if (range["minimum"] == range["maximum"])
            fields.insert(textKey, QString::number(range["minimum"].toInteger(-1)));
        else
            isUniform = false;
    }
    // sinfo gives the GRES of the group's first node.
    if (const QJsonValue gres = group["gres"]["total"]; gres.isString() && (isUniform || gres.toString().isEmpty()))
        fields.insert("Gres", gres.toString());
    return fields;
}

void addSinfoGroups(const QJsonArray& groups, NodeCollector& collector, SourceInfo& source)
{
    source.format = QStringLiteral("sinfo, JSON");
    qsizetype entryNumber = 0;
    for (const QJsonValue group : groups) {
        const QString location = QStringLiteral("entry %1").arg(++entryNumber);
        const ScontrolFields fields = convertSinfoGroupToScontrolFields(group);
        const QString hint = QStringLiteral("Use sinfo -N --json for per-node values");
        if (fields.value("NodeName").isEmpty() && group["nodes"]["total"] == 0) // a partition without nodes
            continue;
        if (!fields.contains("CPUTot") || !fields.contains("RealMemory") || !fields.contains("Gres"))
            source.addNote(ImportNote::Severity::Warning, "the nodes of an entry differ in size. " + hint, location);
        else if (group["nodes"]["total"].toInt() > 1 && !fields.value("Gres").isEmpty())
            source.addNote(ImportNote::Severity::Notice,
                           "the nodes of an entry count as having its first node's GPUs. " + hint, location);
        addScontrolNode(fields, location, collector, source);
    }
}

} // namespace

bool isScontrolNodes(std::string_view head)
{
    static const QRegularExpression namePattern(QStringLiteral(R"((*ANYCRLF)(?m)^\h*NodeName=)"));
    static const QRegularExpression cpuPattern(QStringLiteral(R"([\h\v](CPUTot|CfgTRES)=)"));
    const QString text = toQString(head);
    return namePattern.match(text).hasMatch() && cpuPattern.match(text).hasMatch();
}

void readScontrolNodes(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    NodeCollector collector(context, "scontrol show node");
    forEachScontrolRecord(readClusterLines(bytes, source), u"NodeName=",
                          [&](const ScontrolFields& fields, const QString& location) {
                              addScontrolNode(fields, location, collector, source);
                          });
    collector.commitNodes();
}

bool isNodesJson(std::string_view head)
{
    static const QRegularExpression startPattern(QStringLiteral(R"((?s)\A\s*\{.*?"nodes"\s*:\s*\[\s*\{)"));
    static const QRegularExpression sinfoPattern(QStringLiteral(R"((?s)\A\s*\{.*?"sinfo"\s*:\s*\[)"));
    const QString text = toQString(head);
    return (head.contains("\"real_memory\"") && startPattern.match(text).hasMatch()) ||
           sinfoPattern.match(text).hasMatch();
}

void readNodesJson(ByteStream& bytes, const ReadContext& context)
{
    QJsonParseError error;
    // The round trip through QString replaces invalid UTF-8 in a Reason or a Comment.
    const QJsonDocument document = QJsonDocument::fromJson(QString::fromUtf8(readClusterFile(bytes)).toUtf8(), &error);
    if (document.isNull()) {
        throw InputError(QStringLiteral("the JSON is damaged or cut short: %1 at byte %2.")
                             .arg(error.errorString())
                             .arg(error.offset));
    }
    NodeCollector collector(context, "scontrol show node, JSON");
    if (document["sinfo"].isArray())
        addSinfoGroups(document["sinfo"].toArray(), collector, context.builder.currentSource());
    qsizetype entryNumber = 0;
    for (const QJsonValue node : document["nodes"].toArray()) {
        addScontrolNode(convertJsonToScontrolFields(node.toObject()), QStringLiteral("entry %1").arg(++entryNumber),
                        collector, context.builder.currentSource());
    }
    collector.commitNodes(document["meta"]["slurm"]["cluster"].toString());
}

} // namespace corehours
