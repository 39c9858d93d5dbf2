// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/data/shared_ids.h"

namespace corehours {

/// Derives each merged run's allocation, measured usage, dimension tuple and placement, and links the runs of each job.
/// `areAllocationsResolved` is true if the runs come from a dataset, where allocations and requests are already
/// derived.
void deriveRunMetrics(Dataset& data, const SharedIds& ids, bool areAllocationsResolved);

} // namespace corehours
