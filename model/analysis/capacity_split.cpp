// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/capacity_split.h"

#include "model/query/utilization.h"

namespace corehours {

std::vector<CapacitySplit> splitCapacity(const QueryContext& context, Resource resource,
                                         std::span<const TimeRange> ranges, std::span<const double> jobShares)
{
    const bool includesFullLoad = context.includesFullLoad();
    const std::vector<Utilization> utilizations =
        computeUtilization(context, getTresKind(resource), ranges, {.includesRuns = includesFullLoad});
    std::vector<CapacitySplit> splits(ranges.size());
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        if (!isKnown(jobShares[i]))
            continue;
        // Jobs can hold more than sreport counts, such as GPUs in a reservation of CPUs. That comes off the last parts.
        const Utilization& utilization = utilizations[i];
        double remaining = std::max(0.0, 1 - jobShares[i]);
        const auto take = [&](double hours) {
            const double share = std::min(hours / utilization.capacity, remaining);
            remaining -= valueOr(share, 0);
            return share;
        };
        CapacitySplit& split = splits[i];
        split[CapacityPart::UnusedReservations] =
            take(includesFullLoad ? utilization.unusedReservations : unknown<double>);
        split[CapacityPart::Down] = take(utilization.down);
        split[CapacityPart::PlannedDown] = take(utilization.plannedDown);
        split[CapacityPart::Planned] = take(includesFullLoad ? utilization.planned : unknown<double>);
        constexpr double roundingError = 1e-12;
        split[CapacityPart::Idle] = remaining < roundingError ? 0 : remaining;
    }
    return splits;
}

} // namespace corehours
