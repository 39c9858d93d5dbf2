// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <array>

namespace corehours::sacct {

/// A record's timestamps in chronological order: Submit, Eligible, Start and End.
using RecordTimes = std::array<Time, 4>;

/// Resolves a repeated DST hour: each time is either `earliest[i]` or `repeatOffsets[i]` later. Selects the combination
/// that is chronological and whose End - Start is closest to `duration`; ties go to the earliest.
RecordTimes resolveRepeatedHour(const RecordTimes& earliest, const std::array<Seconds, 4>& repeatOffsets,
                                Seconds duration);

} // namespace corehours::sacct
