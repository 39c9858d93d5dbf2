// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/row_sort.h"

#include "model/slurm/host_list.h"
#include "model/slurm/scalars.h"

#include <algorithm>

namespace corehours {
namespace {

/// Unknown values sort last in either order.
bool isNumberOrderedBefore(double a, double b, Qt::SortOrder order)
{
    if (!isKnown(a) || !isKnown(b))
        return isKnown(a);
    return order == Qt::AscendingOrder ? a < b : b < a;
}

} // namespace

void sortRows(std::vector<std::size_t>& rows, const ResultColumn& column, Qt::SortOrder order)
{
    if (!column.numbers.empty()) {
        std::stable_sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
            return isNumberOrderedBefore(column.numbers[a], column.numbers[b], order);
        });
        return;
    }
    std::vector<std::string> keys;
    keys.reserve(column.size());
    for (const QString& text : column.texts)
        keys.push_back(text.toCaseFolded().toStdString());
    std::stable_sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
        if (keys[a].empty() || keys[b].empty())
            return !keys[a].empty();
        return order == Qt::AscendingOrder ? isNaturallyLess(keys[a], keys[b]) : isNaturallyLess(keys[b], keys[a]);
    });
}

} // namespace corehours
