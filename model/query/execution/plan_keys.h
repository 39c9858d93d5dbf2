// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/cache/key_digest.h"
#include "model/query/field.h"

// The parts of cache keys that identify axes and plans.
namespace corehours {

struct ColumnFilterAxisKey {
    std::vector<Filter> filters;

    bool operator==(const ColumnFilterAxisKey&) const = default;
    friend auto tieMembers(const ColumnFilterAxisKey& key) { return std::tie(key.filters); }
};

struct BinAxisKey {
    const Field* column = nullptr;
    std::vector<double> edges;

    bool operator==(const BinAxisKey&) const = default;
    friend auto tieMembers(const BinAxisKey& key) { return std::tie(key.column, key.edges); }
};

struct MagnitudeAxisKey {
    const Field* column = nullptr;

    bool operator==(const MagnitudeAxisKey&) const = default;
    friend auto tieMembers(const MagnitudeAxisKey& key) { return std::tie(key.column); }
};

/// The axis with one code per dimension tuple.
struct PerTupleAxisKey {
    bool operator==(const PerTupleAxisKey&) const = default;
};

struct OutputColumnKey {
    const Field* dimension = nullptr;
    bool isClusterQualified = false;
    std::vector<QStringList> nodeBands;

    bool operator==(const OutputColumnKey&) const = default;
    friend auto tieMembers(const OutputColumnKey& key)
    {
        return std::tie(key.dimension, key.isClusterQualified, key.nodeBands);
    }
};

/// The filters and groups on the dimensions of one DimensionSource.
struct DimensionAxisKey {
    DimensionSource dimensionSource = DimensionSource::None;
    std::vector<Filter> filters;
    std::vector<OutputColumnKey> outputs;

    bool operator==(const DimensionAxisKey&) const = default;
    friend auto tieMembers(const DimensionAxisKey& key)
    {
        return std::tie(key.dimensionSource, key.filters, key.outputs);
    }
};

/// Axes with equal keys yield equal codes.
struct AxisKey {
    std::variant<Brush, ColumnFilterAxisKey, BinAxisKey, MagnitudeAxisKey, PerTupleAxisKey, DimensionAxisKey>
        definition;
    QByteArray zoneId = {}; ///< empty if the codes cannot depend on the time zone

    bool operator==(const AxisKey&) const = default;
    friend auto tieMembers(const AxisKey& key) { return std::tie(key.definition, key.zoneId); }
};

/// Plans with equal keys assign each run to the same cells.
struct PlanKey {
    std::vector<TimeRange> slices;
    bool includesUndated = false;
    std::vector<SharedKey<AxisKey>> axes;

    bool operator==(const PlanKey&) const = default;
    friend auto tieMembers(const PlanKey& key) { return std::tie(key.slices, key.includesUndated, key.axes); }
};

} // namespace corehours
