// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace corehours {

/// In a field list, marks a column that is not read.
inline constexpr QLatin1String ignoredField("-");

/// The start of a text table whose columns the user must map to sacct's fields.
struct TableSample {
    QByteArray text;         ///< the first lines of the file
    QStringList columnNames; ///< empty if the table has no header
    QList<QStringList> rows;
    QStringList guessedFields; ///< for each column: `User`, `Elapsed:seconds` or `ignoredField`
};

} // namespace corehours
