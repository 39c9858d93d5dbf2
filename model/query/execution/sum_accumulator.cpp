// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/sum_accumulator.h"

#include "model/support/parallel.h"

#include <cmath>

namespace corehours {

void SumAccumulator::add(std::size_t amountIndex, const double* values)
{
    const std::size_t count = m_targetSlots.size();
    const Count* const targetSlots = m_targetSlots.data();
    m_knownValues.resize(count);
    double* __restrict const knownValues = m_knownValues.data();
    for (std::size_t i = 0; i < count; ++i)
        knownValues[i] = valueOr(values[i], -0.0);
    if (count > 0 && std::memcmp(knownValues, values, count * sizeof(double)) != 0) {
        m_hasUnknown[amountIndex].resize(m_slots.size() + 1);
        char* const unknownFlags = m_hasUnknown[amountIndex].data();
        for (std::size_t i = 0; i < count; ++i)
            unknownFlags[std::size_t(targetSlots[i] + 1) * std::size_t(!isKnown(values[i]))] = 1;
    }

    m_sums[amountIndex].resize(m_slots.size(), -0.0);
    double* __restrict const sums = m_sums[amountIndex].data();
    // Adjacent values often have the same slot; interleaving four ranges breaks the dependency chain between additions.
    const std::size_t quarter = count / 4;
    for (std::size_t i = 0; i < quarter; ++i) {
#pragma GCC unroll 4
        for (std::size_t part = 0; part < 4; ++part)
            sums[targetSlots[i + part * quarter]] += knownValues[i + part * quarter];
    }
    for (std::size_t i = 4 * quarter; i < count; ++i)
        sums[targetSlots[i]] += knownValues[i];
}

void SumAccumulator::add(const GroupSums& part, std::uint64_t firstKey)
{
    constexpr std::size_t batchSize = 1024;
    for (std::size_t first = 0; first < part.keys.size(); first += batchSize) {
        setTargetKeys(std::min(batchSize, part.keys.size() - first),
                      [firstKey, keys = &part.keys[first]](std::size_t i) { return firstKey + keys[i]; });
        for (std::size_t amountIndex = 0; amountIndex < part.sums.size(); ++amountIndex)
            add(amountIndex, &part.sums[amountIndex][first]);
    }
}

GroupSums SumAccumulator::takeResult() &&
{
    for (std::size_t amountIndex = 0; amountIndex < m_sums.size(); ++amountIndex) {
        std::vector<double>& sums = m_sums[amountIndex];
        sums.resize(m_slots.size(), -0.0);
        sums.shrink_to_fit();
        for (std::size_t slot = 0; slot + 1 < m_hasUnknown[amountIndex].size(); ++slot) {
            if (m_hasUnknown[amountIndex][slot + 1] != 0 && sums[slot] == 0 && std::signbit(sums[slot]))
                sums[slot] = unknown<double>;
        }
    }
    return {m_slots.keys(), std::move(m_sums)};
}

GroupSums sumPartsInParallel(std::size_t partCount, std::uint64_t keyCount,
                             const std::function<GroupSums(std::size_t)>& makePart)
{
    std::vector<GroupSums> parts(partCount);
    parallelFor(partCount, [&](std::size_t index) { parts[index] = makePart(index); });
    if (partCount == 1)
        return std::move(parts.front());
    std::size_t lookupCount = 0;
    for (const GroupSums& part : parts)
        lookupCount += part.keys.size();
    SumAccumulator total(keyCount, lookupCount, parts.front().sums.size());
    for (const GroupSums& part : parts)
        total.add(part);
    return std::move(total).takeResult();
}

} // namespace corehours
