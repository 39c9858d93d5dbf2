// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <QTimeZone>

#include <set>

namespace corehours::slurmdbd {

/// More than a year, so that both changes of the clocks are seen.
inline constexpr std::size_t maxZoneEvidenceDays = 400;

/// Returns the zone in which the longest run of the latest `dayStarts` are midnights, or an invalid zone if there is
/// none. Of equally good zones, `preferredZone` is chosen first.
QTimeZone inferRollupZone(const std::set<Time>& dayStarts, const QTimeZone& preferredZone);

} // namespace corehours::slurmdbd
