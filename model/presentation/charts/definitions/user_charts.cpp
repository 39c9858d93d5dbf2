// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/definitions/user_charts.h"

#include "model/presentation/charts/builders/chart_builders.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/presentation/charts/definitions/definition_lists.h"

namespace corehours {

ChartDefinition defineUsageRankingChart(const QString& id, const QString& title, const QString& key,
                                        std::size_t rowLimit)
{
    const QString subaccountNote =
        key == u"account" ? " An account's bar holds its own jobs, not those of the accounts below it." : "";
    return {id,
            title,
            QStringLiteral(
                "Hours allocated to each %1's jobs, cut at the edges of the range, and their share of the total.")
                    .arg(key) +
                subaccountNote,
            {key},
            {getResourceOption()},
            [key, rowLimit](const ChartContext& context) {
                return makeRankingChart(context, key,
                                        SumChartOptions::forAllocatedHours(getSelectedResourceInfo(context)), rowLimit);
            }};
}

std::vector<ChartDefinition> defineUserCharts()
{
    return {
        defineUsageRankingChart("usage-by-user", "Usage by user", "user", 12),
        defineUsageRankingChart("usage-by-account", "Usage by account", "account", 12),
    };
}

} // namespace corehours
