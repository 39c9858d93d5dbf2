// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/sample_table.h"

namespace corehours::sacct {

/// Whether most of the cells that `table` has in `column` are valid for `columnField`.
bool fitsColumn(const SampleTable& table, qsizetype column, const ColumnField& columnField);

/// Guesses a field for each column of `table` from its name and cells. The columns for which `fixedFields` has a value
/// keep it.
ColumnFields guessColumnFields(const SampleTable& table, std::vector<std::optional<ColumnField>> fixedFields);

} // namespace corehours::sacct
