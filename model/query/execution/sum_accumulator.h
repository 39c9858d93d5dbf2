// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/dense_key_map.h"
#include "model/query/field.h"

namespace corehours {

/// The sums of several amounts, for the groups that have runs. A sum is NaN if all of its terms were unknown, and
/// negative zero if it has no terms.
struct GroupSums {
    std::vector<std::uint64_t> keys;
    std::vector<std::vector<double>> sums; ///< for each amount, then each key
};

/// Sums values by key, with the NaN and negative-zero semantics of GroupSums, so that summing partial results gives the
/// same result.
class SumAccumulator {
public:
    /// Every key must be below `keyCount`. `lookupCount` is the expected total number of target keys.
    SumAccumulator(std::uint64_t keyCount, std::size_t lookupCount, std::size_t amountCount)
        : m_slots(keyCount, lookupCount), m_sums(amountCount), m_hasUnknown(amountCount)
    {
    }

    /// Sets the keys that add() adds to: `getKey(0)` to `getKey(count - 1)`.
    template <class KeyGetter>
    COREHOURS_INLINE_CALLS void setTargetKeys(std::size_t count, KeyGetter getKey)
    {
        m_targetSlots.resize(count);
        m_slots.insertAll(count, getKey, m_targetSlots.data());
    }

    /// `values` must have one element per target key.
    void add(std::size_t amountIndex, const double* values);

    /// Adds the sums of `part`, with its keys offset by `firstKey`.
    void add(const GroupSums& part, std::uint64_t firstKey = 0);

    GroupSums takeResult() &&;

private:
    DenseKeyMap m_slots;
    std::vector<Count> m_targetSlots;
    std::vector<std::vector<double>> m_sums;     ///< each is negative zero until any value, including zero, is added
    std::vector<std::vector<char>> m_hasUnknown; ///< indexed by slot + 1; element 0 is a dummy
    std::vector<double> m_knownValues;
};

/// Calls `makePart` for each index below `partCount` in parallel, and sums the results in index order.
GroupSums sumPartsInParallel(std::size_t partCount, std::uint64_t keyCount,
                             const std::function<GroupSums(std::size_t)>& makePart);

} // namespace corehours
