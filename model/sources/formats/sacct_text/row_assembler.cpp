// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/row_assembler.h"

#include "model/support/errors.h"

namespace corehours::sacct {
namespace {

const QString repeatedHeaderReason = QStringLiteral("the line is a further header");

} // namespace

RowAssembler::RowAssembler(DatasetBuilder& builder, const TimeParseOptions& timeOptions,
                           const std::optional<Layout>& layout)
    : m_builder(builder), m_timeOptions(timeOptions), m_sink(builder, m_notes),
      m_recovery(builder, timeOptions, m_sink, m_notes)
{
    if (layout && layout->header.empty())
        setLayout(*layout);
    else
        m_mappedHeaderLayout = layout;
}

void RowAssembler::addChunk(std::string_view text, const Layout* layout, ParsedChunk& chunk, ChunkParser& parser)
{
    if (!text.empty()) {
        const std::string_view lines = text.substr(0, text.size() - 1);
        m_lastLineLength = lines.size() - (lines.rfind('\n') + 1);
    }
    for (bool isParsed = layout == m_layout.get(); !text.empty(); isParsed = false) {
        if (m_layout) {
            if (!isParsed)
                parser.parse(text, *m_layout, chunk);
            addParsedChunk(chunk);
            text = chunk.remainingText;
        }
        if (!text.empty())
            processHeaderLine(takeLine(text));
    }
}

void RowAssembler::addParsedChunk(ParsedChunk& chunk)
{
    const LineNumber lineOffset = m_nextLine;
    LineNumber beginLine = 0;
    const auto addRowsUpTo = [&](LineNumber endLine) {
        if (endLine > beginLine) {
            m_recovery.flush();
            m_sink.add(chunk.records, lineOffset, beginLine, endLine);
        }
        beginLine = endLine + 1;
    };
    for (const UnparsedLine& unparsed : chunk.unparsedLines) {
        addRowsUpTo(unparsed.line);
        if (!skipRepeatedHeader(unparsed.text, lineOffset + unparsed.line))
            m_recovery.addLine(lineOffset + unparsed.line, unparsed.text, m_layout);
    }
    addRowsUpTo(chunk.lineCount);
    m_recovery.collectDiagnostics(chunk.records, lineOffset);
    m_nextLine += chunk.lineCount;
}

bool RowAssembler::skipRepeatedHeader(std::string_view line, LineNumber lineNumber)
{
    if (line.empty() || (line != m_layout->header && line != m_layout->ruler))
        return false;
    m_recovery.flush();
    m_notes.add(ImportNote::Severity::Notice, repeatedHeaderReason, lineNumber);
    return true;
}

/// Handles a header, its ruler, or a line before the first header.
void RowAssembler::processHeaderLine(std::string_view line)
{
    m_recovery.flush();
    const LineNumber lineNumber = m_nextLine++;
    std::optional<Layout> layout = m_layout && isRuler(line) ? makeFixedWidthLayout(*m_layout, line)
                                   : m_mappedHeaderLayout && line == m_mappedHeaderLayout->header ? m_mappedHeaderLayout
                                                                                                  : parseHeader(line);
    if (!layout) {
        const bool isHeaderlessRow = !m_layout && isLikelyRow(line);
        m_notes.add(isHeaderlessRow ? ImportNote::Severity::Skipped : ImportNote::Severity::Notice,
                    isHeaderlessRow ? QStringLiteral("the row is above the first header") : nonDataLineReason,
                    lineNumber);
        return;
    }
    if (m_headerLine == 0)
        m_headerLine = lineNumber;
    else if (lineNumber > m_headerLine + 1 || !isRuler(line))
        m_notes.add(ImportNote::Severity::Notice, repeatedHeaderReason, lineNumber);
    setLayout(std::move(*layout));
}

void RowAssembler::setLayout(Layout layout)
{
    m_hasFixedWidthRows |= layout.style != Layout::Style::Delimited;
    if (layout.style != Layout::Style::FixedWidth) {
        const LineNumber line = std::max<LineNumber>(m_nextLine - 1, 1);
        if (!layout.unresolvedNames.isEmpty())
            m_notes.add(ImportNote::Severity::Warning,
                        QStringLiteral("a column was ignored because its name is truncated or unknown"), line);
        if (!canIdentifySteps(layout) && !layout.hasCustomHeader)
            m_notes.add(
                ImportNote::Severity::Warning,
                QStringLiteral("without JobID, steps cannot be told from jobs; add it, or export with sacct -X"), line);
    }
    m_layout = std::make_shared<const Layout>(std::move(layout));
}

/// sacct terminates every line, and a prefix of a cell is often valid: `01:00` of `01:00:00` is one minute.
void RowAssembler::reportUnterminatedRow(LineNumber line)
{
    if (m_layout->style == Layout::Style::FixedWidth) {
        if (m_lastLineLength < m_layout->extents.back().start + m_layout->extents.back().width)
            m_notes.add(ImportNote::Severity::Warning,
                        QStringLiteral("the last line has no newline and ends before its last column does, so the "
                                       "file may be truncated"),
                        line);
    } else if (m_layout->columns.back().format != ValueFormat::Empty) {
        m_notes.add(ImportNote::Severity::Notice,
                    QStringLiteral("the last line has no newline, so its last cell may be truncated"), line);
    }
}

void RowAssembler::finish(bool isFinalNewlineMissing)
{
    m_recovery.finish();
    m_sink.finish();
    SourceInfo& source = m_builder.currentSource();
    source.lineCount = m_nextLine - 1;

    if (isFinalNewlineMissing && m_layout && m_sink.lastLine() == source.lineCount)
        reportUnterminatedRow(source.lineCount);
    m_notes.writeTo(source);

    if (m_builder.runs().size() == m_sink.firstRow()) {
        if (!m_recovery.firstError().isEmpty())
            throw InputError(QStringLiteral("none of its jobs can be read; %1.").arg(m_recovery.firstError()));
        if (source.countSkippedRows() > 0)
            throw InputError("it contains only step rows or rows without a header; expected a job row below a header.");
        source.addNote(ImportNote::Severity::Notice, QStringLiteral("there are no jobs below the header"));
    }

    const bool isUtc = m_layout && m_layout->isUtc;
    source.format = m_layout && !m_layout->toolName.isEmpty() ? "sacct text, " + m_layout->toolName + "'s layout"
                    : m_layout && m_layout->hasCustomHeader   ? "table with mapped columns"
                    : m_hasFixedWidthRows                     ? "sacct text, fixed width"
                                                              : "sacct text";
    source.precision = m_hasFixedWidthRows || m_recovery.hasRoundedTimes() ? Precision::Truncated : Precision::Rounded;
    source.isZoneGuessed = source.isZoneGuessed && !isUtc;
    if (m_recovery.hasLocalTimes())
        source.zone = (isUtc ? m_timeOptions.utcLayoutZone : m_timeOptions.zone).id();
}

} // namespace corehours::sacct
