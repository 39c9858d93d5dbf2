// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Sorts the steps by run and sets `firstStep`. Steps whose run is unknown are removed.
void indexSteps(Dataset& data);

/// Removes the runs at `rows` and the steps that still refer to them, then reindexes the steps.
void removeRuns(Dataset& data, const std::vector<Row>& rows);

} // namespace corehours
