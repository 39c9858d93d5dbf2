// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"

#include <stop_token>

namespace corehours {

/// Returns the site's nodes plus an estimate for each node of unknown size that ran a job: its peak concurrent
/// allocation of CPUs, memory and GPUs over the entire dataset. Earlier estimates are recomputed, and the user's edits
/// are preserved. The result replaces Site::nodes.
std::vector<Node> estimateNodeCapacities(const QueryEngine& engine, const std::stop_token& stop = {});

} // namespace corehours
