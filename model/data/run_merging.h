// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/data/shared_ids.h"

#include <stop_token>

namespace corehours {

/// Merges all records of the same run into one row and combines their steps. Requires indexed steps. Updates `ids` when
/// rows are removed.
void mergeDuplicateRuns(Dataset& data, SharedIds& ids, const std::stop_token& stop);

} // namespace corehours
