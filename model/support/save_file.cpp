// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/save_file.h"

#include "model/support/errors.h"
#include "model/support/input_protection.h"
#include "model/support/logging.h"

#include <QFile>
#include <QSaveFile>

namespace corehours {
namespace {

/// QSaveFile does not report a partial write, such as the last one before the disk is full, as an error.
class CheckedSaveFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

protected:
    /// Retries the remaining bytes, which produces the error.
    qint64 writeData(const char* bytes, qint64 size) override
    {
        for (qint64 totalWritten = 0; totalWritten < size;) {
            const qint64 written = QSaveFile::writeData(bytes + totalWritten, size - totalWritten);
            if (written <= 0) {
                // cancelWriting() overwrites errorString().
                const QString cause = errorString();
                cancelWriting();
                setErrorString(cause);
                return -1;
            }
            totalWritten += written;
        }
        return size;
    }
};

} // namespace

void saveFile(const QString& path, const std::function<void(QIODevice&)>& write, SaveFileOptions options)
{
    const ScopedLogTimer logTimer(logDocument(), [&] { return "wrote " + redactForLog(path); });
    if (!options.mayReplaceInput)
        InputProtection::validateOutputPath(path);
    const bool shouldRestrictAccess = options.isPrivate && !QFile::exists(path);
    CheckedSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        // This fails only on a file system without permissions.
        if (shouldRestrictAccess)
            file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
        write(file);
        // Qt 6.4's commit() ignores a failure to flush buffered data.
        if (file.error() == QFileDevice::NoError && file.flush() && file.commit())
            return;
    }
    throw InputError(QStringLiteral("%1 could not be written: %2").arg(path, file.errorString()));
}

} // namespace corehours
