// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Returns the range from Slurm's first year to a year from now. If all dates of `runs` are outside it, they are on
/// another clock, such as a simulator's, and the result is unbounded.
TimeRange findPossibleTimeRange(const RunColumns& runs);

/// Repairs or removes the timestamps and durations that no run can have, in the runs from `first` to before `last`,
/// which are all the runs of one source. Lists each in that source's notes. Must run before fillMissingTimes().
void repairImpossibleTimes(Dataset& data, Row first, Row last, TimeRange possible);

} // namespace corehours
