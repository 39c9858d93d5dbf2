// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"

namespace corehours {

// Caveats that are displayed with query results. Each function returns an empty value if its caveat does not apply.

/// States the fraction of the range that the data covers, unless the coverage is complete.
QString getCoverageCaveat(const QueryContext& context);

/// States that job counts are lower bounds, if sacct cut the task list of a selected array.
QString getJobCountCaveat(const QueryContext& context);

enum class CapacityLevel {
    Cluster, ///< the cluster's totals, if it has any
    Node,    ///< the size of each node
};

/// States that the capacity includes a node whose size is an estimate.
QString getCapacityCaveat(const QueryContext& context, CapacityLevel level);

/// States how many of the selected runs held an unknown number of GPUs, and why, unless Input::Gpus is unavailable.
QString getGpuCountCaveat(const QueryContext& context);

/// States for how many of the selected runs the fields in `keys` use a stand-in for the allocation. Ignores a key that
/// names no field, or one that the data cannot supply.
QStringList getFallbackCaveats(const QueryContext& context, const QStringList& keys);

} // namespace corehours
