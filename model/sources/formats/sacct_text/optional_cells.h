// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/layout.h"

namespace corehours::sacct {

/// Returns the columns that are read and whose cell is invalid.
std::vector<std::size_t> findInvalidColumns(const Cells& cells, const Layout& layout, DateOrder dateOrder);

/// Returns the first of `invalidColumns` without which the row is not a usable job or step, or nullopt if all are
/// optional.
std::optional<std::size_t> findEssentialColumn(const std::vector<std::size_t>& invalidColumns, const Cells& cells,
                                               const Layout& layout);

/// Returns text such as `Elapsed is not a duration`.
QString describeInvalidCell(const SacctField& field);

} // namespace corehours::sacct
