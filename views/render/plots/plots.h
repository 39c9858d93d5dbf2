// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "views/render/plots/canvas.h"
#include "views/render/plots/qt_series.h"
#include "views/render/plots/value_scale.h"
#include "views/render/theme.h"

// One paint function per chart kind. Each fills `rect` and records its hotspots in the canvas' layout.
namespace corehours {

/// Columns, Histogram, Lines and Boxes.
void paintColumnPlot(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);
void paintBarPlot(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);
void paintScatterPlot(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);
void paintHeatMap(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);
void paintGauges(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);
void paintMetricTiles(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);
void paintSmallTable(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);

/// Paints the legend at the top of `rect`, if the chart needs one. Returns the remaining area.
QRectF paintLegend(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);
bool needsLegend(const ChartSpec& spec);

/// Returns the size of a headline metric's tile, in ems.
QSizeF computeMetricTileSize(const ChartSpec& spec);

/// Returns the coloured layers of all series for the first `categoryCount` categories.
std::vector<SeriesLayer> makeSeriesLayers(const ChartSpec& spec, const Theme& theme, const ValueScale& scale,
                                          std::size_t categoryCount);

/// Adds a hotspot for the category's `band` and, if several series are stacked in `bar`, one for each segment.
void addStackHotspots(Canvas& canvas, const ChartSpec& spec, std::size_t category, const QRectF& band,
                      const QRectF& bar);

} // namespace corehours
