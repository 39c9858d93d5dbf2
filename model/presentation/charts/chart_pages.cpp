// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/chart_pages.h"

#include "model/query/query_engine.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

bool hasReservations(const QueryEngine& engine)
{
    return !engine.data().metadata.reservations.empty() || !engine.data().runs.reservation.isAllUnknown();
}

} // namespace

const std::vector<ChartPage>& getChartPages()
{
    constexpr auto fullWidth = ChartSlot::Width::Full;
    static const std::vector<ChartPage> pages{
        {"overview",
         "Overview",
         {{"headline-figures", fullWidth},
          {"usage-over-time", fullWidth},
          {"allocation-gauges"},
          {"job-outcomes"},
          {"top-accounts"},
          {"top-users"}}},
        {"usage",
         "Usage",
         {{"active-users"},
          {"jobs-submitted"},
          {"cpu-hours"},
          {"cpu-hours-histogram"},
          {"gpu-hours"},
          {"gpu-hours-histogram"},
          {"mem-hours"},
          {"mem-hours-histogram"},
          {"gpu-hours-by-type"},
          {"demand"},
          {"footprint-figures", fullWidth},
          {"cost"},
          {"energy"},
          {"power"},
          {"co2"}}},
        {"efficiency",
         "Efficiency",
         {{"cpu-efficiency-histogram"},
          {"mem-efficiency-histogram"},
          {"time-efficiency-histogram"},
          {"gpu-utilization-histogram"},
          {"efficiency-over-time", fullWidth},
          {"user-efficiency"},
          {"unused-by-user"}}},
        {"nodes",
         "Nodes",
         {{"node-usage", fullWidth},
          {"allocation-gauges"},
          {"allocation-over-time"},
          {"reservations", fullWidth, hasReservations},
          {"node-heat-map", fullWidth},
          {"gpu-allocation-by-type"},
          {"stranded-gpus"},
          {"least-used-nodes"},
          {"unknown-capacity-nodes"}}},
        {"timing",
         "Timing",
         {{"wait-histogram"},
          {"duration-histogram"},
          {"wait-trend"},
          {"duration-trend"},
          {"wait-by-size"},
          {"wait-by-time-limit"},
          {"wait-distribution"},
          {"duration-distribution"},
          {"slowdown-histogram"},
          {"submission-heat-map"}}},
        {"sizes", "Job sizes", {{"job-cpus"}, {"job-gpus"}, {"job-memory"}, {"job-nodes"}}},
        {"users", "Users", {{"usage-by-user"}, {"usage-by-account"}}},
        {"findings", "Findings", {{"ledger"}, {"what-changed"}, {"ledger-by-account"}, {"ledger-by-user"}}},
    };
    return pages;
}

const ChartPage& getChartPage(const QString& id)
{
    for (const ChartPage& page : getChartPages()) {
        if (page.id == id)
            return page;
    }
    throw UsageError(QStringLiteral("Unknown chart page id \"%1\".").arg(id));
}

} // namespace corehours
