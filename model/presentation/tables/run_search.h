// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

namespace corehours {

/// Filters `rows` to the runs that match every term of `text`, either as a prefix of the job ID or as a
/// case-insensitive substring in one of `columns`.
void searchRuns(const QueryContext& context, std::vector<Row>& rows, const QString& text, const QStringList& columns);

} // namespace corehours
