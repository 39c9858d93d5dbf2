// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

// Substitutes for an allocation that a run's record lacks, such as ReqCPUS for AllocCPUS.
namespace corehours {

constexpr Fallbacks operator|(Fallbacks a, Fallbacks b)
{
    return Fallbacks(std::to_underlying(a) | std::to_underlying(b));
}

constexpr bool containsAny(Fallbacks set, Fallbacks members)
{
    return (std::to_underlying(set) & std::to_underlying(members)) != 0;
}

/// Fills in unknown CPU, node and GPU counts, and records each substitute in `fallbacks`. Requires the placements.
void applyFallbacks(Dataset& data);

/// Resets the counts of `run` that are not a recorded allocation, so that another record's take precedence in a merge.
void removeFallbacks(Run& run);

/// Returns a sentence for each member of `fallbacks`. `runs` names the runs that it applies to, such as `3 runs`.
QStringList describeFallbacks(Fallbacks fallbacks, const QString& runs);

} // namespace corehours
