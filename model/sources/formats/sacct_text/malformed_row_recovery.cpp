// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/malformed_row_recovery.h"

#include "model/sources/formats/sacct_text/ascii.h"
#include "model/sources/formats/sacct_text/optional_cells.h"
#include "model/support/errors.h"

#include <absl/container/flat_hash_set.h>

namespace corehours::sacct {
namespace {

using Severity = ImportNote::Severity;

constexpr std::size_t maxJoinAttempts = 32;

const QString continuationReason = QStringLiteral("the line continues a multi-line cell of the previous row");
const QString exportHint = QStringLiteral("export with sacct --parsable2 > jobs.txt, and open that file");

struct StringColumnBinding {
    FieldId fieldId;
    Column<Code> RunColumns::* codes;
    Dictionary Dictionaries::* dictionary;
};

const StringColumnBinding nameColumns[] = {
    {FieldId::Cluster, &RunColumns::cluster, &Dictionaries::cluster},
    {FieldId::User, &RunColumns::user, &Dictionaries::user},
    {FieldId::Group, &RunColumns::group, &Dictionaries::group},
    {FieldId::Account, &RunColumns::account, &Dictionaries::account},
    {FieldId::Partition, &RunColumns::partition, &Dictionaries::partition},
    {FieldId::Qos, &RunColumns::qos, &Dictionaries::qos},
    {FieldId::WcKey, &RunColumns::wckey, &Dictionaries::wckey},
};

const StringColumnBinding freeTextColumns[] = {
    {FieldId::JobName, &RunColumns::jobName, &Dictionaries::jobName},
    {FieldId::Comment, &RunColumns::comment, &Dictionaries::comment},
    {FieldId::WorkDir, &RunColumns::workDir, &Dictionaries::workDir},
    {FieldId::SubmitLine, &RunColumns::submitLine, &Dictionaries::submitLine},
};

std::size_t countDelimiters(std::string_view text, std::string_view delimiter)
{
    std::size_t count = 0;
    for (std::size_t offset = text.find(delimiter); offset != std::string_view::npos;
         offset = text.find(delimiter, offset + delimiter.size()))
        ++count;
    return count;
}

} // namespace

MalformedRowRecovery::MalformedRowRecovery(DatasetBuilder& builder, const TimeParseOptions& timeOptions,
                                           RecordSink& sink, LineNoteCollector& notes)
    : m_builder(builder), m_timeOptions(timeOptions), m_sink(sink), m_notes(notes)
{
}

void MalformedRowRecovery::addLine(LineNumber line, std::string_view text, const std::shared_ptr<const Layout>& layout)
{
    m_layout = layout;
    m_pendingLines.push_back({line, std::string(text), countDelimiters(text, layout->delimiter)});
    m_pendingDelimiterCount += m_pendingLines.back().delimiterCount;
    while (m_pendingLines.size() > maxLinesPerRow)
        processFirstLine();
}

void MalformedRowRecovery::flush()
{
    while (!m_pendingLines.empty())
        processFirstLine();
    m_followsValidRow = true;
}

void MalformedRowRecovery::collectDiagnostics(const ParsedRecords& records, LineNumber lineOffset)
{
    m_hasLocalTimes |= records.hasLocalTimes;
    for (const auto& [line, diagnostic] : records.diagnostics) {
        m_notes.add(diagnostic, lineOffset + line);
        m_hasRoundedTimes |= diagnostic == RowDiagnostic::MissingSeconds;
    }
}

void MalformedRowRecovery::processFirstLine()
{
    const PendingLine& firstLine = m_pendingLines.front();
    const bool isData = !isNonDataLine(firstLine.text) && !(m_layout->hasCustomHeader && isTotalRow(firstLine.text));
    const std::size_t usedLineCount = !isData                                       ? 0
                                      : m_layout->style == Layout::Style::Delimited ? recoverDelimitedRow()
                                                                                    : recoverFixedWidthRow();
    for (std::size_t index = 1; index < usedLineCount; ++index)
        m_notes.add(Severity::Notice, continuationReason, m_pendingLines[index].number);
    if (!isData)
        m_notes.add(Severity::Notice, nonDataLineReason, firstLine.number);
    else if (usedLineCount == 0 && !recoverRowWithInvalidCells(firstLine) && !tryAppendContinuation(firstLine))
        skipLine(firstLine);
    else
        m_followsValidRow = true;
    for (std::size_t count = std::max<std::size_t>(usedLineCount, 1); count > 0; --count) {
        m_pendingDelimiterCount -= m_pendingLines.front().delimiterCount;
        m_pendingLines.pop_front();
    }
}

/// Joins pending lines until they have a cell for each column. Returns the number of lines used, or zero if they do not
/// form a row.
std::size_t MalformedRowRecovery::recoverDelimitedRow()
{
    const std::size_t expectedDelimiterCount = m_layout->columns.size() - 1;
    std::string text = m_pendingLines.front().text;
    std::size_t delimiterCount = m_pendingLines.front().delimiterCount;
    if (delimiterCount >= expectedDelimiterCount && tryParseText(text))
        return 1;
    if (!isRowStart(text))
        return 0;

    bool isQuoteOpen = m_splitter.isQuoteOpen();
    for (std::size_t usedLineCount = 1, attemptCount = 0;
         m_pendingDelimiterCount >= expectedDelimiterCount && usedLineCount < m_pendingLines.size() &&
         text.size() < maxLineBytes && attemptCount < maxJoinAttempts;) {
        const PendingLine& nextLine = m_pendingLines[usedLineCount++];
        if (!isQuoteOpen && nextLine.delimiterCount >= expectedDelimiterCount &&
            (delimiterCount == expectedDelimiterCount || isRowStart(nextLine.text)))
            break;
        text += '\n' + nextLine.text;
        delimiterCount += nextLine.delimiterCount;
        if (delimiterCount < expectedDelimiterCount ||
            (isQuoteOpen ? !nextLine.text.contains('"') : nextLine.delimiterCount == 0))
            continue;
        if (tryParseText(text))
            return usedLineCount;
        isQuoteOpen = m_splitter.isQuoteOpen();
        // If the next line starts with a job ID, the current row more likely has too few cells.
        const bool isNextRow = m_layout->columns.front().format == ValueFormat::Id && isRowStart(nextLine.text);
        attemptCount = isNextRow ? maxJoinAttempts : attemptCount + 1;
    }
    return recoverStrippedRow() ? 1 : 0;
}

/// Editors strip the tabs of empty cells from the ends of lines.
bool MalformedRowRecovery::recoverStrippedRow()
{
    const std::size_t expectedDelimiterCount = m_layout->columns.size() - 1;
    const PendingLine& firstLine = m_pendingLines.front();
    const bool isStripped =
        m_layout->delimiter == "\t" && firstLine.delimiterCount < expectedDelimiterCount &&
        firstLine.delimiterCount > 0 &&
        std::none_of(m_layout->columns.begin() + std::ptrdiff_t(firstLine.delimiterCount) + 1, m_layout->columns.end(),
                     [](const SacctField& field) { return field.populatedOn == PopulatedOn::All; });
    return isStripped &&
           tryParseText(firstLine.text + std::string(expectedDelimiterCount - firstLine.delimiterCount, '\t'));
}

std::size_t MalformedRowRecovery::recoverFixedWidthRow()
{
    // An embedded newline occupies one character position, like any other character.
    std::string text = m_pendingLines.front().text;
    for (std::size_t usedLineCount = 1;
         usedLineCount < std::min<std::size_t>(m_pendingLines.size(), 16) && text.size() < m_layout->ruler.size();) {
        text += '\n' + m_pendingLines[usedLineCount++].text;
        const Cells* const cells =
            text.size() == m_layout->ruler.size() ? m_splitter.splitIntoCells(text, *m_layout) : nullptr;
        if (cells && tryParseCells(*cells))
            return usedLineCount;
    }
    return tryParseText(m_pendingLines.front().text) ? 1 : 0;
}

bool MalformedRowRecovery::tryParseText(std::string_view text)
{
    Cells& tokens = m_splitter.tokenize(text, *m_layout);
    if (m_splitter.hasQuotedCell()) {
        std::ranges::transform(tokens, tokens.begin(), trimWhitespace);
        return tokens.size() == m_layout->columns.size() && !m_splitter.isQuoteOpen() && tryParseValidCells(tokens);
    }
    if (m_splitter.isQuoteOpen() && m_pendingLines.size() > 1 && text.size() == m_pendingLines.front().text.size())
        return false;
    const std::optional<TokenAlignment> alignment = alignTokens(tokens, *m_layout, m_timeOptions.dateOrder);
    if (!alignment || !tryParseCells(alignment->cells))
        return false;

    const LineNumber line = m_pendingLines.front().number;
    const std::optional<Row> runRow = m_sink.findRunOnLine(line);
    if (alignment->ambiguity == TokenAlignment::Ambiguity::Structural && runRow)
        m_ambiguousRows.push_back({line, std::string(text), m_layout, *runRow});
    else if (tokens.size() != m_layout->columns.size() || alignment->ambiguity != TokenAlignment::Ambiguity::None)
        reportAmbiguity(alignment->ambiguity, *m_layout, line);
    return true;
}

bool MalformedRowRecovery::tryParseCells(const Cells& cells)
{
    if (!m_parser)
        m_parser.emplace(m_builder.dictionaries(), m_timeOptions);
    if (!m_parser->parseRow(cells, m_pendingLines.front().number, *m_layout, m_records))
        return false;
    collectDiagnostics(m_records, 0);
    m_sink.add(m_records, 0);
    return true;
}

/// Like tryParseCells(), but treats invalid cells of optional columns as empty.
bool MalformedRowRecovery::tryParseValidCells(Cells cells)
{
    const std::vector<std::size_t> invalidColumns = findInvalidColumns(cells, *m_layout, m_timeOptions.dateOrder);
    if (findEssentialColumn(invalidColumns, cells, *m_layout))
        return false;
    for (const std::size_t column : invalidColumns) {
        rejectAmbiguousDate(column, cells[column]);
        // `+` is a truncated, and so unknown, value. An empty cell could turn a job into a step.
        cells[column] = m_layout->columns[column].populatedOn == PopulatedOn::Jobs ? "+" : "";
    }
    if (!tryParseCells(cells))
        return false;
    for (const std::size_t column : invalidColumns)
        m_notes.addInvalidCell(m_layout->columns[column], m_pendingLines.front().number);
    return true;
}

bool MalformedRowRecovery::recoverRowWithInvalidCells(const PendingLine& line)
{
    // Whitespace-separated tokens can be misaligned even if their count matches.
    const Cells* const cells =
        m_layout->style == Layout::Style::Whitespace ? nullptr : m_splitter.splitIntoCells(line.text, *m_layout);
    return cells && tryParseValidCells(*cells);
}

/// `cell` is invalid for `column` of the first pending line.
void MalformedRowRecovery::rejectAmbiguousDate(std::size_t column, std::string_view cell) const
{
    if (m_layout->columns[column].format == ValueFormat::Time &&
        (parseTimestamp(cell, DateOrder::DayFirst) || parseTimestamp(cell, DateOrder::MonthFirst)))
        throw InputError(
            QStringLiteral("line %1: the file's dates do not show whether the day or the month comes first (\"%2\"). "
                           "Save them as YYYY-MM-DD HH:MM:SS, or open sacct's own output.")
                .arg(QString::number(m_pendingLines.front().number), toQString(cell)));
}

void MalformedRowRecovery::reportAmbiguity(TokenAlignment::Ambiguity ambiguity, const Layout& layout, LineNumber line)
{
    const bool isDelimited = layout.style == Layout::Style::Delimited;
    if (ambiguity == TokenAlignment::Ambiguity::FreeTextOnly)
        m_notes.add(RowDiagnostic::AmbiguousText, line);
    else if (ambiguity == TokenAlignment::Ambiguity::Structural && isDelimited)
        m_notes.add(Severity::Warning,
                    QStringLiteral("a stray delimiter leaves some cells unclear, and those count as unknown"), line);
    else if (ambiguity == TokenAlignment::Ambiguity::Structural)
        m_notes.add(Severity::Warning,
                    "collapsed whitespace makes some cells ambiguous, and those count as unknown; " + exportHint, line);
    else if (isDelimited)
        m_notes.add(RowDiagnostic::EmbeddedDelimiter, line);
}

/// Whether the cells of `text` before the first free-text column are valid for their columns.
bool MalformedRowRecovery::isRowStart(std::string_view text)
{
    const Cells& tokens = m_splitter.tokenize(text, *m_layout);
    for (std::size_t column = 0; column < std::min(tokens.size(), m_layout->columns.size()); ++column) {
        const SacctField& field = m_layout->columns[column];
        if (field.format == ValueFormat::FreeText ||
            (field.format == ValueFormat::Tres && !m_splitter.hasQuotedCell() && m_layout->delimiter == ","))
            break;
        if (tokens[column].empty()
                ? field.isRequired()
                : !m_layout->isValidCell(column, trimWhitespace(tokens[column]), m_timeOptions.dateOrder))
            return column > 0 && column + 1 == tokens.size();
    }
    return true;
}

/// Handles a newline embedded in the last column: the row's first line is complete and has already been parsed.
bool MalformedRowRecovery::tryAppendContinuation(const PendingLine& line)
{
    const SacctField& lastField = m_layout->columns.back();
    if (!m_followsValidRow || m_layout->style != Layout::Style::Delimited || m_layout->allowsQuotes ||
        lastField.format != ValueFormat::FreeText || line.delimiterCount * 2 >= m_layout->columns.size() - 1 ||
        m_builder.runs().size() == m_sink.firstRow())
        return false;
    if (m_layout->columns.front().format == ValueFormat::Id ? isRowStart(line.text) : line.delimiterCount > 0)
        return false;

    m_notes.add(Severity::Warning,
                QStringLiteral("the line is not a row, and was appended to the %1 cell of the previous row")
                    .arg(toQString(lastField.name)),
                line.number);
    const auto column = std::ranges::find(freeTextColumns, lastField.id, &StringColumnBinding::fieldId);
    const std::optional<Row> runRow =
        m_sink.findRunOnLine(m_lastContinuationLine + 1 == line.number ? m_continuedRunLine : line.number - 1);
    if (column == std::end(freeTextColumns) || !runRow)
        return true;
    if (m_lastContinuationLine + 1 != line.number)
        m_continuedRunLine = line.number - 1;
    m_lastContinuationLine = line.number;
    m_continuations.push_back({*runRow, std::size_t(column - std::begin(freeTextColumns)), line.text});
    return true;
}

void MalformedRowRecovery::skipLine(const PendingLine& line)
{
    m_sink.resetLastRun();
    m_followsValidRow = false;
    const bool isDelimited = m_layout->style == Layout::Style::Delimited;
    const Cells* const cells = m_splitter.splitIntoCells(line.text, *m_layout);
    QString reason = !isDelimited               ? "the row does not match the fixed-width columns; " + exportHint
                     : m_splitter.isQuoteOpen() ? "a quote is not closed"
                     : line.delimiterCount + 1 < m_layout->columns.size() ? "the row has too few cells"
                                                                          : "the row has too many cells";
    QString value;
    if (cells) {
        std::vector<std::size_t> columns = findInvalidColumns(*cells, *m_layout, m_timeOptions.dateOrder);
        for (const std::size_t column : columns)
            rejectAmbiguousDate(column, (*cells)[column]);
        if (const auto essentialColumn = findEssentialColumn(columns, *cells, *m_layout))
            columns = {*essentialColumn};
        for (const FieldId id : {FieldId::JobIdRaw, FieldId::JobId}) {
            if (m_layout->has(id) && trimWhitespace((*cells)[std::size_t(m_layout->columnIndex(id))]).empty())
                columns = {std::size_t(m_layout->columnIndex(id))};
        }
        if (!columns.empty()) {
            reason = describeInvalidCell(m_layout->columns[columns.front()]);
            value = QStringLiteral(" (\"%1\")").arg(toQString(trimWhitespace((*cells)[columns.front()]).substr(0, 60)));
        }
    }
    m_notes.add(Severity::Skipped, reason, line.number);
    if (m_firstError.isEmpty())
        m_firstError = QStringLiteral("line %1: %2%3").arg(QString::number(line.number), reason, value);
}

void MalformedRowRecovery::finish()
{
    flush();
    reparseAmbiguousRows();
    RunColumns& runs = m_builder.runs();
    for (auto it = m_continuations.begin(); it != m_continuations.end();) {
        const Row runRow = it->runRow;
        Column<Code>& codes = runs.*freeTextColumns[it->freeTextColumnIndex].codes;
        Dictionary& dictionary = m_builder.dictionaries().*freeTextColumns[it->freeTextColumnIndex].dictionary;
        std::string text(dictionary[codes[runRow]]);
        for (; it != m_continuations.end() && it->runRow == runRow; ++it)
            text += '\n' + it->text;
        codes.set(runRow, dictionary.intern(text));
    }
}

void MalformedRowRecovery::reparseAmbiguousRows()
{
    if (m_ambiguousRows.empty() || !m_parser)
        return;
    RunColumns& runs = m_builder.runs();
    absl::flat_hash_set<std::pair<FieldId, Code>> knownNames;
    for (const StringColumnBinding& column : nameColumns) {
        for (Row row = m_sink.firstRow(); row < runs.size(); ++row)
            knownNames.emplace(column.fieldId, (runs.*column.codes)[row]);
    }
    const KnownNamePredicate isKnownName = [&](FieldId fieldId, std::string_view name) {
        const auto column = std::ranges::find(nameColumns, fieldId, &StringColumnBinding::fieldId);
        const Code code =
            column == std::end(nameColumns) ? Code::None : (m_builder.dictionaries().*column->dictionary).find(name);
        return code != Code::None && knownNames.contains(std::pair(fieldId, code));
    };

    for (const AmbiguousRow& row : m_ambiguousRows) {
        const auto alignment =
            alignTokens(m_splitter.tokenize(row.text, *row.layout), *row.layout, m_timeOptions.dateOrder, isKnownName);
        const bool isParsed = alignment && m_parser->parseRow(alignment->cells, row.line, *row.layout, m_records) &&
                              m_records.runs.size() == 1;
        if (isParsed) {
            m_records.runs.front().source = runs.source[row.runRow];
            runs.set(row.runRow, m_records.runs.front());
        }
        reportAmbiguity(isParsed ? alignment->ambiguity : TokenAlignment::Ambiguity::Structural, *row.layout, row.line);
    }
}

} // namespace corehours::sacct
