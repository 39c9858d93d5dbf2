// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <algorithm>
#include <numeric>

namespace corehours {

inline constexpr std::size_t parallelChunkSize = 1 << 16;

constexpr std::size_t countParallelChunks(std::size_t itemCount)
{
    return (itemCount + parallelChunkSize - 1) / parallelChunkSize;
}

/// Calls `visit(first, end)` in parallel for each chunk of `itemCount` items. Throws Cancelled if `stop` is requested.
inline void parallelForChunks(const std::stop_token& stop, std::size_t itemCount,
                              const std::function<void(std::size_t, std::size_t)>& visit)
{
    parallelFor(countParallelChunks(itemCount), [&](std::size_t chunkIndex) {
        throwIfStopped(stop);
        visit(chunkIndex * parallelChunkSize, std::min(itemCount, (chunkIndex + 1) * parallelChunkSize));
    });
}

/// Sets `selected` to the items `getItem(0)` to `getItem(itemCount - 1)` for which `predicate(item)` is 1, in order.
/// `predicate` must return 0 or 1. Runs in parallel.
template <class Item, class GetItem, class Predicate>
void parallelFilter(const std::stop_token& stop, std::size_t itemCount, std::vector<Item>& selected, GetItem getItem,
                    Predicate predicate)
{
    std::vector<std::size_t> chunkOffsets(countParallelChunks(itemCount) + 1);
    parallelForChunks(stop, itemCount, [&](std::size_t first, std::size_t end) {
        std::size_t matchCount = 0;
        for (std::size_t index = first; index < end; ++index)
            matchCount += std::size_t(predicate(getItem(index)));
        chunkOffsets[first / parallelChunkSize + 1] = matchCount;
    });
    std::partial_sum(chunkOffsets.begin(), chunkOffsets.end(), chunkOffsets.begin());
    selected.resize(chunkOffsets.back());
    parallelForChunks(stop, itemCount, [&](std::size_t index, std::size_t) {
        const std::size_t chunkIndex = index / parallelChunkSize;
        for (Item *output = selected.data() + chunkOffsets[chunkIndex],
                  *end = selected.data() + chunkOffsets[chunkIndex + 1];
             output != end;) {
            *output = getItem(index++);
            output += predicate(*output);
        }
    });
}

} // namespace corehours
