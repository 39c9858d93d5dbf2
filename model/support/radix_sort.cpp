// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/radix_sort.h"

#include "model/support/parallel_chunks.h"

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <utility>

namespace corehours {
namespace {

constexpr int radixBits = 11;

struct RadixEntry {
    std::uint32_t low, high, item; // the key is split into halves to avoid padding

    std::size_t getDigit(int shift) const
    {
        return (std::uint64_t(high) << 32 | low) >> shift & ((1 << radixBits) - 1);
    }
};

/// Maps `number` to an integer with the same order. The low bits of a round number stay zero, so they need no pass.
std::uint64_t toRadixKey(double number)
{
    constexpr std::uint64_t sign = std::uint64_t(1) << 63;
    const auto bits = std::bit_cast<std::uint64_t>(number);
    return bits < sign ? sign + bits : sign - (bits - sign);
}

void distributeByDigit(const std::stop_token& stop, std::span<const RadixEntry> input, RadixEntry* output, int shift)
{
    std::vector<std::array<std::uint32_t, 1 << radixBits>> chunkOffsets(countParallelChunks(input.size()));
    parallelForChunks(stop, input.size(), [&](std::size_t first, std::size_t end) {
        auto& counts = chunkOffsets[first / parallelChunkSize];
        for (const RadixEntry& entry : input.subspan(first, end - first))
            ++counts[entry.getDigit(shift)];
    });
    std::uint32_t total = 0;
    for (std::size_t digit = 0; digit < 1 << radixBits; ++digit) {
        for (auto& counts : chunkOffsets)
            total += std::exchange(counts[digit], total);
    }
    parallelForChunks(stop, input.size(), [&, output, shift](std::size_t first, std::size_t end) {
        auto nextOffsets = chunkOffsets[first / parallelChunkSize];
        for (const RadixEntry& entry : input.subspan(first, end - first))
            output[nextOffsets[entry.getDigit(shift)]++] = entry;
    });
}

} // namespace

void radixSort(const std::stop_token& stop, std::span<std::uint32_t> items, const SortKeyReader& readKeys)
{
    auto entries = std::make_unique_for_overwrite<RadixEntry[]>(items.size());
    auto scratch = std::make_unique_for_overwrite<RadixEntry[]>(items.size());
    std::atomic<std::uint64_t> allSetBits = 0, allClearBits = 0;
    parallelForChunks(stop, items.size(), [&](std::size_t first, std::size_t end) {
        std::vector<double> numbers(end - first);
        readKeys(items.subspan(first, end - first), numbers.data());
        std::uint64_t setBits = 0, clearBits = 0;
        for (std::size_t i = first; i < end; ++i) {
            const std::uint64_t key = toRadixKey(numbers[i - first]);
            entries[i] = {std::uint32_t(key), std::uint32_t(key >> 32), items[i]};
            setBits |= key;
            clearBits |= ~key;
        }
        allSetBits |= setBits;
        allClearBits |= clearBits;
    });
    for (std::uint64_t varyingBits = allSetBits & allClearBits; varyingBits != 0;) {
        const int shift = std::countr_zero(varyingBits);
        distributeByDigit(stop, {entries.get(), items.size()}, scratch.get(), shift);
        std::swap(entries, scratch);
        varyingBits &= ~(((std::uint64_t(1) << radixBits) - 1) << shift);
    }
    parallelForChunks(stop, items.size(), [&](std::size_t first, std::size_t end) {
        std::transform(entries.get() + first, entries.get() + end, &items[first], std::mem_fn(&RadixEntry::item));
    });
}

} // namespace corehours
