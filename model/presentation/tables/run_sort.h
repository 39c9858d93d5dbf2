// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

namespace corehours {

/// Stably sorts `rows`, which must be distinct and ascending, by `column`. Unknown values sort last.
void sortRuns(const QueryContext& context, std::vector<Row>& rows, const QString& column, Qt::SortOrder order);

} // namespace corehours
