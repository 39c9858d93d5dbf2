// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/placements.h"

#include "model/slurm/host_list.h"
#include "model/support/errors.h"

#include <numeric>

namespace corehours {
namespace {

// Ten million jobs on a large cluster stay well below these.
constexpr std::size_t maxDistinctHostCount = 2 * maxHostsInList;
constexpr std::size_t maxHostReferenceCount = 1'000'000'000;

class HostIndex {
public:
    /// Returns the indexes of the hosts in `list`; empty if `list` cannot be parsed.
    std::vector<Count> addHostList(Code cluster, std::string_view list)
    {
        std::vector<Count> indexes;
        for (std::string& name : expandHosts(list).value_or(std::vector<std::string>()))
            indexes.push_back(addHost(cluster, std::move(name)));
        m_referenceCount += indexes.size();
        if (m_names.size() > maxDistinctHostCount || m_referenceCount > maxHostReferenceCount)
            throw InputError(
                QString("Host lists expand to %L1 distinct and %L2 total node names; the limits are %L3 and %L4.")
                    .arg(m_names.size())
                    .arg(m_referenceCount)
                    .arg(maxDistinctHostCount)
                    .arg(maxHostReferenceCount));
        return indexes;
    }

    Count addHost(Code cluster, std::string name)
    {
        const auto [entry, isNew] = m_indexes.try_emplace({cluster, std::move(name)}, Count(m_names.size()));
        if (isNew)
            m_names.push_back(entry->first);
        return entry->second;
    }

    bool contains(Code cluster, const QString& name) const { return m_indexes.contains({cluster, name.toStdString()}); }

    /// Stores the sorted hosts in `data.hosts` and renumbers the host indexes in `data.placements`.
    void writeToDataset(Dataset& data) const
    {
        std::vector<Count> order(m_names.size());
        std::ranges::iota(order, 0);
        std::ranges::sort(order, [&](Count a, Count b) {
            if (m_names[a].first != m_names[b].first)
                return data.dictionaries->cluster[m_names[a].first] < data.dictionaries->cluster[m_names[b].first];
            return isNaturallyLess(m_names[a].second, m_names[b].second);
        });
        std::vector<Count> rank(order.size());
        for (const Count index : order) {
            rank[index] = Count(data.hosts.size());
            data.hosts.push_back({m_names[index].first, toQString(m_names[index].second)});
        }
        for (Placement& placement : data.placements) {
            for (Count& host : placement.hostIndexes)
                host = rank[host];
        }
    }

private:
    std::vector<std::pair<Code, std::string>> m_names;
    absl::flat_hash_map<std::pair<Code, std::string>, Count> m_indexes;
    std::size_t m_referenceCount = 0;
};

/// Assigns the nodes without a cluster to the cluster that used the most of them. Does nothing on a tie.
void inferMissingNodeClusters(Dataset& data, const HostIndex& usedHosts)
{
    const Dictionary& clusters = data.dictionaries->cluster;
    std::vector<std::size_t> matchCounts(clusters.size());
    for (const Node& node : data.metadata.nodes) {
        for (std::size_t code = 0; code < matchCounts.size() && node.cluster.isEmpty(); ++code)
            matchCounts[code] += usedHosts.contains(Code(code), node.name) ? 1 : 0;
    }
    const auto bestMatch = std::ranges::max_element(matchCounts);
    if (std::ranges::count(matchCounts, *bestMatch) > 1)
        return;
    for (Node& node : data.metadata.nodes) {
        if (node.cluster.isEmpty())
            node.cluster = clusters.text(Code(bestMatch - matchCounts.begin()));
    }
}

} // namespace

void derivePlacements(Dataset& data)
{
    const Dictionaries& dictionaries = *data.dictionaries;
    HostIndex hosts;
    std::vector<bool> isUnparsable;
    absl::flat_hash_map<std::uint64_t, Count> indexes;
    data.derived.placement = Column<Count>::generate(data.size(), [&](std::size_t row) {
        const Code cluster = data.runs.cluster[row];
        const Code list = data.runs.nodeList[row];
        const auto [entry, isNew] = indexes.try_emplace(toIndex(cluster) << 32 | toIndex(list), Count(indexes.size()));
        if (isNew) {
            data.placements.push_back({cluster, hosts.addHostList(cluster, dictionaries.nodeList[list])});
            isUnparsable.push_back(isKnown(list) && data.placements.back().hostIndexes.empty());
        }
        if (isUnparsable[entry->second]) {
            data.sources[data.runs.source[row]].addNote(
                ImportNote::Severity::Warning, "The node list is cut, malformed or too long: its nodes are unknown",
                "job " + data.formatJobId(Row(row)));
        }
        return entry->second;
    });

    inferMissingNodeClusters(data, hosts);
    const auto findClusterCode = [&](const QString& cluster) {
        return dictionaries.cluster.find(cluster.toStdString());
    };
    for (const Node& node : data.metadata.nodes)
        hosts.addHost(findClusterCode(node.cluster), node.name.toStdString());
    for (const ClusterEvent& event : data.metadata.events)
        hosts.addHostList(findClusterCode(event.cluster), event.nodeList.toStdString());
    hosts.writeToDataset(data);
}

} // namespace corehours
