// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/line_splitter.h"

#include "model/sources/formats/sacct_text/ascii.h"

namespace corehours::sacct {

std::string_view takeLine(std::string_view& text)
{
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    return line;
}

Cells& LineSplitter::tokenize(std::string_view line, const Layout& layout)
{
    m_cells.clear();
    m_hasQuotedCell = m_isQuoteOpen = false;
    if (layout.style == Layout::Style::Delimited)
        splitAtDelimiters(line, layout);
    else
        splitAtWhitespace(line);
    return m_cells;
}

const Cells* LineSplitter::splitIntoCells(std::string_view line, const Layout& layout)
{
    if (layout.style == Layout::Style::FixedWidth)
        return splitAtColumns(line, layout) ? &m_cells : nullptr;
    if (tokenize(line, layout).size() != layout.columns.size() || m_isQuoteOpen)
        return nullptr;
    if (layout.isPadded)
        std::ranges::transform(m_cells, m_cells.begin(), trimWhitespace);
    return std::ranges::all_of(m_cells, &std::string_view::empty) ? nullptr : &m_cells;
}

void LineSplitter::splitAtWhitespace(std::string_view line)
{
    for (line = trimWhitespace(line); !line.empty(); line = trimWhitespace(line.substr(m_cells.back().size())))
        m_cells.push_back(line.substr(0, line.find_first_of(" \t")));
}

void LineSplitter::splitAtDelimiters(std::string_view line, const Layout& layout)
{
    // Cells point into this buffer, so it must not reallocate.
    m_unquotedBuffer.clear();
    m_unquotedBuffer.reserve(layout.allowsQuotes ? line.size() : 0);
    for (;;) {
        std::size_t length = layout.allowsQuotes && !m_isQuoteOpen ? parseQuotedCell(line, layout.delimiter) : 0;
        if (length == 0)
            length = m_cells.emplace_back(line.substr(0, line.find(layout.delimiter))).size();
        if (length == line.size())
            return;
        line.remove_prefix(length + layout.delimiter.size());
    }
}

/// Returns the length of the quoted cell at the start of `text`, or zero if its quotes are literal text.
std::size_t LineSplitter::parseQuotedCell(std::string_view text, std::string_view delimiter)
{
    const std::size_t openingQuoteOffset = text.find_first_not_of(' ');
    if (openingQuoteOffset == std::string_view::npos || text[openingQuoteOffset] != '"')
        return 0;
    const std::size_t start = m_unquotedBuffer.size();
    for (std::size_t searchOffset = openingQuoteOffset + 1;;) {
        const std::size_t quoteOffset = text.find('"', searchOffset);
        m_isQuoteOpen = quoteOffset == std::string_view::npos;
        if (m_isQuoteOpen)
            break;
        const bool isEscapedQuote = text.substr(quoteOffset).starts_with("\"\"");
        m_unquotedBuffer += text.substr(searchOffset, quoteOffset - searchOffset + (isEscapedQuote ? 1 : 0));
        searchOffset = quoteOffset + 2;
        if (isEscapedQuote)
            continue;
        const std::size_t end = std::min(text.find_first_not_of(' ', quoteOffset + 1), text.size());
        if (end < text.size() && !text.substr(end).starts_with(delimiter))
            break;
        m_cells.push_back(std::string_view(m_unquotedBuffer).substr(start));
        m_hasQuotedCell = true;
        return end;
    }
    m_unquotedBuffer.resize(start);
    return 0;
}

bool LineSplitter::splitAtColumns(std::string_view line, const Layout& layout)
{
    m_cells.clear();
    std::size_t shift = 0;
    std::size_t end = 0;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        const std::size_t start = std::min(layout.extents[column].start + shift, line.size());
        if (!trimWhitespace(line.substr(end, start - end)).empty())
            return false;
        const std::size_t columnEnd = layout.extents[column].start + layout.extents[column].width + shift;

        // A number wider than its column shifts the rest of the row to the right.
        end = columnEnd < line.size() && line[columnEnd] == ' ' ? columnEnd
                                                                : std::min(line.find(' ', columnEnd), line.size());
        shift += end - std::min(end, columnEnd);
        const std::string_view cell = m_cells.emplace_back(trimWhitespace(line.substr(start, end - start)));

        const SacctField& field = layout.columns[column];
        if (cell.empty() ? field.isRequired()
                         : field.format != ValueFormat::FreeText && line[start] == ' ' &&
                               (end < columnEnd || line[end - 1] == ' '))
            return false;
        if (field.format == ValueFormat::Name && end > columnEnd && cell.contains(' '))
            return false;
    }
    return trimWhitespace(line.substr(end)).empty() && std::ranges::any_of(line, isLetterOrDigit);
}

} // namespace corehours::sacct
