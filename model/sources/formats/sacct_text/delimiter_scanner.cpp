// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/delimiter_scanner.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/sources/formats/sacct_text/delimiter_scanner.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace corehours::sacct::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

constexpr std::size_t blockBytes = 64;

/// Indexed by byte position in a block's bit mask and by that byte's value: the block offsets just after its set bits.
alignas(8) constexpr auto offsetsAfterSetBits = [] {
    std::array<std::array<std::array<std::uint8_t, 8>, 256>, 8> table{};
    for (unsigned maskByteIndex = 0; maskByteIndex < table.size(); ++maskByteIndex) {
        for (unsigned pattern = 0; pattern < 256; ++pattern) {
            for (unsigned bits = pattern, count = 0; bits != 0; bits &= bits - 1)
                table[maskByteIndex][pattern][count++] =
                    std::uint8_t(8 * maskByteIndex + unsigned(std::countr_zero(bits)) + 1);
        }
    }
    return table;
}();

/// Bit masks with one bit per byte of a block.
struct BlockMasks {
    std::array<std::uint8_t, blockBytes / 8> separators;
    std::uint64_t lineEnds;
};

HWY_INLINE void classifyBlocks(const char* text, std::size_t blockCount, std::uint8_t delimiter,
                               BlockMasks* HWY_RESTRICT blockMasks)
{
    const simd::CappedTag<std::uint8_t, blockBytes> tag;
    for (std::size_t blockIndex = 0; blockIndex < blockCount; ++blockIndex, text += blockBytes) {
        std::uint64_t separatorMask = 0;
        std::uint64_t lineEnds = 0;
#pragma GCC unroll 4
        for (std::size_t offset = 0; offset < blockBytes; offset += simd::Lanes(tag)) {
            const auto bytes = simd::LoadU(tag, reinterpret_cast<const std::uint8_t*>(text) + offset);
            const auto isLineEnd = simd::Eq(bytes, simd::Set(tag, '\n'));
            const auto isDelimiterOrCr =
                simd::Or(simd::Eq(bytes, simd::Set(tag, delimiter)), simd::Eq(bytes, simd::Set(tag, '\r')));
            std::uint64_t partialMask = 0;
            simd::StoreMaskBits(tag, simd::Or(isLineEnd, isDelimiterOrCr),
                                reinterpret_cast<std::uint8_t*>(&partialMask));
            separatorMask |= partialMask << offset;
            simd::StoreMaskBits(tag, isLineEnd, reinterpret_cast<std::uint8_t*>(&partialMask));
            lineEnds |= partialMask << offset;
        }
        blockMasks[blockIndex] = {std::bit_cast<decltype(BlockMasks::separators)>(separatorMask), lineEnds};
    }
}

