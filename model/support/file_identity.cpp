// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/file_identity.h"

namespace corehours {

std::optional<FileVersion> getFileVersion(const QString& path)
{
    const std::filesystem::path file = path.toStdU16String();
    std::error_code timeError, sizeError;
    const FileVersion version{std::filesystem::last_write_time(file, timeError),
                              std::filesystem::file_size(file, sizeError)};
    return timeError || sizeError ? std::nullopt : std::optional(version);
}

bool isSameFile(const QString& firstPath, const QString& secondPath)
{
    std::error_code error;
    return std::filesystem::equivalent(firstPath.toStdU16String(), secondPath.toStdU16String(), error);
}

} // namespace corehours
