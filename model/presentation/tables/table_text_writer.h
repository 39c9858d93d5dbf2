// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/table_source.h"

#include <QByteArrayView>

#include <stop_token>

namespace corehours {

enum class TextFormat {
    Csv,            ///< unrounded values, with column keys as the header
    SpreadsheetCsv, ///< like Csv, with a UTF-8 BOM and a `'` before text that would be evaluated as a formula
    Clipboard,      ///< tab-separated, with formula escaping, column titles and local times
    Json,           ///< an array of objects
    Aligned,        ///< rounded values in aligned columns, human-readable
};

/// Passes `table` to `write` as UTF-8 chunks, in order. The chunks are formatted in parallel.
void writeTable(const TableSource& table, TextFormat format, const std::function<void(QByteArrayView)>& write,
                const std::stop_token& stop = {});

/// Returns the column title with its unit or time zone: `Wait (seconds)`, `Start (Europe/Amsterdam)`.
QString formatTitleWithUnit(const ResultColumn& column, const QTimeZone& zone);

/// Returns a cell's text or the label that replaces its number, or null if it has only a number.
const QString* findCellText(const ResultColumn& column, std::size_t row);

} // namespace corehours
