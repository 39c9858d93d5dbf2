// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/chunk_parser.h"
#include "model/sources/formats/sacct_text/line_classification.h"
#include "model/sources/formats/sacct_text/record_sink.h"
#include "model/sources/formats/sacct_text/token_alignment.h"

#include <deque>

namespace corehours::sacct {

/// Reassembles rows broken by embedded newlines or delimiters, and reports the lines that cannot be recovered.
class MalformedRowRecovery {
public:
    static constexpr std::size_t maxLinesPerRow = 1000;

    MalformedRowRecovery(DatasetBuilder& builder, const TimeParseOptions& timeOptions, RecordSink& sink,
                         LineNoteCollector& notes);

    /// The lines added between two calls of flush() must be consecutive, with no parsed row between them.
    void addLine(LineNumber line, std::string_view text, const std::shared_ptr<const Layout>& layout);
    void flush();

    /// Reparses the ambiguous rows, using the user and account names found in the rest of the file.
    void finish();

    /// Adds the diagnostics of `records` to the import notes, whether or not this class parsed them.
    void collectDiagnostics(const ParsedRecords& records, LineNumber lineOffset);
    bool hasLocalTimes() const { return m_hasLocalTimes; }
    bool hasRoundedTimes() const { return m_hasRoundedTimes; }

    /// The line number, reason and invalid value of the first skipped line.
    const QString& firstError() const { return m_firstError; }

private:
    struct PendingLine {
        LineNumber number;
        std::string text;
        std::size_t delimiterCount;
    };
    struct AmbiguousRow {
        LineNumber line;
        std::string text;
        std::shared_ptr<const Layout> layout;
        Row runRow;
    };
    struct Continuation {
        Row runRow;
        std::size_t freeTextColumnIndex;
        std::string text;
    };

    void processFirstLine();
    void reparseAmbiguousRows();
    std::size_t recoverDelimitedRow();
    bool recoverStrippedRow();
    std::size_t recoverFixedWidthRow();
    bool tryParseText(std::string_view text);
    bool tryParseCells(const Cells& cells);
    bool tryParseValidCells(Cells cells);
    bool recoverRowWithInvalidCells(const PendingLine& line);
    void rejectAmbiguousDate(std::size_t column, std::string_view cell) const;
    bool isRowStart(std::string_view text);
    bool tryAppendContinuation(const PendingLine& line);
    void skipLine(const PendingLine& line);
    void reportAmbiguity(TokenAlignment::Ambiguity ambiguity, const Layout& layout, LineNumber line);

    DatasetBuilder& m_builder;
    TimeParseOptions m_timeOptions;
    RecordSink& m_sink;
    LineNoteCollector& m_notes;
    std::optional<ChunkParser> m_parser;
    LineSplitter m_splitter;
    ParsedRecords m_records;
    std::shared_ptr<const Layout> m_layout;
    std::deque<PendingLine> m_pendingLines;
    std::size_t m_pendingDelimiterCount = 0; ///< total over m_pendingLines
    std::vector<AmbiguousRow> m_ambiguousRows;
    std::vector<Continuation> m_continuations;
    LineNumber m_lastContinuationLine = 0;
    LineNumber m_continuedRunLine = 0; ///< line of the run that the last continuation belongs to
    bool m_followsValidRow = true;
    bool m_hasLocalTimes = false;
    bool m_hasRoundedTimes = false;
    QString m_firstError;
};

} // namespace corehours::sacct
