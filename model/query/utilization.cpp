// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/utilization.h"

namespace corehours {

TresKind getTresKind(Resource resource)
{
    return resource == Resource::Cpu ? TresKind::Cpu : resource == Resource::Gpu ? TresKind::Gpu : TresKind::Memory;
}

std::vector<Utilization> computeUtilization(const QueryContext& context, TresKind kind,
                                            std::span<const TimeRange> ranges, const RollupOptions& options)
{
    const double unitsPerHour = kind == TresKind::Memory ? 1024.0 * secondsPerHour : secondsPerHour;
    std::vector<Utilization> results(ranges.size());
    for (const auto& rollup : getRollups(context, ranges, options)) {
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            const auto sumHours = [&](TresAmounts Rollup::ClusterUsage::* part) {
                double sum = 0;
                rollup->grid.forEachBucket(
                    ranges[i], [&](std::size_t bucket, TimeRange) { sum += (rollup->usage[bucket].*part)[kind]; });
                return sum / unitsPerHour;
            };
            const auto addPart = [&](double& total, TresAmounts Rollup::ClusterUsage::* part) {
                total = sumKnown(total, sumHours(part));
            };
            if (sumHours(&Rollup::ClusterUsage::capacity) == 0)
                continue;
            Utilization& result = results[i];
            addPart(result.capacity, &Rollup::ClusterUsage::capacity);
            addPart(result.allocated, &Rollup::ClusterUsage::allocated);
            if (rollup->isDowntimeKnown || sumHours(&Rollup::ClusterUsage::down) > 0)
                addPart(result.down, &Rollup::ClusterUsage::down);
            if (rollup->isDowntimeKnown || sumHours(&Rollup::ClusterUsage::plannedDown) > 0)
                addPart(result.plannedDown, &Rollup::ClusterUsage::plannedDown);
            addPart(result.planned, &Rollup::ClusterUsage::planned);
            addPart(result.idle, &Rollup::ClusterUsage::idle);
            addPart(result.unusedReservations, &Rollup::ClusterUsage::unusedReservations);
        }
    }
    return results;
}

} // namespace corehours
