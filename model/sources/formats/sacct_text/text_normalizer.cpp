// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/text_normalizer.h"

#include <algorithm>

namespace corehours::sacct {
namespace {

constexpr std::string_view ansiEscapePrefix = "\x1b[";
constexpr std::string_view nonBreakingSpace = "\xc2\xa0";

bool containsAnySubstring(std::string_view text, std::initializer_list<std::string_view> substrings)
{
    return std::ranges::any_of(substrings,
                               [text](std::string_view substring) { return text.find(substring) != text.npos; });
}

} // namespace

TextNormalizer::TextNormalizer(std::string_view head)
    : m_hasCrLineEndings(containsAnySubstring(head, {"\r"}) && !containsAnySubstring(head, {"\n"})),
      m_hasFormatting(containsAnySubstring(head, {ansiEscapePrefix, "\xc2\xa0\xc2\xa0", "\xc2\xa0 "}))
{
}

void TextNormalizer::normalizeLineEndings(std::span<char> text) const
{
    if (m_hasCrLineEndings)
        std::ranges::replace(text, '\r', '\n');
}

std::string_view TextNormalizer::stripFormatting(std::span<char> lines) const
{
    std::string_view remaining(lines.data(), lines.size());
    if (!m_hasFormatting)
        return remaining;
    std::size_t outputSize = 0;
    while (!remaining.empty()) {
        const std::size_t finalByteOffset =
            remaining.starts_with(ansiEscapePrefix) ? remaining.find_first_not_of("0123456789;", 2) : remaining.npos;
        if (finalByteOffset != remaining.npos &&
            (remaining[finalByteOffset] == 'm' || remaining[finalByteOffset] == 'K')) {
            remaining.remove_prefix(finalByteOffset + 1);
            continue;
        }
        const bool isNonBreakingSpace = remaining.starts_with(nonBreakingSpace);
        lines[outputSize++] = isNonBreakingSpace ? ' ' : remaining.front();
        remaining.remove_prefix(isNonBreakingSpace ? nonBreakingSpace.size() : 1);
    }
    return {lines.data(), outputSize};
}

} // namespace corehours::sacct
