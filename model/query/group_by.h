// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

#include <tuple>

namespace corehours {

/// Groups runs by a numeric column: bin `i` contains `edges[i] <= value < edges[i + 1]`. Runs whose value is unknown or
/// outside all bins are excluded. The outer edges may be infinite.
struct Bins {
    QString key;
    std::vector<double> edges;

    bool operator==(const Bins&) const = default;
    friend auto tieMembers(const Bins& bins) { return std::tie(bins.key, bins.edges); }
};

/// Exact quantiles of a numeric column, by nearest rank, over the runs that its Field::quantileTiming selects.
struct Quantiles {
    QString key;
    std::vector<double> fractions;

    bool operator==(const Quantiles&) const = default;
    friend auto tieMembers(const Quantiles& quantiles) { return std::tie(quantiles.key, quantiles.fractions); }
};

struct GroupQuery {
    QStringList dimensions; ///< field keys
    QStringList measures;
    std::vector<Bins> bins = {};
    std::vector<Quantiles> quantiles = {};

    /// If not empty, the `node` dimension has one group per band, labelled with the band's first node, and excludes
    /// nodes that are in no band. Each band lists node labels in sorted order, and bands must not overlap.
    std::vector<QStringList> nodeBands = {};

    bool operator==(const GroupQuery&) const = default;
    friend auto tieMembers(const GroupQuery& query)
    {
        return std::tie(query.dimensions, query.measures, query.bins, query.quantiles, query.nodeBands);
    }
};

/// Returns the key of a quantile's result column, such as `wait@0.5`.
QString makeQuantileKey(const QString& key, double fraction);

/// Computes the measures for each group of the runs that `context` selects.
///
/// The columns are the dimensions, each Bins (key `KEY@bin`; its numbers are bin indexes), the measures and the
/// quantiles. Rows are sorted by group; an empty label is the group of runs that have no value. Only groups with runs
/// appear, except that no grouping gives one row, grouping by node alone (or with cluster) gives every known node, and
/// grouping by a period alone gives every period of the range that is covered or has runs. With a measure of GPU
/// capacity, grouping by GPU type (and by cluster or a period) gives every type that has capacity.
///
/// With several clusters, nodes and partitions are labelled `cluster/name` unless `cluster` is among the dimensions.
ResultTable groupBy(const QueryContext& context, const GroupQuery& query);

} // namespace corehours
