// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/run_sort.h"

#include "model/presentation/tables/encoded_text_column.h"
#include "model/presentation/tables/row_sort.h"
#include "model/presentation/tables/run_table_source.h"
#include "model/query/cache/query_cache.h"
#include "model/support/errors.h"
#include "model/support/parallel_chunks.h"
#include "model/support/radix_sort.h"

#include <algorithm>
#include <cfloat>
#include <numeric>

namespace corehours {
namespace {

/// Returns the sort rank of each string used by `rows`, indexed by code. The empty string's rank is unknown.
std::vector<double> computeTextRanks(const EncodedTextColumn& column, std::span<const Row> rows)
{
    const Dictionary& dictionary = column.dictionary();
    std::vector<double> ranks(dictionary.size(), unknown<double>);
    std::vector<Code> usedCodes;
    for (const Row row : rows) {
        if (const std::size_t code = column.codeIndexAt(row); code != 0 && !isKnown(ranks[code])) {
            ranks[code] = 0;
            usedCodes.push_back(Code(code));
        }
    }
    // Makes the order of strings that differ only in case deterministic.
    std::ranges::sort(usedCodes, {}, [&](Code code) { return dictionary[code]; });
    ResultColumn names;
    for (const Code code : usedCodes)
        names.texts.append(dictionary.text(code));
    std::vector<std::size_t> order(usedCodes.size());
    std::ranges::iota(order, 0);
    sortRows(order, names, Qt::AscendingOrder);
    for (std::size_t rank = 0; rank < order.size(); ++rank)
        ranks[toIndex(usedCodes[order[rank]])] = double(rank);
    return ranks;
}

/// Returns a reader of numeric sort keys for `rows`, ordered like the cells of `field`.
NumberReader makeSortKeyReader(const QueryContext& context, const Field& field, std::span<const Row> rows)
{
    if (isJobIdColumn(field)) {
        return makeRunReader([](const Dataset& data, Row row) {
            return toDoubleOrNan(data.runs.idNumber[row]) +
                   valueOr(data.runs.idIndex[row], maxArrayTasks) / (maxArrayTasks + 1.0);
        });
    }
    if (field.readNumbers) {
        return [&](const QueryEngine&, std::span<const Row> batch, double* keys) {
            std::ranges::copy(readRunValues(context, field, batch), keys);
        };
    }
    const EncodedTextColumn column(context, field);
    return makeRunReader([column, ranks = computeTextRanks(column, rows)](const Dataset&, Row row) {
        return ranks[column.codeIndexAt(row)];
    });
}

void sortByColumn(const QueryContext& context, std::vector<Row>& rows, const Field& field, Qt::SortOrder order)
{
    const NumberReader readKeys = makeSortKeyReader(context, field, rows);
    radixSort(context.stop, rows, [&](std::span<const Row> batch, double* keys) {
        readKeys(context.engine, batch, keys);
        for (double& key : std::span(keys, batch.size())) {
            key = isKnown(key) ? std::min(order == Qt::AscendingOrder ? key : -key, DBL_MAX)
                               : std::numeric_limits<double>::infinity();
        }
    });
}

/// Every run in the data, sorted by a column.
struct SortedRowIndex {
    std::vector<Row> rows;

    std::size_t byteCount() const { return rows.size() * sizeof(Row); }
};

struct SortedRowIndexKey {
    using Value = SortedRowIndex;

    const Field* column = nullptr;
    Qt::SortOrder order = Qt::AscendingOrder;
    QByteArray zoneId;

    bool operator==(const SortedRowIndexKey&) const = default;
    friend auto tieMembers(const SortedRowIndexKey& key) { return std::tie(key.column, key.order, key.zoneId); }
};

} // namespace

void sortRuns(const QueryContext& context, std::vector<Row>& rows, const QString& column, Qt::SortOrder order)
{
    // If `rows` has at least 1/cachedOrderDivisor of all runs, filtering a cached order is faster than sorting.
    constexpr std::size_t cachedOrderDivisor = 16;
    const Field& field = getRunColumn(column);
    const Row totalRunCount = context.data().size();
    throwIfStopped(context.stop);
    if (rows.size() * cachedOrderDivisor <= totalRunCount || isScopedColumn(field))
        return sortByColumn(context, rows, field, order);

    const SortedRowIndexKey cacheKey = {&field, order, context.view.zone.id()};
    const auto sortedIndex = context.engine.cache().getOrCreate(cacheKey, [&] {
        SortedRowIndex index{std::vector<Row>(totalRunCount)};
        std::ranges::iota(index.rows, 0);
        sortByColumn(context, index.rows, field, order);
        return index;
    });
    // A bitset, so that random lookups stay within the CPU cache.
    std::vector<std::uint64_t> selectedBits(totalRunCount / 64 + 1);
    for (const Row row : rows)
        selectedBits[row / 64] |= std::uint64_t(1) << row % 64;
    parallelFilter(
        context.stop, totalRunCount, rows, [&](std::size_t position) { return sortedIndex->rows[position]; },
        [&](Row row) { return selectedBits[row / 64] >> row % 64 & 1; });
}

} // namespace corehours
