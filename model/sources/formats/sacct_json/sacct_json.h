// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

namespace corehours {

bool isSacctJson(std::string_view head);

/// Reads `sacct --json` output of any parser version, in parallel batches of jobs.
void readSacctJson(ByteStream& bytes, const ReadContext& context);

} // namespace corehours
