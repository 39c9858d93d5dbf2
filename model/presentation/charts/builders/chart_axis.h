// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_definition.h"
#include "model/query/group_by.h"

namespace corehours {

/// A chart's categories, and the grouping that maps query rows to them.
struct ChartAxis {
    explicit ChartAxis(QueryContext axisContext) : context(std::move(axisContext)) {}

    QueryContext context; ///< excludes the filter on the axis itself under AxisFilterMode::Dim
    QString dimension;
    std::optional<Bins> bins; ///< used instead of `dimension`
    std::vector<ChartCategory> categories;
    ResultColumn nameColumn;   ///< the first column of the chart's data; dimension values as groupBy returns them
    std::vector<bool> hasData; ///< per category: whether an empty result means zero runs rather than missing data

    /// Runs `baseQuery` with this axis appended to its grouping.
    ResultTable runQuery(GroupQuery baseQuery) const;

    /// Returns the category index of each row of `table`, or -1 for a row that has none.
    std::vector<int> getCategoryIndexes(const ResultTable& table) const;

    /// Returns column `key` of `table` indexed by category; unknown for a category without a row. `table` has at most
    /// one row per category.
    std::vector<double> getCategoryValues(const ResultTable& table, const QString& key) const;

    /// Returns a spec with these categories and no series.
    ChartSpec makeEmptySpec(ChartSpec::Kind kind, Unit unit) const;
};

/// Returns the context for querying the chart's own axis `key`: without the filter on `key` under AxisFilterMode::Dim.
QueryContext makeAxisContext(const ChartContext& context, const QString& key);

/// Returns an axis of the periods in the range. Throws ChartUnavailableError if the data has no timestamps.
ChartAxis makePeriodAxis(const QueryContext& context);

/// Returns an axis of `values` of dimension `key`, in order. Values that the view's filter on `key` excludes are
/// dimmed.
ChartAxis makeDimensionAxis(const ChartContext& context, const QString& key, const QStringList& values);

inline constexpr double minPositiveBinEdge = std::numeric_limits<double>::min();
inline constexpr double infiniteBinEdge = std::numeric_limits<double>::infinity();

/// The division of a numeric column into bins.
struct Binning {
    enum class LabelStyle {
        LowerEdge,  ///< a histogram of a continuous quantity
        Range,      ///< integers: `4`, `5–8`
        UpperBound, ///< each edge is a round value plus one; that value labels the bin below the edge
    };

    QString key;
    std::vector<double> edges;
    LabelStyle labelStyle = LabelStyle::LowerEdge;
};

ChartAxis makeBinAxis(const ChartContext& context, const Binning& binning);

/// Returns bins from `lowerBound` that end at each of `upperBounds`, inclusive, plus one for all larger values.
Binning makeUpperBoundBinning(const QString& key, double lowerBound, const std::vector<double>& upperBounds);

/// Removes empty categories from both ends, leaving at least five. `keepsFirst` preserves the leading ones.
void trimEmptyCategories(ChartSpec& spec, bool keepsFirst);

/// Sets `spec.data` to the category names followed by one column per series.
void fillChartData(ChartSpec& spec, ResultColumn nameColumn);

} // namespace corehours
