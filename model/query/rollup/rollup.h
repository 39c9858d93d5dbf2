// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/query/rollup/time_grid.h"
#include "model/query/rollup/tres_amounts.h"

namespace corehours {

/// The result of slurmdbd's hourly rollup for one cluster, from which sreport's figures are sums. Amounts are
/// count × seconds, and zero outside the coverage.
struct Rollup {
    /// `capacity` is the sum of the next five.
    struct ClusterUsage {
        TresAmounts capacity;
        TresAmounts allocated; ///< includes reservations, used or not
        TresAmounts down;
        TresAmounts plannedDown;
        TresAmounts planned;
        TresAmounts idle;
        TresAmounts unusedReservations; ///< the part of `allocated` that no job held
    };

    /// The CPUs of one reservation row in one bucket.
    struct ReservationUsage {
        TimeRange range;
        double size = 0;
        double used = 0;       ///< by its jobs' own CPU counts
        double runSeconds = 0; ///< the sum of its jobs' overlaps
        double charged = 0;    ///< the idle time that the release divides among the associations
    };

    struct ReservationRow {
        std::size_t index = 0; ///< into ClusterMetadata::reservations
        bool isMaintenance = false;
        std::vector<ReservationUsage> usage;
    };

    TimeGrid grid;
    std::vector<ClusterUsage> usage; ///< by bucket
    std::vector<ReservationRow> reservations;
    bool isDowntimeKnown = false;
    bool hasInferredReservations = false; ///< some runs name none, and were assigned to one by their nodes

    std::size_t byteCount() const;
};

struct RollupOptions {
    bool includesRuns = true;         ///< if false, only capacity and downtime are computed, at no cost per run
    TimeRange extraCoverage = {0, 0}; ///< treated as covered

    bool operator==(const RollupOptions&) const = default;
    friend auto tieMembers(const RollupOptions& options)
    {
        return std::tie(options.includesRuns, options.extraCoverage);
    }
};

/// Returns the cached rollup of each cluster that passes the filters. It is restricted by the hardware filters of
/// `context` and by nothing else. Each of `ranges` consists of whole buckets.
std::vector<std::shared_ptr<const Rollup>> getRollups(const QueryContext& context, std::span<const TimeRange> ranges,
                                                      const RollupOptions& options = {});

} // namespace corehours
