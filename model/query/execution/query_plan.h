// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/dimension_index.h"
#include "model/query/execution/plan_keys.h"
#include "model/query/group_by.h"

// A query runs in two stages. The scan sums runs into cells, one per combination of axis codes; the fold then maps each
// cell to its groups. A host list is therefore expanded once instead of once per run, and cells that do not depend on
// the filters are reused when the filters change.
namespace corehours {

/// The ranks of a group's values in each output column, encoded as one mixed-radix number. Groups are sorted by it.
using GroupKey = std::uint64_t;

/// Maps the cells with one axis code to a group: `key` is the axis's term of the group key, and `share` the fraction of
/// their hours.
struct GroupMapping {
    GroupKey key = 0;
    double share = 1;
};

/// Excludes the runs for which `read` yields Axis::droppedCode.
struct RowFilter {
    SharedKey<AxisKey> key;
    CodeReader read;
};

/// Assigns each run a code, for grouping or filtering.
struct Axis {
    static constexpr Count droppedCode = unknown<Count>;

    SharedKey<AxisKey> key;
    CodeReader read; ///< empty on the time axis, and if every run that passes `rowFilter` has code zero
    std::shared_ptr<const JaggedArray<GroupMapping>> mappings;
    std::size_t size = mappings ? mappings->size() : 0; ///< the number of codes
    std::optional<RowFilter> rowFilter = {};            ///< the view's filters, whose result all queries share
    Count runlessCode = droppedCode;                    ///< the code of an amount that belongs to no run
};

/// GroupQuery::nodeBands, indexed by node label.
struct NodeBands {
    std::vector<QStringList> members;
    std::vector<Count> bandByLabel; ///< Axis::droppedCode for a node that is in no band
};

/// One grouping column of the result.
struct OutputColumn {
    const Field* field = nullptr;
    std::shared_ptr<const DimensionIndex> dimensionIndex; ///< null for bins
    bool isClusterQualified = false;                      ///< if true, ranks index the labels instead of the names
    std::size_t size = 0;
    GroupKey stride = 1;
    std::shared_ptr<const NodeBands> bands = {}; ///< if set, ranks are band indexes

    Count extractRank(GroupKey key) const { return Count(key / stride % size); }
    Count getLabelRank(Count label) const
    {
        return bands ? bands->bandByLabel[label] : isClusterQualified ? label : dimensionIndex->labels[label].nameIndex;
    }
    QString getLabel(Count rank) const;
};

/// An additional grouping beyond those of the query, appended as the plan's last output column.
struct PlanRefinement {
    const Field* userField = nullptr;
    const Field* magnitudeColumn = nullptr; ///< groups by getMagnitudeBucket() of this column

    const Coverage* coverageLimit = nullptr; ///< excludes all time outside this coverage
};

inline constexpr Count magnitudeBucketCount = 1 << 12;

/// Monotonic in `value`, with buckets about 1% wide. Saturates below 2^-7 and from 2^25, which is about a year in
/// seconds.
inline Count getMagnitudeBucket(double value)
{
    constexpr int stepBits = 7;
    constexpr std::int64_t firstStep = std::int64_t(1023 - 7) << stepBits;
    const std::int64_t step = std::bit_cast<std::int64_t>(value) >> (52 - stepBits);
    return Count(std::clamp<std::int64_t>(step - firstStep, 0, magnitudeBucketCount - 1));
}

/// A cell index is a mixed-radix number: the time code, followed by the code of each axis.
struct QueryPlan {
    std::vector<OutputColumn> outputs;
    GroupKey keyCount = 1;

    /// Contiguous intervals that partition the range. The time axis has one code per slice, plus one for runs without
    /// timestamps.
    std::vector<TimeRange> slices;
    bool includesUndated = false;
    Axis timeAxis;
    std::vector<Axis>
        axes; ///< the last axis distinguishes dimension tuples, to the extent that the groups and filters require

    /// The code of each dimension tuple on the last axis.
    std::span<const Count> tupleCodes;

    /// For amounts that are not split equally across a run's nodes.
    struct NodeAxis {
        std::size_t axisIndex = 0;
        std::shared_ptr<const DimensionIndex> dimensionIndex;
        std::vector<GroupKey> keyByLabel; ///< each node's term of the group key; unknown if a filter excludes it
    };
    NodeAxis nodeAxis; ///< empty unless the query groups or filters by node and the data has Jobstats records

    std::uint64_t cellCount() const;
    SharedKey<PlanKey> makeKey() const;

    /// For scans whose result must not depend on the filters and groups on tuple dimensions.
    QueryPlan withoutTupleAxis() const;
};

/// A plan restricted to runs within `timeRange`. Their sums do not depend on the other slices, so they remain valid
/// when the view's range changes elsewhere.
struct LocalPlan {
    QueryPlan plan;
    std::uint64_t firstCell = 0; ///< the index in the full plan of this plan's cell zero

    LocalPlan(const QueryPlan& fullPlan, TimeRange timeRange);
    bool isEmpty() const { return plan.slices.empty() && !plan.includesUndated; }
};

/// The plan does not depend on `query.measures`.
QueryPlan makePlan(const QueryContext& context, const GroupQuery& query, const PlanRefinement& refinement = {});

} // namespace corehours
