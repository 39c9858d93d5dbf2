// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/timestamp.h"
#include "model/sources/formats/sacct_text/ascii.h"

#include <string_view>

namespace corehours::sacct {

/// The syntax of a column's cells.
enum class ValueFormat : std::uint8_t {
    // clang-format off
    Id, State, Time, Duration, Seconds, TimeLimit, Integer, ScaledNumber, Energy, Memory, ExitCode, Tres, HostList,
    // clang-format on
    Name,         ///< a user, account or similar name
    Token,        ///< any string without the delimiter
    List,         ///< comma-separated tokens
    FreeText,     ///< arbitrary user input, including delimiters and newlines
    Unrecognized, ///< the column name is not an sacct field
    Empty,        ///< after the last delimiter of `sacct -p`
};

/// Whether `cell` is valid in `format`.
bool matchesFormat(ValueFormat format, std::string_view cell, DateOrder dateOrder);

/// Returns a description for error messages, such as "a duration".
const char* describeValueFormat(ValueFormat format);

inline bool isPlausibleState(std::string_view cell)
{
    return cell.empty() || isLetter(cell.front());
}

inline bool isPlausibleTres(std::string_view cell)
{
    return cell.empty() || cell.starts_with("cpu=") || cell.starts_with("billing=") || cell.back() == '+' ||
           (isLetter(cell.front()) && cell.contains('='));
}

} // namespace corehours::sacct
