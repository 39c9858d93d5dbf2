// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/sample_table.h"

#include "model/data/dictionary.h"
#include "model/slurm/job_state.h"
#include "model/sources/formats/sacct_text/line_classification.h"
#include "model/sources/formats/sacct_text/line_splitter.h"

#include <QRegularExpression>

#include <map>

namespace corehours::sacct {
namespace {

QStringList splitSampleLine(std::string_view line, const Layout& layout)
{
    LineSplitter splitter;
    QStringList cells;
    for (const std::string_view cell : splitter.tokenize(line, layout))
        cells += toQString(trimWhitespace(cell));
    return cells;
}

/// Counts the numbers, times and job states, which a header rarely has.
qsizetype countValueCells(const QStringList& cells)
{
    return std::ranges::count_if(cells, [](const QString& cell) {
        return !cell.isEmpty() && (cell.front().isDigit() || isRecognizedState(cell.section(' ', 0, 0).toStdString()));
    });
}

std::optional<SampleTable> splitAtDelimiter(const std::vector<std::string_view>& lines, std::string_view delimiter)
{
    SampleTable table{makeLayoutForDelimiter(delimiter)};
    table.layout.allowsQuotes |=
        delimiter != " " && std::ranges::all_of(lines, [](std::string_view line) { return line.starts_with('"'); });
    QList<QStringList> splitLines;
    std::map<qsizetype, int, std::greater<>> lineCountByCellCount;
    for (const std::string_view line : lines) {
        splitLines += splitSampleLine(line, table.layout);
        if (splitLines.last().size() > 1)
            ++lineCountByCellCount[splitLines.last().size()];
    }
    if (lineCountByCellCount.empty())
        return std::nullopt;
    table.columnCount =
        std::ranges::max_element(lineCountByCellCount, {}, [](const auto& entry) { return entry.second; })->first;
    if (table.columnCount > SampleTable::maxColumnCount)
        return std::nullopt;

    qsizetype maxValueCount = 0;
    for (const QStringList& cells : splitLines)
        maxValueCount = std::max(maxValueCount, cells.size() == table.columnCount ? countValueCells(cells) : 0);
    qsizetype firstRowIndex = 0;
    for (qsizetype index = 0; index < splitLines.size(); ++index) {
        const QStringList& cells = splitLines[index];
        if (cells.size() != table.columnCount || (!table.rows.isEmpty() && isTotalRow(lines[std::size_t(index)])))
            continue;
        if (table.rows.isEmpty())
            firstRowIndex = index;
        // Above the first row, a line of mostly empty cells is a title.
        if (!table.rows.isEmpty() || countValueCells(cells) * 2 >= maxValueCount) {
            table.rows += cells;
        } else if (cells.count(QString()) * 2 <= table.columnCount) {
            table.columnNames = cells;
            table.layout.header = lines[std::size_t(index)];
        }
    }
    const std::string& header = table.layout.header;
    table.layout.isPadded =
        header.contains(std::string(delimiter) + ' ') || header.contains(' ' + std::string(delimiter));
    const bool isRegular = table.rows.size() * 2 >= splitLines.size() - firstRowIndex;
    return isRegular || delimiter == " " ? std::optional(table) : std::nullopt;
}

} // namespace

std::optional<SampleTable> findSampleTable(const TextPreamble& preamble)
{
    if (preamble.headerLayout) {
        SampleTable table{*preamble.headerLayout,
                          splitSampleLine(preamble.headerLayout->header, *preamble.headerLayout)};
        table.columnCount = table.columnNames.size();
        for (const std::string_view line : preamble.linesBelowHeader) {
            if (const QStringList cells = splitSampleLine(line, table.layout);
                cells.size() == table.columnCount && !isTotalRow(line))
                table.rows += cells;
        }
        return table.columnCount <= SampleTable::maxColumnCount ? std::optional(table) : std::nullopt;
    }

    std::optional<SampleTable> bestTable;
    for (const std::string_view delimiter : {"^|^", "|", "\x1f", "\t", ";", ","}) {
        const std::optional<SampleTable> table = splitAtDelimiter(preamble.lines, delimiter);
        if (table && (!bestTable || (bestTable->columnNames.isEmpty() && !table->columnNames.isEmpty())))
            bestTable = table;
    }
    if ((bestTable && !bestTable->columnNames.isEmpty()) || !preamble.hasLikelyRows())
        return bestTable;
    // sacct's --delimiter can be any character.
    static const QRegularExpression delimiterPattern(R"(^[\w.+-]*([^\w\s.+:/=\[^|\x1f;,"-]))");
    const std::string delimiter = delimiterPattern.match(toQString(preamble.lines.front())).captured(1).toStdString();
    if (const auto table = delimiter.empty() ? std::nullopt : splitAtDelimiter(preamble.lines, delimiter))
        return table;
    return bestTable ? bestTable : splitAtDelimiter(preamble.lines, " ");
}

} // namespace corehours::sacct
