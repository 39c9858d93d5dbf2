// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/chunk_parser.h"

#include "model/sources/formats/sacct_text/ascii.h"
#include "model/sources/formats/sacct_text/line_classification.h"
#include "model/sources/formats/sacct_text/token_alignment.h"

namespace corehours::sacct {
namespace {

// Small enough that a window's text, cells and records stay in the L1/L2 caches during the per-column passes.
constexpr std::size_t windowBytes = std::size_t(32) * 1024;

bool canChangeLayout(std::string_view line, const Layout& layout)
{
    if (line.empty() || std::ranges::any_of(line, isDigit))
        return false;
    if (isRuler(line))
        return layout.style != Layout::Style::Delimited && line != layout.ruler;
    return line != layout.header && parseHeader(line);
}

} // namespace

void ChunkParser::parse(std::string_view text, const Layout& layout, ParsedChunk& chunk)
{
    chunk.records.clear();
    chunk.unparsedLines.clear();
    chunk.lineCount = 0;
    chunk.remainingText = {};
    for (std::string_view remaining = text; !remaining.empty() && chunk.remainingText.empty();) {
        const std::size_t length = remaining.find('\n', std::min(windowBytes, remaining.size() - 1)) + 1;
        parseWindow(remaining.substr(0, length), layout, chunk);
        remaining.remove_prefix(length);
    }
    if (!chunk.remainingText.empty())
        chunk.remainingText = {chunk.remainingText.data(), text.data() + text.size()};
}

void ChunkParser::parseWindow(std::string_view text, const Layout& layout, ParsedChunk& chunk)
{
    const bool canParseInPlace =
        layout.style == Layout::Style::Delimited && layout.delimiter.size() == 1 && !layout.isPadded;
    m_scanner.scan(text, canParseInPlace ? layout.delimiter.front() : '\n');
    const auto getLine = [&](std::size_t index) {
        const std::uint32_t start = *m_scanner.cellOffsets(index);
        std::string_view line(text.data() + start, *m_scanner.cellOffsets(index + 1) - start - 1);
        while (line.ends_with('\r'))
            line.remove_suffix(1);
        return line;
    };

    m_rows.resize(std::max(m_rows.size(), m_scanner.lineCount()));
    std::size_t rowCount = 0;
    m_diagnostics.clear();
    m_rowArena.release();
    const LineNumber firstLine = chunk.lineCount;
    const std::size_t initialUnparsedCount = chunk.unparsedLines.size();
    const std::size_t columnCount = layout.columns.size();
    for (std::size_t index = 0; index < m_scanner.lineCount(); ++index, ++chunk.lineCount) {
        const std::string_view line = getLine(index);
        if (canChangeLayout(line, layout)) {
            chunk.remainingText = line;
            break;
        }
        const std::uint32_t* const cellOffsets = m_scanner.cellOffsets(index);
        const bool hasEveryCell = canParseInPlace && m_scanner.cellCount(index) >= columnCount &&
                                  line.size() >= columnCount &&
                                  cellOffsets[columnCount] - cellOffsets[0] == line.size() + 1;
        const bool isTotal = layout.hasCustomHeader && isTotalRow(line);
        if (!isTotal && hasEveryCell && !(layout.allowsQuotes && line.contains('"')))
            m_rows[rowCount++] = {text.data(), cellOffsets, chunk.lineCount};
        else if (const std::optional<CellRow> row = isTotal ? std::nullopt : splitRow(line, chunk.lineCount, layout))
            m_rows[rowCount++] = *row;
        else
            chunk.unparsedLines.push_back({chunk.lineCount, line});
    }

    const std::vector<LineNumber>& invalidLines = decodeRows({m_rows.data(), rowCount}, layout, chunk.records);
    for (const LineNumber line : invalidLines)
        chunk.unparsedLines.push_back({line, getLine(line - firstLine)});
    std::ranges::sort(std::span(chunk.unparsedLines).subspan(initialUnparsedCount), {}, &UnparsedLine::line);
    std::ranges::copy_if(m_diagnostics, std::back_inserter(chunk.records.diagnostics), [&](const auto& diagnostic) {
        return !std::ranges::binary_search(invalidLines, diagnostic.first);
    });
}

std::optional<CellRow> ChunkParser::splitRow(std::string_view line, LineNumber lineNumber, const Layout& layout)
{
    // Whitespace-separated tokens can be misaligned even if their count matches, so those rows always use
    // alignTokens().
    if (const Cells* const cells =
            layout.style == Layout::Style::Whitespace ? nullptr : m_splitter.splitIntoCells(line, layout))
        return CellRow::copyFrom(*cells, lineNumber, m_rowArena);
    if (layout.style != Layout::Style::Delimited)
        return std::nullopt;
    const Cells& tokens = m_splitter.tokenize(line, layout);
    if (m_splitter.hasQuotedCell() || m_splitter.isQuoteOpen() || tokens.size() <= layout.columns.size() ||
        std::ranges::none_of(line, isLetterOrDigit))
        return std::nullopt;
    const std::optional<TokenAlignment> alignment = alignTokens(tokens, layout, m_dateOrder);
    if (!alignment || alignment->ambiguity == TokenAlignment::Ambiguity::Structural)
        return std::nullopt;
    m_diagnostics.emplace_back(lineNumber, alignment->ambiguity == TokenAlignment::Ambiguity::None
                                               ? RowDiagnostic::EmbeddedDelimiter
                                               : RowDiagnostic::AmbiguousText);
    return CellRow::copyFrom(alignment->cells, lineNumber, m_rowArena);
}

const std::vector<LineNumber>& ChunkParser::decodeRows(std::span<CellRow> rows, const Layout& layout,
                                                       ParsedRecords& records)
{
    if (!layout.units.empty()) {
        std::vector<std::string> buffers(layout.columns.size());
        Cells cells(layout.columns.size());
        for (CellRow& row : rows) {
            for (std::size_t column = 0; column < cells.size(); ++column)
                cells[column] =
                    convertCell(row[int(column)], layout.columns[column], layout.units[column], buffers[column]);
            row = CellRow::copyFrom(cells, row.line, m_rowArena);
        }
    }
    return m_decoder.decode(rows, layout, records);
}

bool ChunkParser::parseRow(const Cells& cells, LineNumber line, const Layout& layout, ParsedRecords& records)
{
    m_rowArena.release();
    CellRow row = CellRow::copyFrom(cells, line, m_rowArena);
    records.clear();
    return decodeRows({&row, 1}, layout, records).empty();
}

} // namespace corehours::sacct
