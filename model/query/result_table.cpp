// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/result_table.h"

#include "model/slurm/scalars.h"

#include <numeric>
#include <stdexcept>

namespace corehours {

const ResultColumn& ResultTable::operator[](const QString& key) const
{
    const auto found = std::ranges::find(columns, key, &ResultColumn::key);
    if (found == columns.end())
        throw std::out_of_range("ResultTable has no column with key " + key.toStdString());
    return *found;
}

ResultTable ResultTable::selectRows(const std::vector<std::size_t>& rows) const
{
    ResultTable selected;
    for (const ResultColumn& column : columns) {
        ResultColumn& copy = selected.columns.emplace_back(ResultColumn{column.key, column.title, column.unit});
        for (const std::size_t row : rows) {
            if (!column.numbers.empty())
                copy.numbers.push_back(column.numbers[row]);
            if (!column.texts.isEmpty())
                copy.texts.append(column.texts[qsizetype(row)]);
        }
    }
    return selected;
}

ResultTable ResultTable::sortedDescendingBy(const QString& key) const
{
    const std::vector<double>& numbers = (*this)[key].numbers;
    std::vector<std::size_t> rows(numbers.size());
    std::ranges::iota(rows, 0);
    std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) {
        return valueOr(numbers[row], -std::numeric_limits<double>::infinity());
    });
    return selectRows(rows);
}

} // namespace corehours
