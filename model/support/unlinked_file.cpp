// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/unlinked_file.h"

#include "model/support/errors.h"

#include <QDir>

namespace corehours {

UnlinkedFile::UnlinkedFile(const std::function<void(const QString& path)>& beforeUnlink)
{
    if (!QTemporaryFile::open())
        throw InputError(QString("Cannot create a temporary file in %1: %2").arg(QDir::tempPath(), errorString()));
    const QString path = QTemporaryFile::fileName();
    beforeUnlink(path);
    setAutoRemove(!QFile::remove(path));
}

} // namespace corehours
