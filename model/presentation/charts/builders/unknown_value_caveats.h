// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "model/query/query_context.h"

namespace corehours {

// Each states how many runs a sum omits because their value is unknown, and adds nothing if there are none.
void addUnknownEnergyCaveat(ChartSpec& spec, const QueryContext& context);
void addJobCountCaveat(ChartSpec& spec, const QueryContext& context);
void addUnknownCostCaveat(ChartSpec& spec, const QueryContext& context);

} // namespace corehours
