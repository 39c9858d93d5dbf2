// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/reservation_table.h"

#include "model/query/capacity.h"
#include "model/query/filter_matcher.h"
#include "model/query/rollup/rollup.h"
#include "model/query/selection.h"

#include <map>

namespace corehours {
namespace {

struct ReservationHours {
    double used = 0;
    double unused = 0;
    double maintenance = 0;
};

/// Reservations are of nodes, whose every job counts, so a filter on GPU types selects the nodes that have them.
QueryContext replaceGpuTypeFilters(const QueryContext& context)
{
    const ResourceSelection gpus(Resource::Gpu, context.view.filters);
    if (!gpus.isByGpuType())
        return context;
    Filter nodeFilter = {"node"};
    for (const Node& node : context.engine.capacity().nodes()) {
        if (gpus.countSelectedGpus(node.gpuTypes) > 0)
            nodeFilter.values << FilterMatcher::qualifyName(node.cluster, node.name);
    }
    QueryContext result = context.withView(context.view.withoutFiltersOn("gpu_type"));
    result.view.filters.push_back(nodeFilter);
    return result;
}

} // namespace

ResultTable buildReservationTable(const QueryContext& context)
{
    const Dataset& data = context.data();
    const FilterMatcher nameMatcher(context.view.filters, "reservation");
    ViewState ownerView = {.filters = context.view.filters};
    std::erase_if(ownerView.filters,
                  [](const Filter& filter) { return filter.key != u"account" && filter.key != u"user"; });
    const SplitQueryContext owners(context.withView(ownerView));
    const auto isSelected = [&](std::size_t index) {
        // In a subset, the reservations of other groups have no name.
        const QString& name = data.metadata.reservations[index].name;
        return !name.isEmpty() && nameMatcher.matches({name}) &&
               ((ownerView.filters.empty() && !data.isLimitedToAccounts()) ||
                std::ranges::any_of(data.reservationTuples[index],
                                    [&](Count tuple) { return owners.tupleMask[tuple] != 0; }));
    };

    const TimeRange range = context.boundedRange();
    std::map<QString, ReservationHours> hoursByName;
    for (const auto& rollup : getRollups(replaceGpuTypeFilters(context), {&range, 1})) {
        for (const Rollup::ReservationRow& row : rollup->reservations) {
            double size = 0;
            double used = 0;
            for (const Rollup::ReservationUsage& usage : row.usage) {
                size += range.contains(usage.range.from) ? usage.size : 0;
                used += range.contains(usage.range.from) ? usage.used : 0;
            }
            if (size == 0 || !isSelected(row.index))
                continue;
            ReservationHours& hours = hoursByName[data.metadata.reservations[row.index].name];
            hours.used += used / secondsPerHour;
            (row.isMaintenance ? hours.maintenance : hours.unused) += std::max(0.0, size - used) / secondsPerHour;
        }
    }

    ResultTable table = {{{"reservation", "Reservation"},
                          {"used_hours", "Used by jobs", Unit::Hours},
                          {"unused_hours", "Unused", Unit::Hours},
                          {"maintenance_hours", "Maintenance", Unit::Hours}}};
    for (const auto& [name, hours] : hoursByName) {
        table.columns[0].texts << name;
        table.columns[1].numbers.push_back(hours.used);
        table.columns[2].numbers.push_back(hours.unused);
        table.columns[3].numbers.push_back(hours.maintenance);
    }
    return table.sortedDescendingBy("unused_hours");
}

} // namespace corehours
