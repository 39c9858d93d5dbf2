// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

namespace corehours {

/// Far above mysqldump's line length: it starts a new line after about 1 MB of rows.
inline constexpr std::size_t maxDumpLineBytes = std::size_t(256) << 20;

// The FileFormat functions for a mysqldump or mariadb-dump of slurmdbd's database. No server is required.
bool isSlurmdbdDump(std::string_view head);
void readSlurmdbdDump(ByteStream& stream, const ReadContext& context);

} // namespace corehours
