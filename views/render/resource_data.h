// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QResource>

namespace corehours {

/// Returns the content of the compiled-in resource `path`, which must exist.
inline QByteArray readResourceData(const QString& path)
{
    const QResource resource(path);
    Q_ASSERT_X(resource.isValid(), "readResourceData", qPrintable("missing resource " + path));
    return resource.uncompressedData();
}

} // namespace corehours
