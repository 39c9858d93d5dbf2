// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/text_preamble.h"
#include "model/sources/table_sample.h"

// Decides how the columns of a text table map to sacct's fields.
namespace corehours::sacct {

/// Returns the layout that `fields` or a known tool gives to the text of `preamble`. If its `header` is empty, it
/// applies from the first line. Returns nullopt if sacct's own header, or nothing, defines the layout.
std::optional<Layout> findMappedLayout(const TextPreamble& preamble, const QStringList& fields);

struct TextInspection {
    bool isReadable = false;    ///< a header, a known layout or the field list defines the columns
    bool hasLikelyRows = false; ///< the lines look like jobs, even if they cannot be read yet
    QStringList columnKeys;     ///< of the header, if there is one

    /// Set if the text is a table that is not readable, or whose unmapped columns seem to hold an essential field.
    std::optional<TableSample> sample;
};

TextInspection inspectText(std::string_view head, const QStringList& fields);

/// Returns the field list that assigns `fieldByColumn` to the columns of `sample`. If `isShortened`, it omits the
/// columns that are ignored by default.
QStringList makeFieldList(const TableSample& sample, const QStringList& fieldByColumn, bool isShortened = false);

/// The inverse of makeFieldList(). Throws UsageError if `fields` is invalid.
QStringList listFieldByColumn(const TableSample& sample, const QStringList& fields);

} // namespace corehours::sacct
