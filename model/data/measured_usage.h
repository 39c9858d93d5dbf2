// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/column_tasks.h"

namespace corehours {

/// Derives the CPU time, memory, GPU usage and energy of each run. `concurrentTasks` run in the same parallel phase,
/// and must derive `wallTime`.
void deriveMeasuredUsage(Dataset& data, const Tasks& concurrentTasks);

} // namespace corehours
