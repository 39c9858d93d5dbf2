// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"

#include <QTimeZone>

#include <functional>

namespace corehours {

/// A table of any length for export. It is read in chunks, from any thread.
struct TableSource {
    std::size_t rowCount = 0;
    std::function<ResultTable(std::size_t first, std::size_t count)> read; ///< returns the columns even if `count` is 0
    QTimeZone zone = QTimeZone::utc();

    static TableSource fromTable(ResultTable table, const QTimeZone& zone);
};

} // namespace corehours
