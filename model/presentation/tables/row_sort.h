// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"

namespace corehours {

/// Stably sorts `rows` by `column` in natural order (`cn2` before `cn10`), with unknown values last.
void sortRows(std::vector<std::size_t>& rows, const ResultColumn& column, Qt::SortOrder order);

} // namespace corehours
