// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <span>
#include <string_view>

namespace corehours::sacct {

/// Removes artifacts of old editors, terminals and web pages, which it detects from the start of the text.
class TextNormalizer {
public:
    explicit TextNormalizer(std::string_view head);

    void normalizeLineEndings(std::span<char> text) const;

    /// Removes ANSI color codes and replaces non-breaking spaces with spaces, in place. `lines` must be complete lines.
    /// Returns the resulting text.
    std::string_view stripFormatting(std::span<char> lines) const;

private:
    bool m_hasCrLineEndings;
    bool m_hasFormatting;
};

} // namespace corehours::sacct
