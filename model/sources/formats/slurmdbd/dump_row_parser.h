// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/slurmdbd/dump_scanner.h"

namespace corehours::slurmdbd {

/// Parses SQL value lists such as `(1,'a',NULL),(2,'b',0x41)`, one row at a time.
class DumpRowParser {
public:
    /// The number of readable bytes that must follow the text, because it is scanned in 64-bit words.
    static constexpr std::size_t padding = sizeof(std::uint64_t);

    explicit DumpRowParser(const RowLayout& layout)
        : m_layout(layout), m_cells(layout.columns.size(), Cell{.number = noValue32})
    {
    }

    /// Calls `visit(cells)` for each row of `line`, which is unescaped in place. Throws InputError with `lineNumber`.
    template <class Visitor>
    void forEachRow(std::span<char> line, std::uint64_t lineNumber, Visitor visit)
    {
        m_end = line.data() + line.size();
        m_lineNumber = lineNumber;
        for (char* cursor = findRow(line.data()); cursor != m_end; cursor = findRow(cursor)) {
            cursor = parseRow(cursor);
            visit(Cells(m_cells));
        }
    }

private:
    // Each takes a `cursor` at the start of its element and returns the position after it.
    char* findRow(char* cursor) const;
    char* parseRow(char* cursor);
    char* skipValue(char* cursor) const;
    char* skipText(char* cursor, bool& hasEscapes) const;
    char* parseNumber(char* cursor, std::uint64_t& number) const;
    char* parseText(char* cursor, std::string_view& text) const;
    char* parseUnquotedText(char* cursor, std::string_view& text) const;

    [[noreturn]] void throwParseError(const char* reason) const;

    const RowLayout& m_layout;
    std::vector<Cell> m_cells;
    char* m_end = nullptr;
    std::uint64_t m_lineNumber = 0;
};

} // namespace corehours::slurmdbd
