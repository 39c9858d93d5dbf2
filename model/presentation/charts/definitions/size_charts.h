// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/builders/chart_builders.h"

namespace corehours {

/// Returns the bins and texts for job sizes in `quantity` (`cpus`, `gpus`, `mem` or `nodes`). Uses the requested
/// amount, or the allocated one if the data lacks requests.
HistogramOptions makeJobSizeHistogramOptions(const QueryContext& context, const QString& quantity);

} // namespace corehours
