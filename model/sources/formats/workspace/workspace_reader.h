// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"
#include "model/sources/formats/workspace/workspace_manifest.h"
#include "model/sources/formats/workspace/workspace_parts.h"
#include "model/support/errors.h"

namespace corehours {

/// Whether `path` is a regular file with a workspace header.
bool isWorkspaceFile(const QString& path);

/// Returns the error that reports `cause` to the user.
InputError makeDamagedWorkspaceError(const CorruptWorkspaceError& cause);

/// Adds the records and sources of the workspace at `path` to `builder`. Throws InputError if it is corrupt or too new.
WorkspaceManifest readWorkspace(const QString& path, DatasetBuilder& builder, const std::stop_token& stop);

/// Overload for a workspace in a pipe or an archive.
WorkspaceManifest readWorkspace(ByteStream& bytes, DatasetBuilder& builder, const std::stop_token& stop);

} // namespace corehours
