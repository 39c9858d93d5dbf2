// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"
#include "model/data/metadata_history.h"

namespace corehours {

struct ZoneChoice {
    QTimeZone zone;
    bool isGuessed = false;
};

/// Moves each source whose `isZoneGuessed` is set to the zone that the data shows, and clears the flag if that is
/// conclusive. The evidence is, in this order: runs shared with a source whose zone is certain; clock changes during
/// runs; and `defaultZone`. If `hasWorkspace`, clock changes are ignored, since its saved runs cannot move too. Returns
/// the zone of the sources, or `defaultZone` if they show none.
ZoneChoice resolveSourceZones(DatasetBuilder& builder, MetadataHistory& metadataHistory, const ZoneChoice& defaultZone,
                              bool hasWorkspace);

} // namespace corehours
