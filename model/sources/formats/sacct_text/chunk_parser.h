// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/cell_decoder.h"
#include "model/sources/formats/sacct_text/delimiter_scanner.h"
#include "model/sources/formats/sacct_text/line_splitter.h"

namespace corehours::sacct {

/// A line that is not a complete row: a row fragment, an invalid row, a repeated header or non-data text.
struct UnparsedLine {
    LineNumber line;
    std::string_view text;
};

/// The result of parsing a chunk with one layout. Line numbers are zero-based.
struct ParsedChunk {
    ParsedRecords records;
    std::vector<UnparsedLine> unparsedLines;
    LineNumber lineCount = 0;
    std::string_view remainingText; ///< starts at the first line that may change the layout
};

/// Parses each line independently, so chunks can be split at any line and parsed in parallel. Not thread-safe.
class ChunkParser {
public:
    ChunkParser(Dictionaries& dictionaries, const TimeParseOptions& timeOptions)
        : m_decoder(dictionaries, timeOptions), m_dateOrder(timeOptions.dateOrder)
    {
    }

    /// `text` must end with a newline.
    void parse(std::string_view text, const Layout& layout, ParsedChunk& chunk);

    /// Parses one row into `records`. Returns false if a cell is invalid for its column.
    bool parseRow(const Cells& cells, LineNumber line, const Layout& layout, ParsedRecords& records);

private:
    void parseWindow(std::string_view text, const Layout& layout, ParsedChunk& chunk);
    std::optional<CellRow> splitRow(std::string_view line, LineNumber lineNumber, const Layout& layout);
    const std::vector<LineNumber>& decodeRows(std::span<CellRow> rows, const Layout& layout, ParsedRecords& records);

    CellDecoder m_decoder;
    DateOrder m_dateOrder;
    DelimiterScanner m_scanner;
    LineSplitter m_splitter;
    std::vector<CellRow> m_rows;
    std::vector<std::pair<LineNumber, RowDiagnostic>> m_diagnostics;
    std::pmr::monotonic_buffer_resource m_rowArena;
};

} // namespace corehours::sacct