/// Returns the line count. May write up to blockBytes entries past the end of `cellOffsets` and `firstCellIndices`.
std::size_t scanSeparators(std::string_view text, std::uint8_t delimiter, std::uint32_t* cellOffsets,
                           std::uint32_t* firstCellIndices)
{
    constexpr std::size_t blocksPerBatch = 64;
    std::size_t cellTotal = 0;
    std::size_t lineTotal = 0;
    const simd::CappedTag<std::uint32_t, 8> tag;
    const simd::Rebind<std::uint8_t, decltype(tag)> byteTag;
    auto blockOffset = simd::Zero(tag);
    while (!text.empty()) {
        BlockMasks blocks[blocksPerBatch];
        const std::size_t blockCount = std::clamp<std::size_t>(text.size() / blockBytes, 1, blocksPerBatch);
        char tail[blockBytes];
        if (text.size() < blockBytes) {
            std::memset(tail, ~delimiter | 0x20, blockBytes);
            text = {static_cast<char*>(std::memcpy(tail, text.data(), text.size())), blockBytes};
        }
        classifyBlocks(text.data(), blockCount, delimiter, blocks);
        text.remove_prefix(blockCount * blockBytes);

        for (const BlockMasks& masks : std::span(blocks, blockCount)) {
            // Entries for line ends and separators are written unconditionally, to avoid unpredictable branches.
            std::uint32_t* firstCell = firstCellIndices + lineTotal + 1;
            std::uint64_t remainingLineEnds = masks.lineEnds;
            lineTotal += std::size_t(std::popcount(remainingLineEnds));
            do {
                const std::uint64_t precedingSeparators =
                    std::bit_cast<std::uint64_t>(masks.separators) & (remainingLineEnds ^ (remainingLineEnds - 1));
                *firstCell++ = std::uint32_t(cellTotal) + std::uint32_t(std::popcount(precedingSeparators));
                remainingLineEnds &= remainingLineEnds - 1;
            } while (remainingLineEnds != 0);
#pragma GCC unroll 8
            for (std::size_t maskByteIndex = 0; maskByteIndex < 8; ++maskByteIndex) {
                const std::size_t separatorMask = masks.separators[maskByteIndex];
                for (std::size_t lane = 0; lane < 8; lane += simd::Lanes(tag)) {
                    const auto offsets = simd::LoadU(byteTag, &offsetsAfterSetBits[maskByteIndex][separatorMask][lane]);
                    simd::StoreU(simd::Add(blockOffset, simd::PromoteTo(tag, offsets)), tag,
                                 cellOffsets + cellTotal + 1 + lane);
                }
                cellTotal += std::size_t(std::popcount(separatorMask));
            }
            blockOffset = simd::Add(blockOffset, simd::Set(tag, blockBytes));
        }
    }
    return lineTotal;
}

std::uint64_t scanItemEnds(std::string_view list, std::size_t startOffset)
{
    const simd::CappedTag<std::uint8_t, blockBytes / 2> tag;
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(list.data());
    const std::size_t size = list.size() - startOffset;
    const std::uint64_t listEndMask = size < blockBytes ? std::uint64_t(1) << size : 0;
    std::uint64_t commaMask = 0;
    if (list.size() < simd::Lanes(tag)) {
        for (std::size_t offset = 0; offset < size; ++offset)
            commaMask |= std::uint64_t(bytes[startOffset + offset] == ',') << offset;
        return commaMask | listEndMask;
    }
    // A load that would pass the end of `list` overlaps the previous load instead.
    const std::size_t lastLoadOffset = list.size() - simd::Lanes(tag);
    const std::size_t start = std::min(startOffset, lastLoadOffset);
#pragma GCC unroll 4
    for (std::size_t vectorOffset = 0; vectorOffset < blockBytes; vectorOffset += simd::Lanes(tag)) {
        const std::size_t offset = std::min(start + vectorOffset, lastLoadOffset);
        std::uint64_t partialMask = 0;
        simd::StoreMaskBits(tag, simd::Eq(simd::LoadU(tag, bytes + offset), simd::Set(tag, ',')),
                            reinterpret_cast<std::uint8_t*>(&partialMask));
        commaMask |= partialMask << (offset - start);
    }
    return commaMask >> (startOffset - start) | listEndMask;
}

} // namespace corehours::sacct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace corehours::sacct {

HWY_EXPORT(scanSeparators);
HWY_EXPORT(scanItemEnds);

std::uint64_t findItemEnds(std::string_view list, std::size_t startOffset)
{
    return HWY_DYNAMIC_DISPATCH(scanItemEnds)(list, startOffset);
}

void DelimiterScanner::scan(std::string_view text, char delimiter)
{
    constexpr std::size_t padding = 80;
    if (m_cellOffsets.size() < text.size() + padding) {
        m_cellOffsets.resize(text.size() + padding);
        m_firstCellIndices.resize(text.size() + padding);
    }
    m_lineCount = HWY_DYNAMIC_DISPATCH(scanSeparators)(text, std::uint8_t(delimiter), m_cellOffsets.data(),
                                                       m_firstCellIndices.data());
}

} // namespace corehours::sacct
#endif
