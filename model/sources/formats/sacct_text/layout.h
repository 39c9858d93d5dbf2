// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/field_list.h"

#include <QStringList>

#include <array>
#include <string>

namespace corehours::sacct {

using Cells = std::vector<std::string_view>;

inline constexpr SacctField trailingDelimiterField{"", ValueFormat::Empty};

/// Describes how the lines below one header split into cells, and the field of each column.
struct Layout {
    enum class Style {
        Delimited,
        FixedWidth, ///< sacct's default: fixed-width columns below a line of dashes
        Whitespace, ///< a variable number of spaces between cells
    };
    struct ColumnExtent {
        std::size_t start = 0;
        std::size_t width = 0;
    };
    static constexpr int noColumn = -1;

    Style style = Style::Delimited;
    std::string delimiter;
    bool allowsQuotes = false; ///< spreadsheets quote cells; sacct does not
    bool isPadded = false;     ///< whitespace around the delimiter is not part of the cells
    bool isUtc = false;
    bool hasCustomHeader = false; ///< the header is not sacct's, so a row is a step only if its ID says so
    QString toolName;             ///< set for the headerless layout of a known tool
    std::string header, ruler;
    std::vector<ColumnExtent> extents; ///< only for Style::FixedWidth
    std::vector<SacctField> columns;
    std::vector<const CellUnit*> units; ///< by column; empty unless the cells need convertCell()
    QStringList unresolvedNames; ///< header names that are unknown, or truncated so that they match several fields

    void setColumns(const std::vector<const SacctField*>& fields);
    void setColumns(const ColumnFields& fields);
    bool isValidCell(std::size_t column, std::string_view cell, DateOrder dateOrder) const;
    int columnIndex(FieldId fieldId) const { return m_columnIndexByField[std::size_t(fieldId)]; }
    bool has(FieldId fieldId) const { return columnIndex(fieldId) != noColumn; }

private:
    std::array<int, std::size_t(FieldId::Count)> m_columnIndexByField{};
};

/// Returns a layout without columns. A `delimiter` of one space means any whitespace.
Layout makeLayoutForDelimiter(std::string_view delimiter);

/// Like findSacctField(), but accepts variants such as `Job ID` and `job_id`.
const SacctField* findFieldByHeaderName(std::string_view name, bool mayBeTruncated = false);

/// Returns the layout that `line` defines, or nullopt if it is not an sacct header.
std::optional<Layout> parseHeader(std::string_view line);

/// Whether `line` is the ruler: the groups of dashes below a fixed-width header.
bool isRuler(std::string_view line);

/// Returns nullopt unless `headerLayout` has one column for each group of dashes in `ruler`.
std::optional<Layout> makeFixedWidthLayout(const Layout& headerLayout, std::string_view ruler);

/// Builds the layout of headerless rows. Throws InputError if `firstLines` do not match `fields`.
Layout makeLayoutFromFields(ColumnFields fields, const std::vector<std::string_view>& firstLines);

} // namespace corehours::sacct
