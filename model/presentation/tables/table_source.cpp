// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/table_source.h"

#include <memory>
#include <numeric>

namespace corehours {

TableSource TableSource::fromTable(ResultTable table, const QTimeZone& zone)
{
    const auto sharedTable = std::make_shared<const ResultTable>(std::move(table));
    const auto readRows = [sharedTable](std::size_t first, std::size_t count) {
        std::vector<std::size_t> rows(count);
        std::ranges::iota(rows, first);
        return sharedTable->selectRows(rows);
    };
    return {sharedTable->rowCount(), readRows, zone};
}

} // namespace corehours
