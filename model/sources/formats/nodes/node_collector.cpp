// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/node_collector.h"

#include "model/data/node_gpus.h"
#include "model/slurm/host_list.h"
#include "model/support/errors.h"

#include <QRegularExpression>

namespace corehours {
namespace {

/// A file repeats each node for each of its partitions.
constexpr std::size_t maxHostsInFile = 4 * maxHostsInList;

/// Whether `list`, which countHosts() rejected, is well formed and therefore too long.
bool isWellFormedHostList(QString list)
{
    static const QRegularExpression group(QStringLiteral(R"(\[\d++(-\d++)?+(,\d++(-\d++)?+)*+\])"));
    static const QRegularExpression range(QStringLiteral(R"((\d++)-(\d++)(?=[,\]]))"));
    for (const QRegularExpressionMatch& match : range.globalMatch(list)) {
        if (match.captured(1).toDouble() > match.captured(2).toDouble())
            return false;
    }
    return countHosts(list.replace(group, "1").toStdString()).has_value();
}

} // namespace

NodeCollector::NodeCollector(const ReadContext& context, const QString& format) : m_context(context)
{
    context.builder.currentSource().format = format;
}

QStringList NodeCollector::expandHostList(const QString& hostList, const QString& location)
{
    throwIfStopped(m_context.options.stop);
    const std::string list = hostList.toStdString();
    const std::optional<std::size_t> hostCount = countHosts(list);
    const bool hasInvalidCharacter =
        std::ranges::any_of(hostList, [](QChar c) { return c == '=' || c.unicode() < ' '; });
    if (hasInvalidCharacter || (!hostCount && !isWellFormedHostList(hostList))) {
        m_context.builder.currentSource().addNote(ImportNote::Severity::Skipped,
                                                  "the host list is malformed or truncated", location);
        return {};
    }
    if (!hostCount || (m_expandedHostCount += *hostCount) > maxHostsInFile)
        throw InputError(QStringLiteral("%1 names more nodes than the limit of %L2 for one %3.")
                             .arg(location)
                             .arg(hostCount ? maxHostsInFile : maxHostsInList)
                             .arg(hostCount ? "file" : "host list"));
    QStringList names;
    for (const std::string& name : expandHosts(list).value_or(std::vector<std::string>()))
        names << QString::fromStdString(name);
    return names;
}

void NodeCollector::addNode(Node node)
{
    if (node.memory <= 1) // Slurm's default if the site configures none
        node.memory = unknown<Mebibytes>;
    Node& existing = m_nodes.try_emplace({node.cluster, node.name}, Node{node.cluster, node.name}).first->second;
    existing.cpuCount = valueOr(node.cpuCount, existing.cpuCount);
    existing.memory = valueOr(node.memory, existing.memory);
    updateNodeGpus(existing, node);
    existing.threadsPerCore = valueOr(node.threadsPerCore, existing.threadsPerCore);
    existing.partitions += node.partitions;
    if (m_nodes.size() > maxHostsInList)
        throw InputError(QStringLiteral("the node count exceeds the limit of %L1.").arg(maxHostsInList));
}

void NodeCollector::commitNodes(const QString& cluster)
{
    m_context.builder.currentSource().nodeCount = m_nodes.size();
    for (auto& [key, node] : m_nodes) {
        if (node.cluster.isEmpty())
            node.cluster = cluster.isEmpty() ? m_context.options.cluster : cluster;
        node.partitions.removeDuplicates();
        node.partitions.sort();
        m_context.builder.metadata().nodes.push_back(std::move(node));
    }
}

} // namespace corehours
