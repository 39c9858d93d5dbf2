// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_definition.h"

namespace corehours {

// The parts of the chart catalogue. Each is defined in the source file of its subject.
std::vector<ChartDefinition> defineOverviewCharts();
std::vector<ChartDefinition> defineUsageCharts();
std::vector<ChartDefinition> defineEfficiencyCharts();
std::vector<ChartDefinition> defineNodeCharts();
std::vector<ChartDefinition> defineCapacityCharts();
std::vector<ChartDefinition> defineGpuCapacityCharts();
std::vector<ChartDefinition> defineTimingCharts();
std::vector<ChartDefinition> defineSizeCharts();
std::vector<ChartDefinition> defineUserCharts();
std::vector<ChartDefinition> defineLedgerCharts();
std::vector<ChartDefinition> defineFindingsCharts();

} // namespace corehours
