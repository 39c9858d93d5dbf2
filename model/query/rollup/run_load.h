// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/rollup/rollup_scope.h"
#include "model/query/rollup/time_grid.h"

namespace corehours {

/// What the runs of a scope held and waited for. Sums are by bucket.
struct RunLoad {
    /// A run's overlap with one row of its reservation.
    struct ReservedInterval {
        std::size_t reservation = 0; ///< index into RollupScope::reservations
        TimeRange range;
        TresAmounts size;
    };

    std::vector<TresAmounts> unreserved;             ///< held outside reservations
    std::vector<TresAmounts> duringControllerOutage; ///< held by any run
    std::vector<double> waitingCpus;
    std::vector<ReservedInterval> reserved;
    bool hasInferredReservations = false;
};

/// The view of `context` must have only hardware filters, and no range.
RunLoad computeRunLoad(const QueryContext& context, const RollupScope& scope, const TimeGrid& grid);

} // namespace corehours
