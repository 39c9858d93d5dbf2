// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QTemporaryFile>

#include <functional>

namespace corehours {

/// An open file in the temporary directory that has no directory entry, so that even a killed process leaves nothing.
class UnlinkedFile : public QTemporaryFile {
public:
    /// Calls `beforeUnlink` with the path of the empty file, for a library that cannot open descriptorPath(). Throws
    /// InputError.
    explicit UnlinkedFile(const std::function<void(const QString& path)>& beforeUnlink = [](const QString&) {});

    /// A path by which this process can open the file again.
    QString descriptorPath() const { return QStringLiteral("/dev/fd/%1").arg(handle()); }
};

} // namespace corehours
