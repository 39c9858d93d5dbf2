// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/table_text_writer.h"

#include "model/data/utc_offset_cache.h"
#include "model/presentation/tables/cell_data.h"
#include "model/query/value_format.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <QStringEncoder>

#include <charconv>
#include <chrono>
#include <cmath>

namespace corehours {
namespace {

using TextSink = std::function<void(QByteArrayView)>;

/// Calls `transform(chunk, firstRow)` on each chunk in parallel, and `consume` on the results in order.
template <class Transform, class Consume>
void forEachTableChunk(const TableSource& table, const std::stop_token& stop, const Transform& transform,
                       const Consume& consume)
{
    constexpr std::size_t rowsPerChunk = 4096;
    const std::size_t rowsPerBatch = rowsPerChunk * 4 * getThreadCount();
    for (std::size_t batchStart = 0; batchStart < table.rowCount; batchStart += rowsPerBatch) {
        throwIfStopped(stop);
        const std::size_t end = std::min(batchStart + rowsPerBatch, table.rowCount);
        std::vector<decltype(transform(ResultTable(), 0))> results((end - batchStart + rowsPerChunk - 1) /
                                                                   rowsPerChunk);
        parallelFor(results.size(), [&](std::size_t chunkIndex) {
            const std::size_t firstRow = batchStart + chunkIndex * rowsPerChunk;
            results[chunkIndex] = transform(table.read(firstRow, std::min(rowsPerChunk, end - firstRow)), firstRow);
        });
        for (const auto& result : results)
            consume(result);
    }
}

/// Formats cells without rounding, for every format except Aligned.
class ExactWriter {
public:
    ExactWriter(TextFormat format, const QTimeZone& zone) : m_format(format), m_zone(zone), m_offsets(zone) {}

    std::string formatHeader(const ResultTable& table) &&
    {
        if (isJson())
            return "[";
        if (m_format == TextFormat::SpreadsheetCsv)
            m_output = "\xEF\xBB\xBF";
        for (const ResultColumn& column : table.columns) {
            if (&column != table.columns.data())
                m_output += separator();
            appendText(m_format == TextFormat::Clipboard ? formatTitleWithUnit(column, m_zone) : column.key);
        }
        return std::move(m_output) + '\n';
    }

    std::string formatRows(const ResultTable& table, std::size_t firstRow) &&
    {
        const std::vector<std::string> prefixes = makeCellPrefixes(table);
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            if (isJson())
                m_output += firstRow + row == 0 ? "\n{" : ",\n{";
            const std::size_t rowStart = m_output.size();
            for (std::size_t i = 0; i < prefixes.size(); ++i) {
                m_output += prefixes[i];
                appendCell(table.columns[i], row);
            }
            // Readers of CSV skip an empty line.
            if (m_output.size() == rowStart && !isJson())
                m_output += "\"\"";
            m_output += isJson() ? '}' : '\n';
        }
        return std::move(m_output);
    }

private:
    bool isJson() const { return m_format == TextFormat::Json; }
    char separator() const { return m_format == TextFormat::Clipboard ? '\t' : ','; }

    /// Returns the text that precedes the cells of each column.
    std::vector<std::string> makeCellPrefixes(const ResultTable& table)
    {
        std::vector<std::string> prefixes;
        for (const ResultColumn& column : table.columns) {
            if (!prefixes.empty())
                m_output += separator();
            if (isJson()) {
                appendText(column.key);
                m_output += ':';
            }
            prefixes.push_back(std::exchange(m_output, {}));
        }
        return prefixes;
    }

    void appendCell(const ResultColumn& column, std::size_t row)
    {
        if (const QString* text = findCellText(column, row))
            appendText(*text);
        else if (column.unit == Unit::Text || !std::isfinite(column.numbers[row]))
            m_output += isJson() ? "null" : "";
        else if (column.unit == Unit::Time)
            appendTime(Time(column.numbers[row]));
        else
            appendNumber(column.numbers[row]);
    }

    void appendNumber(double number)
    {
        char digits[400];
        const bool isInteger = std::abs(number) < 1e18 && number == std::trunc(number);
        const auto result = isInteger ? std::to_chars(digits, std::end(digits), std::int64_t(number))
                                      : std::to_chars(digits, std::end(digits), number, std::chars_format::fixed);
        m_output.append(digits, result.ptr);
    }

    void appendTwoDigits(std::int64_t number, char suffix = '\0')
    {
        const char text[] = {char('0' + number / 10), char('0' + number % 10), suffix};
        m_output.append(text, suffix ? 3 : 2);
    }

    void appendTime(Time time)
    {
        using namespace std::chrono;
        const int offset = m_offsets.getOffset(time);
        const sys_seconds local{seconds(std::int64_t(time) + offset)};
        const year_month_day date(floor<days>(local));
        const hh_mm_ss timeOfDay(local - floor<days>(local));
        const bool isIso = m_format != TextFormat::Clipboard;
        const char* quote = isJson() ? "\"" : "";

        m_output += quote;
        appendTwoDigits(int(date.year()) / 100);
        appendTwoDigits(int(date.year()) % 100, '-');
        appendTwoDigits(unsigned(date.month()), '-');
        appendTwoDigits(unsigned(date.day()), isIso ? 'T' : ' ');
        appendTwoDigits(timeOfDay.hours().count(), ':');
        appendTwoDigits(timeOfDay.minutes().count(), ':');
        appendTwoDigits(timeOfDay.seconds().count());
        if (isIso) {
            m_output += offset < 0 ? '-' : '+';
            appendTwoDigits(std::abs(offset) / 3600, ':');
            appendTwoDigits(std::abs(offset) / 60 % 60);
        }
        m_output += quote;
    }

