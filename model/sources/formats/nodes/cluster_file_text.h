// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/source_info.h"
#include "model/sources/transport/byte_stream.h"

// Reads the text of a list of nodes, events or accounts.
namespace corehours {

inline constexpr qsizetype maxClusterFileBytes = qsizetype(256) << 20;

/// Reads an entire list of nodes, events or accounts. Throws InputError if it exceeds maxClusterFileBytes.
QByteArray readClusterFile(ByteStream& bytes);

/// Like readClusterFile(), but splits the content into lines and stores their count in `source`.
QStringList readClusterLines(ByteStream& bytes, SourceInfo& source);

QStringList splitClusterLines(QString text);

/// Returns `line 17` for the zero-based `index` 16.
QString formatLineLocation(qsizetype index);

} // namespace corehours
