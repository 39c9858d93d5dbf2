// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace corehours::sacct {

/// Finds every delimiter, CR and LF in a text, using the widest available SIMD instructions.
class DelimiterScanner {
public:
    void scan(std::string_view text, char delimiter);

    std::size_t lineCount() const { return m_lineCount; }

    /// The offset in the text of each cell of a line, followed by the offset of the next line.
    const std::uint32_t* cellOffsets(std::size_t lineIndex) const
    {
        return &m_cellOffsets[m_firstCellIndices[lineIndex]];
    }
    std::size_t cellCount(std::size_t lineIndex) const
    {
        return m_firstCellIndices[lineIndex + 1] - m_firstCellIndices[lineIndex];
    }

private:
    std::vector<std::uint32_t> m_cellOffsets;
    std::vector<std::uint32_t> m_firstCellIndices;
    std::size_t m_lineCount = 0;
};

/// Returns a bit mask of the 64 positions from `startOffset` at which an item of `list` ends: at a comma or at the end
/// of the list.
std::uint64_t findItemEnds(std::string_view list, std::size_t startOffset);

} // namespace corehours::sacct
