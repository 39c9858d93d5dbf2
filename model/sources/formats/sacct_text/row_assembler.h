// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/malformed_row_recovery.h"

namespace corehours::sacct {

/// Consumes chunks in file order, tracks header changes and passes the records to the builder.
class RowAssembler {
public:
    /// `layout` applies below its header or, if it has none, from the first line.
    RowAssembler(DatasetBuilder& builder, const TimeParseOptions& timeOptions, const std::optional<Layout>& layout);

    const std::shared_ptr<const Layout>& layout() const { return m_layout; }

    /// `chunk` is the result of parsing `text` with `layout`. If a header has since replaced that layout, `parser`
    /// reparses `text`.
    void addChunk(std::string_view text, const Layout* layout, ParsedChunk& chunk, ChunkParser& parser);

    /// Resolves deferred rows and steps, and writes the import report. Throws InputError if no row could be parsed.
    void finish(bool isFinalNewlineMissing);

private:
    void addParsedChunk(ParsedChunk& chunk);
    void processHeaderLine(std::string_view line);
    bool skipRepeatedHeader(std::string_view line, LineNumber lineNumber);
    void setLayout(Layout layout);
    void reportUnterminatedRow(LineNumber line);

    DatasetBuilder& m_builder;
    TimeParseOptions m_timeOptions;
    LineNoteCollector m_notes;
    RecordSink m_sink;
    MalformedRowRecovery m_recovery;
    std::shared_ptr<const Layout> m_layout;
    std::optional<Layout> m_mappedHeaderLayout;
    LineNumber m_nextLine = 1;
    LineNumber m_headerLine = 0;
    std::size_t m_lastLineLength = 0;
    bool m_hasFixedWidthRows = false;
};

} // namespace corehours::sacct
