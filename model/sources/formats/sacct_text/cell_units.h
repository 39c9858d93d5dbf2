// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/sacct_fields.h"

#include <optional>
#include <string>
#include <vector>

// Conversion of the cells of other tools' tables to sacct's syntax.
namespace corehours::sacct {

/// The unit of a column of plain numbers, as in `Elapsed:seconds`.
struct CellUnit {
    enum class Quantity : std::uint8_t { Duration, Size, Count };

    std::string_view name;
    Quantity quantity;
    double factor; ///< to seconds or bytes
};

/// Returns the units that `field` can have.
std::vector<const CellUnit*> listCellUnits(const SacctField& field);

/// Like parseSpreadsheetNumber(), but also accepts thousands separators where they are unambiguous: `7,200.0` or `7
/// 200`.
std::optional<double> parseGroupedDecimal(std::string_view text);

/// Returns `cell` in sacct's syntax for `field`; the result may point into `buffer`. `unit` may be null. A cell that
/// cannot be converted is returned unchanged.
std::string_view convertCell(std::string_view cell, const SacctField& field, const CellUnit* unit, std::string& buffer);

} // namespace corehours::sacct
