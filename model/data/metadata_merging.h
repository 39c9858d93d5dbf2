// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <algorithm>

namespace corehours {

/// Sorts `items` by `getKey` and calls `mergeItem(first, duplicate)` for each item whose key already occurred.
template <class Item, class GetKey, class MergeItem>
void mergeItemsByKey(std::vector<Item>& items, GetKey getKey, MergeItem mergeItem)
{
    std::ranges::stable_sort(items, {}, getKey);
    std::vector<Item> merged;
    for (Item& item : items) {
        if (!merged.empty() && getKey(merged.back()) == getKey(item))
            mergeItem(merged.back(), item);
        else
            merged.push_back(std::move(item));
    }
    items = std::move(merged);
}

/// Stands in a subset's reservation for an association of another group. Like a denied one, it is charged to no one.
inline constexpr std::int64_t redactedAssociationId = -(std::int64_t(1) << 32);

void appendMetadata(ClusterMetadata& metadata, ClusterMetadata&& addedMetadata);

/// The part of ClusterMetadata::mergeDuplicates() for reservations, associations, QoS, parameters and share samples.
void mergeDuplicatePolicies(ClusterMetadata& metadata);

} // namespace corehours
