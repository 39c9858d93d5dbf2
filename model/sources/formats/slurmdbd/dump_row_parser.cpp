// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/dump_row_parser.h"

#include "model/data/dictionary.h"
#include "model/sources/formats/slurmdbd/tres_ids.h"
#include "model/support/errors.h"

#include <QByteArray>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstring>

namespace corehours::slurmdbd {
namespace {

/// Returns the first occurrence of either byte, or a position at or after `end`. Values are short, so scanning 64-bit
/// words is faster than calling memchr.
char* findEitherByte(char* cursor, const char* end, char first, char second)
{
    constexpr std::uint64_t lowBits = 0x0101010101010101;
    const auto findZeroBytes = [](std::uint64_t block) { return (block - lowBits) & ~block & (lowBits << 7); };
    for (; cursor < end; cursor += sizeof(std::uint64_t)) {
        std::uint64_t block = 0;
        std::memcpy(&block, cursor, sizeof block);
        const std::uint64_t matchMask = findZeroBytes(block ^ (lowBits * std::uint8_t(first))) |
                                        findZeroBytes(block ^ (lowBits * std::uint8_t(second)));
        if (matchMask != 0)
            return cursor + std::countr_zero(matchMask) / 8;
    }
    return cursor;
}

char decodeSqlEscape(char character)
{
    constexpr std::string_view escapeCharacters = "0bnrtZ";
    constexpr char decodedCharacters[] = {'\0', '\b', '\n', '\r', '\t', '\x1a'};
    const std::size_t index = escapeCharacters.find(character);
    return index == escapeCharacters.npos ? character : decodedCharacters[index];
}

/// Returns the new end.
char* unescapeSql(char* begin, const char* end)
{
    char* out = begin;
    for (const char* in = begin; in != end; ++in) {
        if (*in == '\\')
            *out++ = decodeSqlEscape(*++in);
        else
            *out++ = *in == '\'' ? *++in : *in;
    }
    return out;
}

} // namespace

char* DumpRowParser::findRow(char* cursor) const
{
    while (cursor != m_end && (*cursor == ',' || *cursor == ' '))
        ++cursor;
    if (cursor != m_end && *cursor != '(')
        throwParseError("unexpected text between rows");
    return cursor;
}

char* DumpRowParser::parseRow(char* cursor)
{
    char separator = '(';
    for (const std::size_t specIndex : m_layout.specIndices) {
        if (cursor == m_end || *cursor != separator)
            throwParseError("a malformed row, or one with too few values");
        separator = ',';
        do
            ++cursor;
        while (cursor != m_end && *cursor == ' ');
        if (cursor == m_end)
            throwParseError("an unterminated row");
        if (specIndex == ignoredColumn)
            cursor = skipValue(cursor);
        else if (m_layout.columns[specIndex].isText)
            cursor = parseText(cursor, m_cells[specIndex].text);
        else
            cursor = parseNumber(cursor, m_cells[specIndex].number);
    }
    if (cursor == m_end || *cursor != ')')
        throwParseError("a malformed row, or one with too many values");
    return cursor + 1;
}

inline char* DumpRowParser::skipValue(char* cursor) const
{
    bool hasEscapes = false;
    if (*cursor == '_') // a character set, as in `_binary 'text'`
        cursor = std::find(cursor, m_end, '\'');
    if (cursor != m_end && *cursor == '\'')
        return skipText(cursor, hasEscapes);
    return std::min(findEitherByte(cursor, m_end, ',', ')'), m_end);
}

inline char* DumpRowParser::skipText(char* cursor, bool& hasEscapes) const
{
    for (++cursor;; cursor += 2) {
        cursor = findEitherByte(cursor, m_end, '\'', '\\');
        if (cursor >= m_end)
            throwParseError("text without a closing quote");
        if (*cursor == '\'' && (cursor + 1 == m_end || cursor[1] != '\''))
            return cursor + 1;
        hasEscapes = true;
    }
}

inline char* DumpRowParser::parseNumber(char* cursor, std::uint64_t& number) const
{
    const bool isNegative = *cursor == '-';
    const char* const digits = cursor + (isNegative ? 1 : 0);
    const char* valueEnd = digits;
    const std::uint64_t value = consumeDigits(valueEnd, m_end);
    number = isNegative ? 0 - value : value;
    if (valueEnd != digits)
        return cursor + (valueEnd - cursor);
    if (!std::string_view(cursor, m_end).starts_with("NULL"))
        throwParseError("an invalid value in a column that requires a whole number");
    return cursor + 4;
}

inline char* DumpRowParser::parseText(char* cursor, std::string_view& text) const
{
    if (*cursor != '\'')
        return parseUnquotedText(cursor, text);
    bool hasEscapes = false;
    char* const valueEnd = skipText(cursor, hasEscapes);
    text = std::string_view(cursor + 1, hasEscapes ? unescapeSql(cursor + 1, valueEnd - 1) : valueEnd - 1);
    return valueEnd;
}

char* DumpRowParser::parseUnquotedText(char* cursor, std::string_view& text) const
{
    constexpr std::string_view binaryPrefix = "_binary ";
    const std::string_view remaining(cursor, m_end);
    if (remaining.starts_with("NULL")) {
        text = {};
        return cursor + 4;
    }
    if (remaining.starts_with(binaryPrefix) && remaining.substr(binaryPrefix.size()).starts_with('\''))
        return parseText(cursor + binaryPrefix.size(), text);
    if (!remaining.starts_with("0x")) {
        text = remaining.substr(0, remaining.find_first_not_of("0123456789+-.e"));
        if (text.empty())
            throwParseError("an invalid value in a column that requires a string");
        return cursor + text.size();
    }
    char* const valueEnd =
        std::find_if_not(cursor + 2, m_end, [](unsigned char digit) { return std::isxdigit(digit); });
    const QByteArray bytes = QByteArray::fromHex(QByteArray::fromRawData(cursor + 2, valueEnd - cursor - 2));
    text = std::string_view(cursor, std::copy(bytes.begin(), bytes.end(), cursor));
    return valueEnd;
}

void DumpRowParser::throwParseError(const char* reason) const
{
    throw InputError(QStringLiteral("The dump is damaged: line %1, in the table %2, has %3.")
                         .arg(QString::number(m_lineNumber), toQString(m_layout.table.name), toQString(reason)));
}

} // namespace corehours::slurmdbd
