// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/sql_rows.h"

#include "model/sources/formats/slurmdbd/database_errors.h"
#include "model/support/errors.h"

#include <QSqlError>
#include <QSqlField>
#include <QSqlQuery>
#include <QSqlRecord>

namespace corehours::slurmdbd {
namespace {

std::vector<char> detectTextColumns(const QSqlRecord& record)
{
    std::vector<char> isText;
    for (int column = 0; column < record.count(); ++column) {
        const int type = record.field(column).metaType().id();
        isText.push_back(char(type == QMetaType::QString || type == QMetaType::QByteArray));
    }
    return isText;
}

/// Appends the bytes of `value` to `bytes`, and returns their count.
std::size_t appendSqlText(std::vector<char>& bytes, const QVariant& value)
{
    const QByteArray text = value.toByteArray();
    bytes.append_range(text);
    return std::size_t(text.size());
}

} // namespace

SqlRows::SqlRows(QSqlQuery& query)
{
    const std::vector<char> isText = detectTextColumns(query.record());
    m_columnCount = std::max<std::size_t>(1, isText.size());
    m_cells.resize(std::size_t(std::max(0, query.size())) * isText.size());

    // Reserve up front: incremental growth makes the allocator release pages and fault them in again for every query.
    constexpr std::size_t reservedBytesPerRow = 1024;
    m_textBuffer.reserve(size() * reservedBytesPerRow);

    // m_textBuffer may reallocate, so a text cell stores its length until all rows are fetched.
    for (auto cell = m_cells.begin(); cell != m_cells.end();) {
        if (!query.next())
            throw InputError(formatQueryError(query.lastError()));
        for (std::size_t column = 0; column < m_columnCount; ++column, ++cell) {
            const QVariant value = query.value(int(column));
            cell->number = isText[column] != 0 ? appendSqlText(m_textBuffer, value) : value.toULongLong();
        }
    }
    const char* text = m_textBuffer.data();
    for (auto cell = m_cells.begin(); cell != m_cells.end();) {
        for (std::size_t column = 0; column < m_columnCount; ++column, ++cell) {
            if (isText[column] != 0) {
                *cell = {{text, cell->number}};
                text += cell->text.size();
            }
        }
    }
}

} // namespace corehours::slurmdbd
