// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_definition.h"

namespace corehours {

/// Defines the chart of allocated hours per user or account.
ChartDefinition defineUsageRankingChart(const QString& id, const QString& title, const QString& key,
                                        std::size_t rowLimit);

} // namespace corehours
