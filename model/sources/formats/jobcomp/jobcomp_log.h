// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

// The log of Slurm's jobcomp/filetxt plugin, which has one record for each run that has ended.
namespace corehours {

bool isJobcompLog(std::string_view head);
void readJobcompLog(ByteStream& bytes, const ReadContext& context);

} // namespace corehours
