// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/table_source.h"

class QWidget;

namespace corehours {

/// Prompts for a file and saves `table` in the background, with progress, cancellation and an error message on failure.
/// `defaultName` is the suggested file name, without a suffix.
void exportTable(QWidget* parent, const TableSource& table, const QString& defaultName);

/// Copies `table` with its header to the clipboard in the background. Shows a message instead if it has too many rows.
void copyTable(QWidget* parent, const TableSource& table);

} // namespace corehours
