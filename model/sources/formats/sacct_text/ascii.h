// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string_view>

// Locale-independent character tests, inline for the parser's inner loops.
namespace corehours::sacct {

inline bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

inline bool isLetter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

inline bool isLetterOrDigit(char c)
{
    return isLetter(c) || isDigit(c);
}

inline std::string_view trimWhitespace(std::string_view text)
{
    if (text.empty() || (text.front() > ' ' && text.back() > ' ')) [[likely]]
        return text;
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t'))
        text.remove_suffix(1);
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t'))
        text.remove_prefix(1);
    return text;
}

} // namespace corehours::sacct
