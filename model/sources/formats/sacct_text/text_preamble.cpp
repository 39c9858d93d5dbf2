// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/text_preamble.h"

#include "model/sources/formats/sacct_text/line_classification.h"
#include "model/sources/formats/sacct_text/line_splitter.h"

namespace corehours::sacct {

TextPreamble::TextPreamble(std::string_view head) : normalizer(head), m_text(head)
{
    constexpr std::size_t maxLineCount = 50;
    normalizer.normalizeLineEndings(m_text);
    for (std::string_view remaining = normalizer.stripFormatting(m_text);
         !remaining.empty() && std::max(lines.size(), linesBelowHeader.size()) < maxLineCount;) {
        const std::string_view line = takeLine(remaining);
        if (!headerLayout && (headerLayout = parseHeader(line)))
            continue;
        if (!isNonDataLine(line))
            (headerLayout ? linesBelowHeader : lines).push_back(line);
    }
}

bool TextPreamble::hasLikelyRows() const
{
    return std::size_t(std::ranges::count_if(lines, isLikelyRow)) * 2 > lines.size();
}

} // namespace corehours::sacct
