// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"
#include "model/query/rollup/rollup.h"

namespace corehours {

/// sreport's split of the capacity of one TRES, in hours, or GiB-hours for memory. NaN if unknown.
struct Utilization {
    double capacity = unknown<double>; ///< the sum of the next five
    double allocated = unknown<double>;
    double down = unknown<double>; ///< unknown without node events; `idle` then includes it
    double plannedDown = unknown<double>;
    double planned = unknown<double>; ///< idle while jobs waited; zero except for CPUs
    double idle = unknown<double>;
    double unusedReservations = unknown<double>; ///< a part of `allocated`
};

TresKind getTresKind(Resource resource);

/// Returns the utilization in each of `ranges`, over the covered time of the nodes that pass the filters.
std::vector<Utilization> computeUtilization(const QueryContext& context, TresKind kind,
                                            std::span<const TimeRange> ranges, const RollupOptions& options = {});

} // namespace corehours
