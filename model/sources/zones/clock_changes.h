// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"

namespace corehours {

struct ClockChangeEvidence {
    QTimeZone zone;
    bool isConclusive = false; ///< the runs show a clock change of `zone`, and no other common zone fits as well
};

/// Finds the zone in which End minus Start equals Elapsed for the most runs of `spans`, which were read in `readZone`.
/// Returns `readZone` unless another fits better.
ClockChangeEvidence inferZoneFromClockChanges(const RunColumns& runs, const std::vector<SourceSpan>& spans,
                                              const QTimeZone& readZone);

} // namespace corehours
