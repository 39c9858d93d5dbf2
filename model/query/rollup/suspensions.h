// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Returns the intervals in which a started run was suspended. Empty if it never was, or no source records when.
std::vector<TimeRange> listSuspensions(const Dataset& data, Row row);

} // namespace corehours