    void appendText(const QString& text)
    {
        m_utf8.resize(std::size_t(m_encoder.requiredSpace(text.size())));
        const std::string_view utf8(m_utf8.data(), m_encoder.appendToBuffer(m_utf8.data(), text));
        if (isJson())
            appendJsonString(utf8);
        else
            appendDelimited(utf8);
    }

    void appendDelimited(std::string_view text)
    {
        const bool isForSpreadsheet = m_format != TextFormat::Csv;
        const std::size_t firstCharIndex = text.find_first_not_of(" \t\r\n");
        const bool isFormula =
            firstCharIndex != text.npos && std::string_view("=+-@").find(text[firstCharIndex]) != text.npos;
        // Some spreadsheets also split at tabs and semicolons.
        const bool needsQuotes = std::any_of(text.begin(), text.end(), [&](char c) {
            return c == separator() || c == '"' || c == '\n' || c == '\r' ||
                   (isForSpreadsheet && (c == ';' || c == '\t'));
        });
        if (needsQuotes)
            m_output += '"';
        if (isForSpreadsheet && isFormula)
            m_output += '\'';
        if (!needsQuotes) {
            m_output += text;
            return;
        }
        for (const char c : text)
            m_output.append(c == '"' ? 2 : 1, c);
        m_output += '"';
    }

    void appendJsonString(std::string_view text)
    {
        m_output += '"';
        for (const char c : text) {
            if (c == '"' || c == '\\')
                m_output += '\\';
            if (static_cast<unsigned char>(c) < ' ')
                m_output += "\\u00" + QByteArray(1, c).toHex().toStdString();
            else
                m_output += c;
        }
        m_output += '"';
    }

    TextFormat m_format;
    QTimeZone m_zone;
    UtcOffsetCache m_offsets;
    QStringEncoder m_encoder{QStringEncoder::Utf8, QStringEncoder::Flag::Stateless};
    std::string m_utf8;
    std::string m_output;
};

/// Returns the width of `text` in terminal columns; East Asian characters occupy two.
qsizetype measureTerminalWidth(const QString& text)
{
    return text.size() + std::count_if(text.begin(), text.end(), [](QChar c) {
               const QChar::Script script = c.script();
               return script == QChar::Script_Han || script == QChar::Script_Hangul ||
                      script == QChar::Script_Hiragana || script == QChar::Script_Katakana;
           });
}

void writeAligned(const TableSource& table, const TextSink& write, const std::stop_token& stop)
{
    const ResultTable header = table.read(0, 0);
    const auto formatCellText = [&](const ResultTable& chunk, std::size_t row, std::size_t column) {
        return replaceControlCharacters(formatCell(chunk.columns[column], row, FormatStyle::Table, table.zone));
    };

    std::vector<qsizetype> widths;
    widths.reserve(header.columns.size());
    for (const ResultColumn& column : header.columns)
        widths.push_back(measureTerminalWidth(column.title));
    const auto measureColumnWidths = [&](const ResultTable& chunk, std::size_t) {
        std::vector<qsizetype> maxWidths(chunk.columns.size());
        for (std::size_t column = 0; column < maxWidths.size(); ++column) {
            for (std::size_t row = 0; row < chunk.rowCount(); ++row)
                maxWidths[column] =
                    std::max(maxWidths[column], measureTerminalWidth(formatCellText(chunk, row, column)));
        }
        return maxWidths;
    };
    forEachTableChunk(table, stop, measureColumnWidths, [&](const std::vector<qsizetype>& maxWidths) {
        for (std::size_t column = 0; column < maxWidths.size(); ++column)
            widths[column] = std::max(widths[column], maxWidths[column]);
    });

    const auto formatLine = [&](const auto& getCellText) {
        QString text;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const QString cell = getCellText(column);
            const QString padding(widths[column] - measureTerminalWidth(cell), u' ');
            text += (isLeftAligned(header.columns[column]) ? cell + padding : padding + cell) + "  ";
        }
        while (text.endsWith(u' '))
            text.chop(1);
        return (text + u'\n').toUtf8();
    };
    const auto formatLines = [&](const ResultTable& chunk, std::size_t) {
        QByteArray text;
        for (std::size_t row = 0; row < chunk.rowCount(); ++row)
            text += formatLine([&](std::size_t column) { return formatCellText(chunk, row, column); });
        return text;
    };
    write(formatLine([&](std::size_t column) { return replaceControlCharacters(header.columns[column].title); }));
    forEachTableChunk(table, stop, formatLines, write);
}

} // namespace

void writeTable(const TableSource& table, TextFormat format, const TextSink& write, const std::stop_token& stop)
{
    if (format == TextFormat::Aligned) {
        writeAligned(table, write, stop);
        return;
    }
    const auto formatChunk = [&](const ResultTable& chunk, std::size_t firstRow) {
        return ExactWriter(format, table.zone).formatRows(chunk, firstRow);
    };
    write(ExactWriter(format, table.zone).formatHeader(table.read(0, 0)));
    forEachTableChunk(table, stop, formatChunk, write);
    if (format == TextFormat::Json)
        write("\n]\n");
}

QString formatTitleWithUnit(const ResultColumn& column, const QTimeZone& zone)
{
    switch (column.unit) {
    case Unit::Seconds:
        return column.title + " (seconds)";
    case Unit::Bytes:
        return column.title + " (bytes)";
    case Unit::Time:
        return column.title + " (" + QString::fromUtf8(zone.id()) + ')';
    default:
        return column.title;
    }
}

const QString* findCellText(const ResultColumn& column, std::size_t row)
{
    const bool hasText = row < std::size_t(column.texts.size()) && !column.texts[qsizetype(row)].isEmpty();
    return hasText ? &column.texts[qsizetype(row)] : nullptr;
}

} // namespace corehours
