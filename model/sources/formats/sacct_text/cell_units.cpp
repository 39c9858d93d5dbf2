// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/cell_units.h"

#include "model/data/dictionary.h"
#include "model/slurm/values.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace corehours::sacct {
namespace {

using Quantity = CellUnit::Quantity;

constexpr CellUnit cellUnits[] = {
    {"seconds", Quantity::Duration, 1}, {"minutes", Quantity::Duration, 60}, {"hours", Quantity::Duration, 3600},
    {"bytes", Quantity::Size, 1},       {"KB", Quantity::Size, 1 << 10},     {"MB", Quantity::Size, 1 << 20},
    {"GB", Quantity::Size, 1 << 30},    {"number", Quantity::Count, 1},
};

/// What databases, data frames and spreadsheets write for a missing value.
constexpr std::string_view nullMarkers[] = {"NULL", "null", "\\N", "NaN",  "nan",  "NaT",
                                            "NA",   "N/A",  "n/a", "#N/A", "<NA>", "-"};

bool hasQuantity(const SacctField& field, Quantity quantity)
{
    switch (quantity) {
    case Quantity::Duration:
        return field.format == ValueFormat::Duration || field.format == ValueFormat::Seconds ||
               field.format == ValueFormat::TimeLimit;
    case Quantity::Size:
        return field.id == FieldId::ReqMem || field.id == FieldId::MaxRss || field.id == FieldId::MaxDiskRead ||
               field.id == FieldId::MaxDiskWrite;
    case Quantity::Count:
        return field.id == FieldId::AllocGres || field.id == FieldId::ExitCode || field.id == FieldId::JobId;
    }
    return false;
}

/// `value` is in seconds or bytes.
std::string formatQuantity(std::uint64_t value, const SacctField& field, Quantity quantity)
{
    if (quantity == Quantity::Duration)
        return field.format == ValueFormat::Seconds ? std::to_string(value) : formatClock(value);
    if (field.id == FieldId::ReqMem)
        return std::to_string(value >> 10) + 'K';
    if (field.id == FieldId::AllocGres)
        return "gpu:" + std::to_string(value);
    return std::to_string(value) + (field.id == FieldId::ExitCode ? ":0" : "");
}

} // namespace

std::vector<const CellUnit*> listCellUnits(const SacctField& field)
{
    std::vector<const CellUnit*> units;
    for (const CellUnit& unit : cellUnits) {
        if (hasQuantity(field, unit.quantity))
            units.push_back(&unit);
    }
    return units;
}

std::optional<double> parseGroupedDecimal(std::string_view text)
{
    static const QRegularExpression groupedPattern(
        R"(^\d{1,3}(?|(\h)\d{3}(?:\1\d{3})*(?:[.,]\d+)?|([.,])\d{3}(?:\1\d{3})*(?:\1\d{3}|(?!\1)[.,]\d+))$)");
    if (const std::optional<double> number = parseSpreadsheetNumber(text); number || text.empty())
        return number;
    const QRegularExpressionMatch match = groupedPattern.match(toQString(text));
    if (!match.hasMatch())
        return std::nullopt;
    return parseSpreadsheetNumber(match.captured().remove(match.captured(1)).replace(',', '.').toStdString());
}

std::string_view convertCell(std::string_view cell, const SacctField& field, const CellUnit* unit, std::string& buffer)
{
    constexpr double maxValue = 1e18;
    if (field.id == FieldId::Unused || field.format == ValueFormat::Name || field.format == ValueFormat::FreeText)
        return cell;
    cell = trimWhitespace(cell);
    if (std::ranges::contains(nullMarkers, cell))
        return {};
    if (const auto number = unit ? parseGroupedDecimal(cell) : std::nullopt;
        number && *number * unit->factor < maxValue)
        return buffer = formatQuantity(std::uint64_t(std::llround(*number * unit->factor)), field, unit->quantity);

    // Python writes `1 day, 2:00:00` and pandas `1 days 02:00:00`.
    if (const std::size_t offset = cell.find(" day");
        offset != std::string_view::npos && hasQuantity(field, Quantity::Duration)) {
        buffer.assign(cell.substr(0, offset)).append("-").append(cell.substr(cell.rfind(' ') + 1));
        return parseDuration(buffer) ? std::string_view(buffer) : cell;
    }
    return cell;
}

} // namespace corehours::sacct
