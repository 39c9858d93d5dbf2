// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/jagged_array.h"
#include "model/query/field.h"

namespace corehours {

/// The values of one dimension, and the mapping from each code of its DimensionSource to those values.
struct DimensionIndex {
    struct Label {
        QString cluster;     ///< set for cluster-specific values: nodes, partitions and accounts
        Count nameIndex = 0; ///< index into `names`
    };
    struct LabelShare {
        Count labelIndex = 0;
        double share = 1;
    };

    QStringList names;         ///< distinct and sorted
    std::vector<Label> labels; ///< sorted by cluster, then by name
    JaggedArray<LabelShare> labelsByCode;

    std::size_t byteCount() const { return labelsByCode.byteCount() + 96 * labels.size(); }
};

/// `dimension` must not be a period.
std::shared_ptr<const DimensionIndex> getDimensionIndex(const QueryEngine& engine, const Field& dimension);

/// Indexes time `slices` by period. The code `slices.size()` represents runs without timestamps.
DimensionIndex buildPeriodIndex(const std::vector<TimeRange>& slices, Period period, const QTimeZone& zone);

/// Returns the code with an empty label, for the unused time of a reservation. `dimensionSource` must not be Time or
/// Tuple.
Count getRunlessSourceCode(const Dataset& data, DimensionSource dimensionSource);

/// Writes the code of each of `rows`.
using CodeReader = std::function<void(std::span<const Row> rows, Count* codes)>;

/// `dimensionSource` must not be Time.
CodeReader makeSourceCodeReader(const QueryEngine& engine, DimensionSource dimensionSource, const QTimeZone& zone);

} // namespace corehours
