// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "views/render/plots/canvas.h"

namespace corehours {

/// Paints the legend and the plot, or `spec.unavailableReason`, on the theme's surface.
void paintChart(Canvas& canvas, const QRectF& rect, const ChartSpec& spec);

/// Returns the preferred height of `spec` at `width` and font size `em`.
double computeChartHeight(const ChartSpec& spec, double width, double em);

} // namespace corehours
