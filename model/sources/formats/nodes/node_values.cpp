// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/node_values.h"

#include "model/data/node_gpus.h"
#include "model/slurm/tres.h"
#include "model/slurm/values.h"

#include <QRegularExpression>

namespace corehours {

QString removeDigitGrouping(const QString& text)
{
    static const QRegularExpression digitGroups(QStringLiteral(R"(^\d{1,3}([.,'\h])\d{3}(\1\d{3})*$)"));
    const QRegularExpressionMatch match = digitGroups.match(text);
    return match.hasMatch() ? QString(text).remove(match.captured(1)) : text;
}

Count parseNodeNumber(const QString& text)
{
    const QString ungrouped = removeDigitGrouping(text);
    return narrowOrUnknown<Count>(parseScaled(ungrouped.toStdString()).value_or(unknown<std::uint64_t>));
}

void setNodeGres(Node& node, const QString& gres)
{
    const std::string text = gres.toLower().toStdString();
    node.gpuTypes = parseGresGpus(text);
    node.gpuCount = sumGpuCounts(node.gpuTypes);
    node.shardCount = sumGpuCounts(parseGresGpus(text, "shard"));
    node.mpsCount = sumGpuCounts(parseGresGpus(text, "mps"));
}

void applyConfiguredGpus(Node& node, const Tres& configured)
{
    node.hasUnaccountedGpus = configured.gpuCount == 0 && valueOr(node.gpuCount, 0) > 0;
    // Runs name only the tracked types, so the others can be told apart only on a node with a single type.
    if (valueOr(configured.gpuCount, 0) > 0 && node.gpuTypes.size() != 1)
        node.gpuTypes = configured.gpuTypes;
    if (!node.hasUnaccountedGpus)
        setNodeGpuCount(node, valueOr(configured.gpuCount, node.gpuCount));
    if (configured.shardCount > 0)
        node.shardCount = configured.shardCount;
    if (configured.mpsCount > 0)
        node.mpsCount = configured.mpsCount;
}

Count computeCpusPerCore(Count cpuCount, Count socketCount, Count coresPerSocket, Count threadsPerCore)
{
    return isKnown(cpuCount) && std::uint64_t(socketCount) * coresPerSocket == cpuCount ? 1 : threadsPerCore;
}

} // namespace corehours
