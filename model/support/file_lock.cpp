// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/file_lock.h"

#include "model/support/errors.h"

#include <QDir>
#include <QFileInfo>

namespace corehours {
namespace {

/// The file is hidden, so that loading its directory skips it.
QString getLockFilePath(const QString& path)
{
    const QFileInfo file(QFileInfo::exists(path) ? QFileInfo(path).canonicalFilePath() : path);
    return file.absoluteDir().filePath(u'.' + file.fileName() + ".lock");
}

} // namespace

FileLock::FileLock(const QString& path) : m_lockFile(getLockFilePath(path))
{
    constexpr int timeoutSeconds = 120;
    // A save can take any time, so a lock is stale only if its process has ended.
    m_lockFile.setStaleLockTime(0);
    if (m_lockFile.tryLock(timeoutSeconds * 1000))
        return;
    if (m_lockFile.error() != QLockFile::LockFailedError)
        throw InputError(path + " could not be written: its directory is missing, full or not writable.");
    throw InputError(QString("%1 is still locked by another process after %2 seconds. If none is saving it, delete %3.")
                         .arg(path, QString::number(timeoutSeconds), getLockFilePath(path)));
}

} // namespace corehours
