// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/source_updates.h"

#include "model/data/node_gpus.h"

#include <QMultiHash>

#include <algorithm>
#include <span>
#include <tuple>

namespace corehours {
namespace {

template <class Item, class GetKey, class Update>
void updateSavedItems(std::vector<Item>& items, std::size_t savedEnd, std::size_t updateStart, GetKey getKey,
                      Update update)
{
    QMultiHash<std::invoke_result_t<GetKey, const Item&>, Item*> savedItems;
    for (Item& saved : std::span(items).first(savedEnd))
        savedItems.insert(getKey(saved), &saved);
    for (const Item& item : std::span(items).subspan(updateStart)) {
        for (Item* saved : savedItems.values(getKey(item))) {
            // A source without cluster names gets them only when the dataset is frozen.
            if (item.cluster.isEmpty() || item.cluster == saved->cluster)
                update(*saved, item);
        }
    }
}

bool isSameImport(const SourceInfo& left, const SourceInfo& right)
{
    const auto getIdentity = [](const SourceInfo& source) {
        return std::tie(source.name, source.format, source.zone, source.window, source.exportTime,
                        source.includesAllUsers, source.lineCount, source.runCount, source.stepCount, source.nodeCount,
                        source.anonymization);
    };
    // Subsets number their sources, so equal names do not identify them.
    return getIdentity(left) == getIdentity(right) && !left.subsetOrigin && !right.subsetOrigin;
}

} // namespace

void updateSavedNodes(std::vector<Node>& nodes, std::size_t savedEnd, std::size_t updateStart)
{
    updateSavedItems(
        nodes, savedEnd, updateStart, [](const Node& node) { return node.name; },
        [](Node& saved, const Node& node) {
            saved.cpuCount = valueOr(node.cpuCount, saved.cpuCount);
            saved.memory = valueOr(node.memory, saved.memory);
            updateNodeGpus(saved, node);
            saved.threadsPerCore = valueOr(node.threadsPerCore, saved.threadsPerCore);
            if (!node.partitions.isEmpty())
                saved.partitions = node.partitions;
        });
}

void removeRepeatedSources(Dataset& data)
{
    std::vector<SourceInfo> distinctSources;
    std::vector<Count> newIndexes;
    for (const SourceInfo& source : data.sources) {
        const auto earlier =
            std::ranges::find_if(distinctSources, [&](const SourceInfo& other) { return isSameImport(source, other); });
        newIndexes.push_back(Count(earlier - distinctSources.begin()));
        if (earlier == distinctSources.end())
            distinctSources.push_back(source);
    }
    data.runs.source =
        Column<Count>::generate(data.size(), [&](std::size_t row) { return newIndexes[data.runs.source[row]]; });
    data.sources = std::move(distinctSources);
}

} // namespace corehours
