// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/transport/byte_stream.h"
#include "model/support/errors.h"

#include <QSqlDatabase>

#include <functional>
#include <map>
#include <span>

// The container: an SQLite database with one table of named parts, each a zstd frame with a checksum.
namespace corehours {

inline constexpr int workspaceVersion = 1;

using WorkspaceParts = std::map<QString, QByteArray>;

class CorruptWorkspaceError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Tests `head`, the first bytes of a file.
bool hasWorkspaceHeader(std::string_view head);

/// Writes `parts` to the empty file at `path`, which may be unlinked once `onOpened` is called. Throws InputError.
void writeWorkspaceParts(
    const QString& path, const WorkspaceParts& parts, const std::function<void()>& onOpened = [] {});

/// Throws CorruptWorkspaceError, or InputError for a newer version.
WorkspaceParts readWorkspaceParts(const QString& path);
WorkspaceParts readWorkspaceParts(ByteStream& bytes);

QByteArray compressPart(std::span<const char> bytes);

/// Throws CorruptWorkspaceError if the part `name` is missing, exceeds `maxBytes` or fails its checksum.
QByteArray decompressPart(const WorkspaceParts& parts, const QString& name, std::uint64_t maxBytes);

/// The two steps of decompressPart(), for a caller that provides the output buffer.
std::size_t getDecompressedSize(const WorkspaceParts& parts, const QString& name, std::uint64_t maxBytes);
void decompressPartInto(const WorkspaceParts& parts, const QString& name, std::span<char> bytes);

} // namespace corehours
