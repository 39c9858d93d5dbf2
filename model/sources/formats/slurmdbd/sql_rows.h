// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/slurmdbd/slurmdbd_schema.h"

class QSqlQuery;

namespace corehours::slurmdbd {

/// A query result that is independent of the driver and its thread.
class SqlRows {
public:
    SqlRows() = default;

    /// Fetches every row of an executed SELECT. Throws InputError.
    explicit SqlRows(QSqlQuery& query);

    SqlRows(SqlRows&&) noexcept = default;
    SqlRows& operator=(SqlRows&&) noexcept = default;

    std::size_t size() const { return m_cells.size() / m_columnCount; }
    Cells operator[](std::size_t row) const { return Cells(m_cells).subspan(row * m_columnCount, m_columnCount); }

    /// The numeric value of the first cell, or zero if there are no rows.
    std::uint64_t firstNumber() const { return m_cells.empty() ? 0 : m_cells.front().number; }

private:
    std::size_t m_columnCount = 1;
    std::vector<Cell> m_cells;
    std::vector<char> m_textBuffer; ///< storage that the text cells point into
};

} // namespace corehours::slurmdbd
