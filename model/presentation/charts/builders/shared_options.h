// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/spec/chart_definition.h"

namespace corehours {

/// The option that selects CPU, GPU or memory.
const ChartOption& getResourceOption();
const ResourceChartInfo& getSelectedResourceInfo(const QueryContext& context);

/// The option that selects counting jobs or weighting them by hours.
const ChartOption& getWeightOption();
bool isWeightedByHours(const QueryContext& context);

} // namespace corehours
