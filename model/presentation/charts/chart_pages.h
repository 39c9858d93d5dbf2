// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <vector>

namespace corehours {

class QueryEngine;

struct ChartSlot {
    enum class Width { Half, Full };

    QString chartId;
    Width width = Width::Half;
    bool (*isApplicable)(const QueryEngine&) = nullptr; ///< if set and false, the page omits the card
};

/// A page of cards. Half-width cards come in pairs.
struct ChartPage {
    QString id; ///< `overview`, `usage`, `efficiency`, `nodes`, `timing`, `sizes`, `users` or `findings`
    QString title;
    std::vector<ChartSlot> cards;
};

const std::vector<ChartPage>& getChartPages();

/// Throws UsageError if `id` is unknown.
const ChartPage& getChartPage(const QString& id);

} // namespace corehours
