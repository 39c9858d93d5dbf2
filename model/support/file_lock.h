// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QLockFile>

namespace corehours {

/// Excludes other Corehours processes from a read-modify-write of one file. Readers need no lock, because saveFile()
/// replaces files atomically.
class FileLock {
public:
    /// Waits for the lock on `path`, which need not exist. Throws InputError.
    explicit FileLock(const QString& path);

private:
    QLockFile m_lockFile;
};

} // namespace corehours
