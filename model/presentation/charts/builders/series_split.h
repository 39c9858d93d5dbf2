// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/builders/chart_axis.h"

namespace corehours {

/// Builds stacked columns of the additive `measure`, with a series for each of the eight largest values of `splitKey`
/// and one for the remainder. If `splitKey` is empty, there is one series in `color`.
ChartSpec makeStackedChart(const ChartAxis& axis, const QString& measure, const QString& splitKey,
                           SeriesColor color = SeriesColor::Blue);

/// Splits each value of the only series of `spec` among the values of `splitKey`, in proportion to the measure
/// `hoursKey`.
void splitSeriesByHours(ChartSpec& spec, const ChartAxis& axis, const QString& hoursKey, const QString& splitKey);

/// Builds lines of a non-additive metric for the eight values of `splitKey` with the most runs. `column` is a result
/// column of `query`.
ChartSpec makeComparisonChart(const ChartAxis& axis, GroupQuery query, const QString& column, const QString& splitKey);

/// Returns a series of unknown values for each of the first eight `values`, and one for the remainder if there is any.
std::vector<ChartSeries> makeSeriesForValues(const QueryContext& context, const QString& key, const QStringList& values,
                                             std::size_t categoryCount);

/// Returns the values of dimension `key` in `table` that have a positive sum of `weightKey`, in descending order of
/// that sum.
QStringList rankValuesByWeight(const ResultTable& table, const QString& key, const QString& weightKey);

/// Returns the index of the series of `value` in the result of makeSeriesForValues().
std::size_t findSeriesIndex(const QStringList& values, const QString& value);

} // namespace corehours
