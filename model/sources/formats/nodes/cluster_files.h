// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

// Readers for files that describe a cluster but not its jobs. Each pair of functions is a FileFormat.
namespace corehours {

bool isSlurmConf(std::string_view head);
void readSlurmConf(ByteStream& bytes, const ReadContext& context);

/// `scontrol show node`, with or without `-o`.
bool isScontrolNodes(std::string_view head);
void readScontrolNodes(ByteStream& bytes, const ReadContext& context);

/// `scontrol show node --json` or `sinfo --json`.
bool isNodesJson(std::string_view head);
void readNodesJson(ByteStream& bytes, const ReadContext& context);

/// sinfo's output with a header and a column of node names.
bool isSinfo(std::string_view head);
void readSinfo(ByteStream& bytes, const ReadContext& context);

/// `sacctmgr show event`.
bool isEventList(std::string_view head);
void readEventList(ByteStream& bytes, const ReadContext& context);

} // namespace corehours
