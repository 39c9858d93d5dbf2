// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/source_info.h"

#include <QHash>

#include <functional>

namespace corehours {

/// A table as sinfo or sacctmgr prints it: delimited, fixed-width under a line of dashes, or whitespace-separated.
class TextTable {
public:
    /// `columnNames` are in upper case, without spaces.
    using HeaderPredicate = bool (*)(const QStringList& columnNames);

    struct Row {
        const QHash<QString, qsizetype>& columnIndexByName;
        QStringList cells;
        qsizetype lineIndex;

        /// Returns the cell for the first of `columnNames` that the table has, or a null string if it has none.
        QString operator[](std::initializer_list<const char*> columnNames) const;
    };

    static bool containsHeader(std::string_view head, HeaderPredicate isHeader);

    TextTable(QStringList lines, HeaderPredicate isHeader);

    const QStringList& columnNames() const { return m_columnNames; }
    bool hasColumn(const char* columnName) const { return m_columnIndexByName.contains(columnName); }

    /// Calls `visit` for each data row. Lines that do not match the header are reported in `source`, unless
    /// `consumeNonDataLine` returns true for them.
    void forEachRow(SourceInfo& source, const std::function<void(const Row&)>& visit,
                    const std::function<bool(const QString&)>& consumeNonDataLine = {}) const;

private:
    bool tryParseHeader(qsizetype index, HeaderPredicate isHeader);
    QStringList splitLine(const QString& line) const;
    QStringList parseColumnNames(const QString& line) const;

    QStringList m_lines;
    qsizetype m_headerLineIndex = -1;
    QChar m_delimiter;
    std::vector<qsizetype> m_columnStarts; ///< for fixed-width tables
    QStringList m_columnNames;
    QHash<QString, qsizetype> m_columnIndexByName;
};

} // namespace corehours
