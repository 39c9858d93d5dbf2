// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/numeric_axes.h"

#include "model/query/filter_matcher.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

std::shared_ptr<const JaggedArray<GroupMapping>> makeIdentityMappings(std::size_t count, GroupKey stride)
{
    auto mappings = std::make_shared<JaggedArray<GroupMapping>>();
    for (std::size_t code = 0; code < count; ++code)
        mappings->appendList(std::array{GroupMapping{code * stride}});
    return mappings;
}

template <class CodeGetter>
CodeReader makeNumericCodeReader(const QueryEngine& engine, const Field& column, const CodeGetter& getCode)
{
    return [&engine, &column, getCode](std::span<const Row> rows, Count* __restrict codes) COREHOURS_INLINE_CALLS {
        constexpr std::size_t batchSize = 512;
        double numbers[batchSize];
        for (std::size_t first = 0; first < rows.size(); first += batchSize) {
            const std::size_t count = std::min(batchSize, rows.size() - first);
            column.readNumbers(engine, rows.subspan(first, count), numbers);
            for (std::size_t i = 0; i < count; ++i)
                codes[first + i] = getCode(numbers[i]);
        }
    };
}

Count toMaskCode(bool isIncluded)
{
    return isIncluded ? 0 : Axis::droppedCode;
}

/// Returns an axis that excludes runs but does not group them.
Axis makeMaskAxis(AxisKey axisKey, CodeReader read)
{
    const SharedKey key(std::move(axisKey));
    return {.key = key, .mappings = makeIdentityMappings(1, 0), .rowFilter = RowFilter{key, std::move(read)}};
}

Axis makeNumberFilterAxis(const QueryContext& context, const Field& column, const std::vector<Filter>& filters)
{
    std::vector<std::pair<std::vector<double>, bool>> conditions;
    for (const Filter& filter : filters) {
        std::vector<double>& numbers = conditions.emplace_back(std::vector<double>(), filter.exclude).first;
        for (const QString& value : filter.values) {
            bool isNumber = value.isEmpty();
            numbers.push_back(isNumber ? unknown<double> : value.toDouble(&isNumber));
            if (!isNumber)
                throw UsageError(QString("Filter on \"%1\" requires a number without a unit, but got \"%2\"")
                                     .arg(column.key, value));
        }
    }
    return makeMaskAxis({ColumnFilterAxisKey{filters}},
                        makeNumericCodeReader(context.engine, column, [conditions](double number) {
                            const auto isEqual = [number](double filterValue) {
                                return isKnown(filterValue) ? filterValue == number : !isKnown(number);
                            };
                            return toMaskCode(std::ranges::all_of(conditions, [&](const auto& condition) {
                                return std::ranges::any_of(condition.first, isEqual) != condition.second;
                            }));
                        }));
}

} // namespace

const Field& getNumericColumn(const QString& key)
{
    const Field& field = getField(key);
    if (!field.readNumbers)
        throw UsageError(QString("Field \"%1\" is not a numeric per-run column").arg(key));
    return field;
}

Axis makeBrushAxis(const QueryEngine& engine, const Brush& brush)
{
    return makeMaskAxis({brush}, makeNumericCodeReader(engine, getNumericColumn(brush.key),
                                                       [low = brush.low, high = brush.high](double number) {
                                                           return toMaskCode(number >= low && number < high);
                                                       }));
}

Axis makeColumnFilterAxis(const QueryContext& context, const Field& column)
{
    const FilterMatcher matcher(context.view.filters, column.key);
    if (!column.isColumn())
        throw UsageError(QString("Cannot filter by \"%1\": the field has no per-run value").arg(column.key));
    if (column.readNumbers)
        return makeNumberFilterAxis(context, column, matcher.filters());

    std::function<bool(Row)> matchesRow = [context, &column, matcher](Row row) {
        return matcher.matches({column.getText(context, row)});
    };
    if (column.codes) {
        const Dictionary& dictionary = (*context.data().dictionaries).*column.dictionary;
        std::vector<bool> isIncluded;
        isIncluded.reserve(dictionary.size());
        for (std::size_t code = 0; code < dictionary.size(); ++code)
            isIncluded.push_back(matcher.matches({dictionary.text(Code(code))}));
        matchesRow = [isIncluded, &codes = context.data().runs.*column.codes](Row row) {
            return isIncluded[toIndex(codes[row])];
        };
    }
    return makeMaskAxis({ColumnFilterAxisKey{matcher.filters()}, context.view.zone.id()},
                        [matchesRow](std::span<const Row> rows, Count* codes) {
                            std::ranges::transform(rows, codes, [&](Row row) { return toMaskCode(matchesRow(row)); });
                        });
}

Axis makeBinAxis(const QueryEngine& engine, const Bins& bins, GroupKey stride)
{
    if (bins.edges.size() < 2 || !std::ranges::is_sorted(bins.edges))
        throw UsageError(QString("Bins for \"%1\" require at least 2 edges in ascending order; got %2 edges")
                             .arg(bins.key)
                             .arg(bins.edges.size()));

    // The linear search starts at the bin of the smallest number in the same magnitude bucket, so it rarely iterates.
    std::vector<Count> firstBin(magnitudeBucketCount);
    for (std::size_t edgeIndex = 1; edgeIndex + 1 < bins.edges.size(); ++edgeIndex) {
        if (const Count nextBucket = getMagnitudeBucket(bins.edges[edgeIndex]) + 1; nextBucket < magnitudeBucketCount)
            std::fill(firstBin.begin() + nextBucket, firstBin.end(), Count(edgeIndex));
    }
    const auto findBin = [edges = bins.edges, firstBin](double number) {
        if (!(number >= edges.front() && number < edges.back()))
            return Axis::droppedCode;
        Count bin = firstBin[getMagnitudeBucket(number)];
        bin += number >= edges[bin + 1] ? 1 : 0;
        while (number >= edges[bin + 1])
            ++bin;
        return bin;
    };
    const Field& column = getNumericColumn(bins.key);
    return {SharedKey(AxisKey{BinAxisKey{&column, bins.edges}}), makeNumericCodeReader(engine, column, findBin),
            makeIdentityMappings(bins.edges.size() - 1, stride)};
}

Axis makeMagnitudeAxis(const QueryEngine& engine, const Field& column)
{
    static const auto mappings = makeIdentityMappings(magnitudeBucketCount, 1);
    const auto getBucket = [](double number) {
        return isKnown(number) ? getMagnitudeBucket(number) : Axis::droppedCode;
    };
    return {SharedKey(AxisKey{MagnitudeAxisKey{&column}}), makeNumericCodeReader(engine, column, getBucket), mappings};
}

} // namespace corehours
