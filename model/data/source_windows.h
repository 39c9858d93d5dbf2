// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Derives `coverage`, `extent` and the window of each source that specifies none. Must run before the runs are merged.
void deriveCoverage(Dataset& data);

/// If the exports add no run to a database, restricts `data.coverage` to the databases' windows.
void clipCoverageToDatabases(Dataset& data);

} // namespace corehours
