// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

namespace corehours {

/// Replaces the characters that XML 1.0 forbids with spaces.
QString replaceInvalidXmlCharacters(QString text);

/// Like replaceInvalidXmlCharacters(), and escapes `text` for one line of an element or attribute.
QString escapeXmlText(const QString& text);

/// Encodes the characters that XML forbids as Office Open XML's `_xHHHH_`, and protects literal text of that form from
/// being decoded.
QString encodeSpreadsheetString(const QString& text);

} // namespace corehours
