// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/layout.h"
#include "model/sources/formats/sacct_text/parsed_records.h"

#include <QTimeZone>

#include <memory_resource>

namespace corehours::sacct {

/// A row with one cell per column and a one-byte separator between cells.
struct CellRow {
    const char* text;
    const std::uint32_t* cellOffsets; ///< offset of each cell in `text`, plus an end offset
    LineNumber line;

    std::string_view operator[](int column) const
    {
        const std::uint32_t* const start = cellOffsets + column;
        return {text + start[0], std::size_t(start[1] - start[0] - 1)};
    }

    Cells toCells(std::size_t columnCount) const;

    /// Copies `cells` into `storage`, for rows that do not have this representation in the input buffer.
    static CellRow copyFrom(const Cells& cells, LineNumber line, std::pmr::memory_resource& storage);
};

/// Time zone and date order used to parse the timestamps of one file.
struct TimeParseOptions {
    QTimeZone zone;
    QTimeZone utcLayoutZone; ///< for a layout that is known to be in UTC
    DateOrder dateOrder = DateOrder::Unknown;
};

/// Decodes rows of any dialect into runs and steps, column by column. Not thread-safe.
class CellDecoder {
public:
    CellDecoder(Dictionaries& dictionaries, const TimeParseOptions& timeOptions);
    ~CellDecoder();

    /// Appends to `records`. Returns the sorted line numbers of rows with an invalid cell; those rows add no record.
    const std::vector<LineNumber>& decode(std::span<const CellRow> rows, const Layout& layout, ParsedRecords& records);

private:
    class Impl;
    std::unique_ptr<Impl> m_impl;
};

/// Whether `layout` has a column that distinguishes step rows from job rows.
bool canIdentifySteps(const Layout& layout);

} // namespace corehours::sacct
