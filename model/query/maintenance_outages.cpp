// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/maintenance_outages.h"

#include "model/data/dictionary.h"
#include "model/slurm/host_list.h"

#include <algorithm>
#include <cmath>

namespace corehours {

std::vector<Outage> mergeMaintenanceIntoOutages(const ClusterMetadata& metadata, const NodeCpuLookup& getCpuCount)
{
    std::vector<Outage> outages;
    for (const Reservation& reservation : metadata.reservations) {
        if (!reservation.flags.contains(u"MAINT") || reservation.flags.contains(u"IGNORE_JOBS") ||
            !isKnown(reservation.tres.cpuCount))
            continue;
        const std::size_t firstIndex = outages.size();
        double totalCpuCount = 0;
        for (const std::string& name :
             expandHosts(reservation.nodeList.toStdString()).value_or(std::vector<std::string>())) {
            const Count cpuCount = getCpuCount(reservation.cluster, toQString(name));
            totalCpuCount += toDoubleOrNan(cpuCount);
            outages.push_back(
                {.cluster = reservation.cluster,
                 .node = toQString(name),
                 .range = {std::max(reservation.range.from, valueOr(reservation.forcedStart, 0)), reservation.range.to},
                 .tres = {.cpuCount = cpuCount},
                 .isPlanned = true});
        }
        for (std::size_t i = firstIndex; i < outages.size(); ++i) {
            Count& cpuCount = outages[i].tres.cpuCount;
            const double share = totalCpuCount > 0 ? cpuCount / totalCpuCount : 1 / double(outages.size() - firstIndex);
            cpuCount = Count(std::round(share * reservation.tres.cpuCount));
        }
    }
    if (outages.empty())
        return outages;
    outages.append_range(metadata.outages);
    std::ranges::stable_sort(
        outages, {}, [](const Outage& outage) { return std::tie(outage.cluster, outage.node, outage.range.from); });
    return outages;
}

} // namespace corehours
