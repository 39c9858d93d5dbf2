// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/metadata_rewriting.h"

#include "model/data/metadata_merging.h"
#include "model/data/records.h"
#include "model/slurm/config_parameters.h"

#include <optional>

namespace corehours {
namespace {

/// Each overload destructures its argument, so a new member is a compile error here, and builds the result from the
/// members that it names.
class MetadataRewriter {
public:
    explicit MetadataRewriter(const MetadataRewriteRules& rules) : m_rules(rules) {}

    ClusterMetadata rewrite(const ClusterMetadata& metadata) const
    {
        const auto& [nodes, events, outages, associations, controllerOutages, reservations, qos, config, shareSamples] =
            metadata;
        return {.nodes = rewriteList(nodes),
                .events = rewriteList(events),
                .outages = rewriteList(outages),
                .associations = rewriteList(associations),
                .controllerOutages = rewriteControllerOutages(controllerOutages),
                .reservations = rewriteList(reservations),
                .qos = rewriteList(qos),
                .config = rewriteList(config),
                .shareSamples = m_rules.keepsAccountAmounts ? rewriteList(shareSamples) : std::vector<ShareSample>()};
    }

    template <class Item>
    std::vector<Item> rewriteList(const std::vector<Item>& items) const
    {
        std::vector<Item> result;
        result.reserve(items.size());
        for (const Item& item : items) {
            if (std::optional<Item> rewritten = rewrite(item))
                result.push_back(std::move(*rewritten));
        }
        return result;
    }

private:
    Node rewrite(const Node& node) const
    {
        const auto& [cluster, name, cpuCount, memory, gpuCount, threadsPerCore, partitions, isEstimate, gpuTypes,
                     shardCount, mpsCount, hasUnaccountedGpus] = node;
        return {mapName(RunSchema::cluster, cluster),
                mapName(RunSchema::nodeList, name),
                cpuCount,
                memory,
                gpuCount,
                threadsPerCore,
                mapNames(RunSchema::partition, partitions),
                isEstimate,
                gpuTypes,
                shardCount,
                mpsCount,
                hasUnaccountedGpus};
    }

    /// The range stays, so that capacity begins where the coverage does.
    ClusterEvent rewrite(const ClusterEvent& event) const
    {
        const auto& [cluster, range, totals, nodeList] = event;
        return {mapName(RunSchema::cluster, cluster), range, totals, mapName(RunSchema::nodeList, nodeList)};
    }

    std::vector<ClusterEvent> rewriteControllerOutages(const std::vector<ClusterEvent>& outages) const
    {
        std::vector<ClusterEvent> result = rewriteList(outages);
        for (ClusterEvent& outage : result)
            outage.range = mapRange(outage.range, qChecksum(outage.cluster.toUtf8()));
        return result;
    }

    Outage rewrite(const Outage& outage) const
    {
        const auto& [cluster, node, range, tres, reason, isPlanned, state] = outage;
        return {mapName(RunSchema::cluster, cluster),
                mapName(RunSchema::nodeList, node),
                mapRange(range, qChecksum(node.toUtf8())),
                tres,
                {},
                isPlanned,
                state};
    }

    Reservation rewrite(const Reservation& reservation) const
    {
        const auto& [cluster, id, name, range, forcedStart, flags, tres, nodeList, associationIds, recordedUse] =
            reservation;
        const Count noiseSelector = valueOr(id, qChecksum(name.toUtf8()));
        std::vector<ReservationUse> mappedUse = recordedUse;
        for (ReservationUse& use : mappedUse)
            use.range = mapRange(use.range, noiseSelector);
        return {mapName(RunSchema::cluster, cluster),
                m_rules.mapReservationId(id),
                mapName(RunSchema::reservation, name),
                mapRange(range, noiseSelector),
                m_rules.mapTime(forcedStart, noiseSelector),
                flags,
                tres,
                mapName(RunSchema::nodeList, nodeList),
                mapAssociationIds(associationIds),
                mappedUse};
    }

    Limits rewrite(const Limits& limits) const
    {
        const auto& [grpTres, grpTresMinutes, grpTresRunMinutes, grpJobs, grpSubmitJobs, grpWall, maxTresPerJob,
                     maxTresPerNode, maxTresMinutesPerJob, maxWallPerJob, maxTresPerUser, maxTresRunMinutesPerUser,
                     maxJobsPerUser, maxSubmitJobsPerUser, maxTresPerAccount, maxTresRunMinutesPerAccount,
                     maxJobsPerAccount, maxSubmitJobsPerAccount] = limits;
        return {mapTres(grpTres),
                m_rules.keepsAccountAmounts ? mapTres(grpTresMinutes) : QString(),
                mapTres(grpTresRunMinutes),
                grpJobs,
                grpSubmitJobs,
                grpWall,
                mapTres(maxTresPerJob),
                mapTres(maxTresPerNode),
                mapTres(maxTresMinutesPerJob),
                maxWallPerJob,
                mapTres(maxTresPerUser),
                mapTres(maxTresRunMinutesPerUser),
                maxJobsPerUser,
                maxSubmitJobsPerUser,
                mapTres(maxTresPerAccount),
                mapTres(maxTresRunMinutesPerAccount),
                maxJobsPerAccount,
                maxSubmitJobsPerAccount};
    }

