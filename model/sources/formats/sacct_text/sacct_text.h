// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

namespace corehours {

/// Whether `head` contains an sacct header near its start, or rows in the layout of a known tool.
bool isSacctText(std::string_view head);

/// Reads any dialect of sacct text output, or a table whose columns LoadOptions::fields maps to sacct's.
void readSacctText(ByteStream& stream, const ReadContext& context);

} // namespace corehours
