// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <filesystem>
#include <map>
#include <optional>

namespace corehours {

/// Changes whenever a file is written or replaced.
struct FileVersion {
    std::filesystem::file_time_type modificationTime;
    std::uintmax_t size = 0;
    bool operator==(const FileVersion&) const = default;
};

/// By absolute path.
using FileVersions = std::map<QString, FileVersion>;

/// Returns nothing unless `path` is a regular file.
std::optional<FileVersion> getFileVersion(const QString& path);

/// Whether both paths exist and lead to one file, also through symbolic or hard links.
bool isSameFile(const QString& firstPath, const QString& secondPath);

} // namespace corehours
