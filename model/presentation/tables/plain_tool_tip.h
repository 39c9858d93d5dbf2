// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

namespace corehours {

/// Returns tooltip HTML that shows `text` literally, wrapped if it is long.
inline QString makePlainToolTip(const QString& text)
{
    constexpr qsizetype maxUnwrappedLength = 60;
    return QStringLiteral("<p style='white-space:%1'>%2</p>")
        .arg(QLatin1String(text.size() > maxUnwrappedLength ? "pre-wrap" : "pre"), text.toHtmlEscaped());
}

} // namespace corehours
