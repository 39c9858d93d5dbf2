// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/text_preamble.h"

namespace corehours::sacct {

/// The first rows of a text table of any origin.
struct SampleTable {
    static constexpr qsizetype maxColumnCount = 256;

    Layout layout;           ///< the delimiter and the header line
    QStringList columnNames; ///< empty if there is no header
    QList<QStringList> rows; ///< each has `columnCount` cells
    qsizetype columnCount = 0;
};

/// Splits the lines below the sacct header of `preamble` or, if it has none, detects a delimiter and any other header.
/// Returns nullopt if the lines are not a table.
std::optional<SampleTable> findSampleTable(const TextPreamble& preamble);

} // namespace corehours::sacct
