// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/table_source.h"

#include <QIODevice>

#include <stop_token>

namespace corehours {

/// Excludes the header row.
inline constexpr std::size_t maxRowsPerSheet = 1'048'575;

/// Writes a workbook with typed number and date cells. Rows beyond `rowsPerSheet` continue on additional sheets.
void writeXlsx(const TableSource& table, QIODevice& device, const std::stop_token& stop = {},
               std::size_t rowsPerSheet = maxRowsPerSheet);

} // namespace corehours
