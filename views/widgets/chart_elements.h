// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "views/render/theme.h"

// Drill-downs, names and tooltips of chart elements. A `category` or `series` of -1 selects all, as in Hotspot.
namespace corehours {

DrillDown getElementDrillDown(const ChartSpec& spec, int category, int series);

/// Returns the drill-down that spans `fromCategory` to `toCategory` of a continuous chart, given in either order.
DrillDown getRangeDrillDown(const ChartSpec& spec, int fromCategory, int toCategory);

/// Returns plain text.
QString getElementName(const ChartSpec& spec, int category, int series);

/// Returns rich text with exact values. The row of `series` is bold.
QString formatElementTooltip(const ChartSpec& spec, const Theme& theme, int category, int series);

} // namespace corehours
