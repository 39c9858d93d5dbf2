// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/text_table.h"

#include "model/data/dictionary.h"
#include "model/sources/formats/nodes/cluster_file_text.h"

#include <QRegularExpression>

namespace corehours {
namespace {

constexpr qsizetype maxLinesBeforeTableHeader = 30;

bool isDashedSeparatorLine(const QString& line)
{
    return line.startsWith("--") && std::ranges::all_of(line, [](QChar c) { return c == '-' || c == ' '; });
}

/// Handles quoted cells, which Slurm never writes but a spreadsheet does.
QStringList splitDelimitedTableRow(const QString& line, QChar delimiter)
{
    QStringList cells;
    const QStringList tokens = line.split(delimiter);
    const bool hasPairedQuotes = line.count('"') % 2 == 0;
    for (qsizetype index = 0; index < tokens.size(); ++index) {
        QString cell = tokens[index].trimmed();
        if (cell.startsWith('"') && hasPairedQuotes) {
            for (qsizetype quoteCount = cell.count('"'); quoteCount % 2 != 0 && index + 1 < tokens.size();) {
                cell += delimiter + tokens[++index];
                quoteCount += tokens[index].count('"');
            }
            if (cell.endsWith('"'))
                cell = cell.mid(1, cell.size() - 2).replace("\"\"", "\"").trimmed();
        }
        cells << cell;
    }
    return cells;
}

} // namespace

QString TextTable::Row::operator[](std::initializer_list<const char*> columnNames) const
{
    for (const char* columnName : columnNames) {
        if (const auto column = columnIndexByName.constFind(columnName); column != columnIndexByName.cend())
            return cells[*column];
    }
    return {};
}

bool TextTable::containsHeader(std::string_view head, HeaderPredicate isHeader)
{
    return TextTable(splitClusterLines(toQString(head.substr(0, 8192))), isHeader).m_headerLineIndex >= 0;
}

TextTable::TextTable(QStringList lines, HeaderPredicate isHeader) : m_lines(std::move(lines))
{
    for (qsizetype index = 0; index < std::min(m_lines.size(), maxLinesBeforeTableHeader) && m_headerLineIndex < 0;
         ++index) {
        if (tryParseHeader(index, isHeader))
            m_headerLineIndex = index;
    }
    for (qsizetype column = m_columnNames.size() - 1; column >= 0; --column)
        m_columnIndexByName.insert(m_columnNames[column], column);
}

bool TextTable::tryParseHeader(qsizetype index, HeaderPredicate isHeader)
{
    // Format detection runs this on every job export, so its long data rows are rejected early.
    static const QRegularExpression timePattern(QStringLiteral(R"(\d:\d\d)"));
    if (m_lines[index].contains(timePattern))
        return false;
    m_columnStarts.clear();
    if (const QString nextLine = m_lines.value(index + 1); isDashedSeparatorLine(nextLine)) {
        for (qsizetype position = 0; position < nextLine.size(); ++position) {
            if (nextLine[position] == '-' && (position == 0 || nextLine[position - 1] == ' '))
                m_columnStarts.push_back(position);
        }
    }
    return std::ranges::any_of(std::u16string_view(u"|;\t,\x1f "), [&](char16_t delimiter) {
        m_delimiter = delimiter;
        m_columnNames = parseColumnNames(m_lines[index]);
        return isHeader(m_columnNames);
    });
}

QStringList TextTable::splitLine(const QString& line) const
{
    if (m_delimiter != ' ')
        return splitDelimitedTableRow(line, m_delimiter);
    if (m_columnStarts.empty())
        return line.simplified().split(' ');
    QStringList cells;
    for (auto start = m_columnStarts.begin(); start != m_columnStarts.end(); ++start) {
        if (*start > 0 && *start <= line.size() && line[*start - 1] != ' ') // the columns are misaligned
            return {line};
        cells << line.mid(*start, start + 1 == m_columnStarts.end() ? -1 : start[1] - *start).trimmed();
    }
    return cells;
}

QStringList TextTable::parseColumnNames(const QString& line) const
{
    QStringList columnNames = splitLine(line);
    for (QString& columnName : columnNames)
        columnName = columnName.toUpper().remove(' ');
    while (!columnNames.isEmpty() && columnNames.last().isEmpty())
        columnNames.removeLast();
    return columnNames;
}

void TextTable::forEachRow(SourceInfo& source, const std::function<void(const Row&)>& visit,
                           const std::function<bool(const QString&)>& consumeNonDataLine) const
{
    const qsizetype columnCount = m_columnNames.size();
    for (qsizetype index = 0; index < m_lines.size(); ++index) {
        const QString& line = m_lines[index];
        QStringList cells = splitLine(line);
        if (cells.join(QString()).isEmpty() || isDashedSeparatorLine(line) || parseColumnNames(line) == m_columnNames ||
            (consumeNonDataLine && consumeNonDataLine(line)))
            continue;
        while (cells.size() > columnCount && cells.last().isEmpty())
            cells.removeLast();
        if (const qsizetype reasonIndex = m_columnNames.indexOf("REASON");
            reasonIndex >= 0 && cells.size() > columnCount) {
            // REASON is the only free-text column, so the extra cells belong to it.
            const qsizetype extraCellCount = cells.size() - columnCount;
            cells[reasonIndex] = cells.mid(reasonIndex, extraCellCount + 1).join(m_delimiter);
            cells.remove(reasonIndex + 1, extraCellCount);
        }
        if (index < m_headerLineIndex)
            source.addNote(ImportNote::Severity::Notice, "a line before the header was ignored",
                           formatLineLocation(index));
        else if (cells.size() != columnCount)
            source.addNote(ImportNote::Severity::Skipped, "the row's field count differs from the header's",
                           formatLineLocation(index));
        else
            visit({m_columnIndexByName, cells, index});
    }
}

} // namespace corehours
