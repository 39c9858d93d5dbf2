// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <absl/container/flat_hash_map.h>

#include <cstdlib>
#include <memory>
#include <vector>

namespace corehours {

/// Assigns dense indexes (slots) to keys in order of first appearance. Uses a lookup table for a small key space,
/// otherwise a hash map.
class DenseKeyMap {
public:
    /// Every key must be below `keyCount`. `lookupCount` is the expected number of lookups.
    DenseKeyMap(std::uint64_t keyCount, std::size_t lookupCount)
    {
        // calloc does not commit pages until they are accessed.
        if (keyCount <= std::clamp<std::size_t>(16 * lookupCount, 1 << 12, 1 << 23))
            m_table.reset(static_cast<Count*>(std::calloc(keyCount + 1, sizeof(Count))));
    }

    Count operator()(std::uint64_t key) { return getOrAssignSlot(m_table ? m_table[key] : m_hashMap[key], key); }

    /// Writes the slots of `getKey(0)` to `getKey(count - 1)` to `slotIndexes`, inserting new keys.
    template <class KeyGetter>
    void insertAll(std::size_t count, KeyGetter getKey, Count* __restrict slotIndexes)
    {
        Count* const table = m_table.get();
        for (std::size_t i = 0; table && i < count; ++i) {
            const std::uint64_t key = getKey(i);
            slotIndexes[i] = getOrAssignSlot(table[key], key);
        }
        for (std::size_t i = 0; !table && i < count; ++i)
            slotIndexes[i] = (*this)(getKey(i));
    }

    /// Returns unknown if `key` has not been inserted.
    Count find(std::uint64_t key) const
    {
        if (m_table)
            return m_table[key] - 1;
        const auto found = m_hashMap.find(key);
        return found == m_hashMap.end() ? unknown<Count> : found->second - 1;
    }

    const std::vector<std::uint64_t>& keys() const { return m_keys; }
    std::size_t size() const { return m_keys.size(); }

private:
    struct FreeDeleter {
        void operator()(Count* table) const { std::free(table); }
    };

    Count getOrAssignSlot(Count& slotPlusOne, std::uint64_t key)
    {
        if (slotPlusOne == 0) [[unlikely]] {
            m_keys.push_back(key);
            slotPlusOne = Count(m_keys.size());
        }
        return slotPlusOne - 1;
    }

    std::unique_ptr<Count[], FreeDeleter> m_table;
    absl::flat_hash_map<std::uint64_t, Count> m_hashMap;
    std::vector<std::uint64_t> m_keys;
};

} // namespace corehours
