// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Expands each distinct host list once and derives `placement`, `placements` and `hosts`. Nodes from a source without
/// a cluster name are assigned to the cluster whose runs used them.
void derivePlacements(Dataset& data);

} // namespace corehours
