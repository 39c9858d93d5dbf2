// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/fast_parsers.h"
#include "model/sources/formats/sacct_text/ascii.h"
#include "model/sources/formats/sacct_text/cell_decoder.h"

namespace corehours::sacct {

/// Job rows or step rows paired with their output records, which are filled column by column.
template <class Record>
struct RowBatch {
    const Layout& layout;
    std::span<const CellRow> rows;
    std::span<Record> records;
    std::vector<LineNumber>& invalidLines;

    /// Calls `visit(record, cell, index)` for each row if the layout has `fieldId`. A false result marks the row
    /// invalid.
    template <class Visitor>
    [[gnu::flatten]] void forEachCell(FieldId fieldId, Visitor visit) const
    {
        const int column = layout.columnIndex(fieldId);
        if (column == Layout::noColumn)
            return;
        Record* record = records.data();
        const CellRow* const firstRow = rows.data();
        for (const CellRow& row : rows) {
            if (!visit(*record++, row[column], std::size_t(&row - firstRow))) [[unlikely]]
                markInvalid(row);
        }
    }

    [[gnu::noinline]] void markInvalid(const CellRow& row) const { invalidLines.push_back(row.line); }

    /// Stores the result of `parseFast` or, if that fails, of `parseSlow`. An empty cell is unknown.
    template <class Member, class ParseFast, class ParseSlow>
    [[gnu::flatten, gnu::noinline]] void parseColumn(FieldId fieldId, Member member, ParseFast parseFast,
                                                     ParseSlow parseSlow) const
    {
        forEachCell(fieldId, [&](Record& record, std::string_view cell, std::size_t) {
            std::uint64_t value = parseFast(cell);
            if (value == fastParseFailed && !cell.empty()) [[unlikely]] {
                const auto parsed = parseSlow(cell);
                if (!parsed)
                    return false;
                value = *parsed;
            }
            record.*member = narrowOrUnknown<std::remove_reference_t<decltype(record.*member)>>(value);
            return true;
        });
    }

    /// Stores the code returned by `encode(cell, trimmed)`, which has the signature of an Interner.
    template <class Member, class Encode>
    [[gnu::flatten, gnu::noinline]] void encodeColumn(FieldId fieldId, Member member, Encode&& encode) const
    {
        forEachCell(fieldId, [&](Record& record, std::string_view cell, std::size_t) {
            record.*member = encode(cell, [](std::string_view text) { return trimWhitespace(text); });
            return true;
        });
    }

    template <class Predicate>
    void validateColumn(FieldId fieldId, Predicate isValid) const
    {
        forEachCell(fieldId, [&](Record&, std::string_view cell, std::size_t) { return isValid(cell); });
    }

    std::string_view getCell(std::size_t index, FieldId fieldId) const
    {
        return layout.has(fieldId) ? rows[index][layout.columnIndex(fieldId)] : std::string_view();
    }
};

} // namespace corehours::sacct
