// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/layout.h"

namespace corehours::sacct {

/// Longer lines are rejected.
inline constexpr std::size_t maxLineBytes = std::size_t(4) << 20;

/// Removes the first line from `text` and returns it without its LF or CRLF.
std::string_view takeLine(std::string_view& text);

/// Splits a line into cells, which are valid until the next call.
class LineSplitter {
public:
    /// Splits at every delimiter outside quotes or, if `layout` has no delimiter, at whitespace.
    Cells& tokenize(std::string_view line, const Layout& layout);

    /// Returns one cell per column, or null if `line` does not match `layout`.
    const Cells* splitIntoCells(std::string_view line, const Layout& layout);

    /// Whether the last line had a quoted cell, and whether it ended inside one.
    bool hasQuotedCell() const { return m_hasQuotedCell; }
    bool isQuoteOpen() const { return m_isQuoteOpen; }

private:
    void splitAtWhitespace(std::string_view line);
    void splitAtDelimiters(std::string_view line, const Layout& layout);
    bool splitAtColumns(std::string_view line, const Layout& layout);
    std::size_t parseQuotedCell(std::string_view text, std::string_view delimiter);

    Cells m_cells;
    std::string m_unquotedBuffer;
    bool m_hasQuotedCell = false;
    bool m_isQuoteOpen = false;
};

} // namespace corehours::sacct
