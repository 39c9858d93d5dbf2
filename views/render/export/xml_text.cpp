// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/export/xml_text.h"

#include <algorithm>
#include <cctype>

namespace corehours {
namespace {

bool isInvalidXmlCharacter(QChar character)
{
    const char16_t code = character.unicode();
    return code >= 0xfffe || (code < ' ' && code != '\t' && code != '\n' && code != '\r');
}

/// An XML parser would convert a literal carriage return to a line feed.
bool needsSpreadsheetEscape(QChar character)
{
    return isInvalidXmlCharacter(character) || character == u'\r';
}

/// Whether `text` starts with `_xHHHH_`, also if the last underscore comes from escaping the next character.
bool startsWithSpreadsheetEscape(QStringView text)
{
    const auto isHexDigit = [](QChar digit) { return digit.unicode() < 128 && std::isxdigit(digit.unicode()) != 0; };
    return text.size() >= 7 && text[0] == u'_' && text[1] == u'x' && std::ranges::all_of(text.mid(2, 4), isHexDigit) &&
           (text[6] == u'_' || needsSpreadsheetEscape(text[6]));
}

} // namespace

QString replaceInvalidXmlCharacters(QString text)
{
    std::replace_if(text.begin(), text.end(), isInvalidXmlCharacter, u' ');
    return text;
}

QString escapeXmlText(const QString& text)
{
    return replaceInvalidXmlCharacters(text.toHtmlEscaped())
        .replace(u'\t', u' ')
        .replace(u'\n', u' ')
        .replace(u'\r', u' ');
}

QString encodeSpreadsheetString(const QString& text)
{
    QString encoded = text;
    // Iterates backwards, so that a replacement does not shift the remaining indices.
    for (qsizetype index = text.size() - 1; index >= 0; --index) {
        if (needsSpreadsheetEscape(text[index]) ||
            (text[index] == u'_' && startsWithSpreadsheetEscape(QStringView(text).mid(index))))
            encoded.replace(index, 1, QString::asprintf("_x%04X_", uint(text[index].unicode())));
    }
    return encoded;
}

} // namespace corehours