    Association rewrite(const Association& association) const
    {
        const auto& [cluster, account, user, parent, shares, isDeleted, id, partition, limits, qosNames,
                     usesParentShares, mayBeDeleted] = association;
        return {mapName(RunSchema::cluster, cluster),
                mapName(RunSchema::account, account),
                mapName(RunSchema::user, user),
                mapName(RunSchema::account, parent),
                shares,
                isDeleted,
                m_rules.mapAssociationId(id),
                mapName(RunSchema::partition, partition),
                rewrite(limits),
                mapNames(RunSchema::qos, qosNames),
                usesParentShares,
                mayBeDeleted};
    }

    std::optional<Qos> rewrite(const Qos& qos) const
    {
        const auto& [cluster, name, priority, usageFactor, flags, limits] = qos;
        const QString newName = mapName(RunSchema::qos, name);
        if (newName.isEmpty())
            return std::nullopt;
        return Qos{mapName(RunSchema::cluster, cluster), newName, priority, usageFactor, flags, rewrite(limits)};
    }

    std::optional<ConfigEntry> rewrite(const ConfigEntry& entry) const
    {
        const auto& [cluster, partition, key, value] = entry;
        const ConfigParameter* const parameter =
            findConfigParameter(partition.isEmpty() ? ConfigScope::Cluster : ConfigScope::Partition, key);
        if (!parameter)
            return std::nullopt;
        const QString newValue = mapConfigValue(parameter->valueKind, value);
        // An empty value would claim that the parameter is not set.
        if (newValue.isEmpty() && !value.isEmpty())
            return std::nullopt;
        return ConfigEntry{mapName(RunSchema::cluster, cluster), mapName(RunSchema::partition, partition), key,
                           newValue};
    }

    ShareSample rewrite(const ShareSample& sample) const
    {
        const auto& [cluster, account, user, partition, time, shares, rawUsage, levelFs, fairShare, usedTresMinutes] =
            sample;
        return {mapName(RunSchema::cluster, cluster),
                mapName(RunSchema::account, account),
                mapName(RunSchema::user, user),
                mapName(RunSchema::partition, partition),
                time,
                shares,
                rawUsage,
                levelFs,
                fairShare,
                mapTres(usedTresMinutes)};
    }

    QString mapConfigValue(ConfigValueKind kind, const QString& value) const
    {
        switch (kind) {
        case ConfigValueKind::Setting:
            return value;
        case ConfigValueKind::ClusterName:
            return mapName(RunSchema::cluster, value.toLower());
        case ConfigValueKind::TresNames:
            return mapTres(value);
        case ConfigValueKind::QosNames:
            return value.compare("ALL", Qt::CaseInsensitive) == 0
                       ? value
                       : mapNames(RunSchema::qos, value.split(u',')).join(u',');
        }
        return {};
    }

    std::vector<std::int64_t> mapAssociationIds(std::vector<std::int64_t> ids) const
    {
        for (std::int64_t& id : ids) {
            if (id != redactedAssociationId)
                id = (id < 0 ? -1 : 1) * std::int64_t(m_rules.mapAssociationId(id < 0 ? 0 - Count(id) : Count(id)));
        }
        return ids;
    }

    QString mapName(const ColumnDescriptor& column, const QString& text) const
    {
        return text.isEmpty() ? text : m_rules.mapName(column, text);
    }

    QStringList mapNames(const ColumnDescriptor& column, QStringList names) const
    {
        for (QString& name : names)
            name = mapName(column, name);
        names.removeAll(QString());
        return names;
    }

    QString mapTres(const QString& tres) const { return mapName(RunSchema::allocTres, tres); }

    TimeRange mapRange(TimeRange range, Count noiseSelector) const
    {
        return {m_rules.mapTime(range.from, noiseSelector), m_rules.mapTime(range.to, noiseSelector)};
    }

    const MetadataRewriteRules& m_rules;
};

} // namespace

ClusterMetadata rewriteMetadata(const ClusterMetadata& metadata, const MetadataRewriteRules& rules)
{
    return MetadataRewriter(rules).rewrite(metadata);
}

void renameNodes(std::vector<Node>& nodes, const NameMapper& mapName)
{
    nodes = MetadataRewriter({.mapName = mapName}).rewriteList(nodes);
}

QString removeLicenses(const QString& tres)
{
    QStringList items = tres.split(u',');
    items.removeIf([](const QString& item) { return item.startsWith("license/", Qt::CaseInsensitive); });
    return items.join(u',');
}

} // namespace corehours
