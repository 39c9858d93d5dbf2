// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// The rules of slurmdbd's hourly rollup that depend on the release.
struct RollupRules {
    Time validUntil = TimeRange::maxTime;
    bool countsWholeWait = true; ///< otherwise a wait is Planned only in the hour in which it ends
    bool countsWaitInIgnoreJobsReservation = true;
    bool endsReservationAtNextRow = false; ///< rows with one id cannot overlap
    bool usesJobSizeInReservation = false; ///< otherwise any job uses its whole reservation while it runs
};

/// Returns the rules of each release that the sources of `cluster` state, oldest first; the last has no end. If none
/// does, the release is 26.11 if the cluster's events have the TRES that it introduced, and otherwise 26.05.
std::vector<RollupRules> listRollupRules(const Dataset& data, const QString& cluster);

} // namespace corehours
