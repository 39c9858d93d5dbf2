// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/capacity.h"

#include <QSet>

namespace corehours {

/// Where the GPU types that runs record do not match those of the capacity.
struct GpuTypeMismatches {
    std::vector<bool> hasUnlistedTypesByNode; ///< the node was rebuilt since, or accounting omits its types
    QSet<QString> clustersWithUntypedRuns;
};

/// Considers only the runs within Capacity::getClusterCoverage().
GpuTypeMismatches findGpuTypeMismatches(const Dataset& data, const Capacity& capacity);

} // namespace corehours
