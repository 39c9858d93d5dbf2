// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Sets the energy of each run from its record, its AllocTRES and its steps, so that each node's energy counts once.
/// Applying it again changes nothing.
void deriveRunEnergy(Dataset& data);

} // namespace corehours
