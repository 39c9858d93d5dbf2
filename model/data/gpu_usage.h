// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Derives each run's peak GPU utilization and GPU memory from its steps, and discards the values that Slurm cannot
/// have measured correctly. Requires `wallTime` and the placements.
void deriveGpuUsage(Dataset& data);

} // namespace corehours
