// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/table_source.h"

#include <stop_token>

namespace corehours {

/// Returns true if `path` ends in `.csv` or `.xlsx`.
bool hasTableFileSuffix(const QString& path);

/// Throws UsageError unless hasTableFileSuffix().
void validateTableFileName(const QString& path);

/// Writes CSV or XLSX, by the suffix of `path`. On failure (InputError) or cancellation, an existing file stays intact.
/// Returns a notice for the user if the table spans several sheets, else an empty string.
QString saveTable(const TableSource& table, const QString& path, const std::stop_token& stop = {});

} // namespace corehours
