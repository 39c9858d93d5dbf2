// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/workspace/workspace_manifest.h"

#include "model/data/node_json.h"
#include "model/sources/formats/workspace/workspace_parts.h"
#include "model/support/json_fields.h"

#include <QJsonDocument>

namespace corehours {

// For a member with no JSON type, these functions visit a temporary and assign it back, so serialize only copies.

void visitJsonFields(auto visit, TimeRange& range)
{
    visit("from", range.from);
    visit("to", range.to);
}

/// A node of a node list, which has more fields than one of the site settings.
struct ListedNode {
    Node node;
};

void visitJsonFields(auto visit, ListedNode& listed)
{
    visitJsonFields(visit, listed.node);
    visit("shards", listed.node.shardCount);
    visit("mps", listed.node.mpsCount);
    visit("hasUnaccountedGpus", listed.node.hasUnaccountedGpus);
}

void visitJsonFields(auto visit, Tres& tres)
{
    visit("cpus", tres.cpuCount);
    visit("nodes", tres.nodeCount);
    visit("billing", tres.billing);
    visit("gpus", tres.gpuCount);
    visit("memory", tres.memory);
    visit("energy", tres.energy);
    visit("gpuTypes", tres.gpuTypes);
    visit("shards", tres.shardCount);
    visit("mps", tres.mpsCount);
    visit("hasPids", tres.hasPids);
}

void visitJsonFields(auto visit, ClusterEvent& event)
{
    visit("cluster", event.cluster);
    visit("range", event.range);
    visit("totals", event.totals);
    visit("nodeList", event.nodeList);
}

void visitJsonFields(auto visit, Outage& outage)
{
    visit("cluster", outage.cluster);
    visit("node", outage.node);
    visit("range", outage.range);
    visit("size", outage.tres);
    visit("reason", outage.reason);
    visit("isPlanned", outage.isPlanned);
    visit("state", outage.state);
}

void visitJsonFields(auto visit, ReservationUse& use)
{
    visit("range", use.range);
    visit("cpuSeconds", use.cpuSeconds);
    visit("runSeconds", use.runSeconds);
}

void visitJsonFields(auto visit, Reservation& reservation)
{
    visit("cluster", reservation.cluster);
    visit("id", reservation.id);
    visit("name", reservation.name);
    visit("range", reservation.range);
    visit("forcedStart", reservation.forcedStart);
    visit("flags", reservation.flags);
    visit("tres", reservation.tres);
    visit("nodeList", reservation.nodeList);
    visit("associationIds", reservation.associationIds);
    visit("recordedUse", reservation.recordedUse);
}

void visitJsonFields(auto visit, Limits& limits)
{
    visit("grpTres", limits.grpTres);
    visit("grpTresMinutes", limits.grpTresMinutes);
    visit("grpTresRunMinutes", limits.grpTresRunMinutes);
    visit("grpJobs", limits.grpJobs);
    visit("grpSubmitJobs", limits.grpSubmitJobs);
    visit("grpWall", limits.grpWall);
    visit("maxTresPerJob", limits.maxTresPerJob);
    visit("maxTresPerNode", limits.maxTresPerNode);
    visit("maxTresMinutesPerJob", limits.maxTresMinutesPerJob);
    visit("maxWallPerJob", limits.maxWallPerJob);
    visit("maxTresPerUser", limits.maxTresPerUser);
    visit("maxTresRunMinutesPerUser", limits.maxTresRunMinutesPerUser);
    visit("maxJobsPerUser", limits.maxJobsPerUser);
    visit("maxSubmitJobsPerUser", limits.maxSubmitJobsPerUser);
    visit("maxTresPerAccount", limits.maxTresPerAccount);
    visit("maxTresRunMinutesPerAccount", limits.maxTresRunMinutesPerAccount);
    visit("maxJobsPerAccount", limits.maxJobsPerAccount);
    visit("maxSubmitJobsPerAccount", limits.maxSubmitJobsPerAccount);
}

void visitJsonFields(auto visit, Qos& qos)
{
    visit("cluster", qos.cluster);
    visit("name", qos.name);
    visit("priority", qos.priority);
    visit("usageFactor", qos.usageFactor);
    visit("flags", qos.flags);
    visit("limits", qos.limits);
}

void visitJsonFields(auto visit, ConfigEntry& entry)
{
    visit("cluster", entry.cluster);
    visit("partition", entry.partition);
    visit("key", entry.key);
    visit("value", entry.value);
}

void visitJsonFields(auto visit, ShareSample& sample)
{
    visit("cluster", sample.cluster);
    visit("account", sample.account);
    visit("user", sample.user);
    visit("partition", sample.partition);
    visit("time", sample.time);
    visit("shares", sample.shares);
    visit("rawUsage", sample.rawUsage);
    visit("levelFs", sample.levelFs);
    visit("fairShare", sample.fairShare);
    visit("usedTresMinutes", sample.usedTresMinutes);
}

void visitJsonFields(auto visit, Association& association)
{
    visit("cluster", association.cluster);
    visit("account", association.account);
    visit("user", association.user);
    visit("parent", association.parent);
    visit("shares", association.shares);
    visit("isDeleted", association.isDeleted);
    visit("id", association.id);
    visit("partition", association.partition);
    visit("limits", association.limits);
    visit("qosNames", association.qosNames);
    visit("usesParentShares", association.usesParentShares);
    visit("mayBeDeleted", association.mayBeDeleted);
}

void visitJsonFields(auto visit, ImportNote& note)
{
    visit("severity", note.severity);
    visit("reason", note.reason);
    visit("count", note.count);
    visit("places", note.locations);
}

void visitJsonFields(auto visit, SourceInfo& source)
{
    QString zone = QString::fromUtf8(source.zone);
    std::vector<TimeRange> window(source.window ? 1 : 0, source.window.value_or(TimeRange()));
    visit("zone", zone);
    visit("window", window);
    QString clusterZone = QString::fromUtf8(source.clusterZone);
    visit("clusterZone", clusterZone);
    source.clusterZone = clusterZone.toUtf8();
    source.zone = zone.toUtf8();
    source.window = window.empty() ? std::nullopt : std::optional(window.front());
    visit("name", source.name);
    visit("format", source.format);
    visit("slurmRelease", source.slurmRelease);
    visit("precision", source.precision);
    visit("takenAt", source.exportTime);
    visit("holdsEveryonesJobs", source.includesAllUsers);
    visit("isLimitedToAccounts", source.isLimitedToAccounts);
    visit("lines", source.lineCount);
    visit("runs", source.runCount);
    visit("steps", source.stepCount);
    visit("nodes", source.nodeCount);
    visit("repeats", source.duplicateCount);
    visit("events", source.metadataCounts.eventCount);
    visit("associations", source.metadataCounts.associationCount);
    visit("reservations", source.metadataCounts.reservationCount);
    visit("qos", source.metadataCounts.qosCount);
    visit("configEntries", source.metadataCounts.configEntryCount);
    visit("shareSamples", source.metadataCounts.shareSampleCount);
    visit("notes", source.notes);
    visit("anonymizationStage", source.anonymization.stage);
    visit("isZoneGuessed", source.isZoneGuessed);
    visit("keyFingerprint", source.anonymization.keyFingerprint);
    visitSubsetOriginField(visit, source.subsetOrigin);
}

void visitJsonFields(auto visit, WorkspaceManifest& manifest)
{
    visit("runs", manifest.runCount);
    visit("steps", manifest.stepCount);
    visit("isDemo", manifest.isDemo);
    visit("isZoneGuessed", manifest.isZoneGuessed);
    visit("sources", manifest.sources);
    visit("events", manifest.metadata.events);
    visit("outages", manifest.metadata.outages);
    visit("associations", manifest.metadata.associations);
    visit("controllerOutages", manifest.metadata.controllerOutages);
    visit("reservations", manifest.metadata.reservations);
    visit("qos", manifest.metadata.qos);
    visit("config", manifest.metadata.config);
    visit("shareSamples", manifest.metadata.shareSamples);
}

namespace {

void validateSavedSource(const SourceInfo& source)
{
    const auto hasInvalidSeverity = [](const ImportNote& note) {
        return unsigned(note.severity) > unsigned(ImportNote::Severity::Notice);
    };
    if (unsigned(source.precision) > unsigned(Precision::Exact) ||
        unsigned(source.anonymization.stage) > unsigned(AnonymizationStage::Published) ||
        std::ranges::any_of(source.notes, hasInvalidSeverity))
        throw CorruptWorkspaceError("source " + source.name.toStdString() +
                                    " has an unknown precision, anonymization stage or note severity");
}

} // namespace

QByteArray WorkspaceManifest::toJson() const
{
    QJsonObject json = toJsonValue(WorkspaceManifest(*this)).toObject();
    QJsonObject sizesJson;
    for (const auto& [name, size] : partSizes)
        sizesJson[name] = qint64(size);
    QJsonObject coverageJson;
    for (const auto& [cluster, clusterCoverage] : coverage)
        coverageJson[cluster] = toJsonValue(clusterCoverage.ranges());
    json["parts"] = sizesJson;
    json["coverage"] = coverageJson;
    json["zone"] = QString::fromUtf8(zone.id());
    QJsonArray nodesJson;
    for (const Node& node : metadata.nodes)
        nodesJson.append(toJsonValue(ListedNode{node}));
    json["nodes"] = nodesJson;
    for (const QString& key : state.keys())
        json[key] = state[key];
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

WorkspaceManifest WorkspaceManifest::fromJson(const QByteArray& text)
{
    const QJsonObject json = QJsonDocument::fromJson(text).object();
    if (!json["parts"].isObject())
        throw CorruptWorkspaceError("the manifest is not valid JSON or has no parts object");
    WorkspaceManifest manifest;
    readJsonValue(json, manifest);
    std::ranges::for_each(manifest.sources, validateSavedSource);
    const QJsonObject sizesJson = json["parts"].toObject();
    for (auto size = sizesJson.begin(); size != sizesJson.end(); ++size)
        manifest.partSizes[size.key()] = std::uint64_t(size->toInteger());
    const QJsonObject coverageJson = json["coverage"].toObject();
    for (auto cluster = coverageJson.begin(); cluster != coverageJson.end(); ++cluster) {
        std::vector<TimeRange> ranges;
        readJsonValue(*cluster, ranges);
        Coverage& coverage = manifest.coverage[cluster.key()];
        for (const TimeRange range : ranges)
            coverage.add(range);
    }
    manifest.zone = QTimeZone(json["zone"].toString().toUtf8());
    for (const QJsonValue nodeJson : json["nodes"].toArray()) {
        ListedNode listed;
        readJsonValue(nodeJson, listed);
        manifest.metadata.nodes.push_back(std::move(listed.node));
    }
    for (const QString key : {"site", "views", "cards"})
        manifest.state[key] = json[key];
    return manifest;
}

} // namespace corehours
