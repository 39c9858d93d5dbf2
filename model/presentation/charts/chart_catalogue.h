// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_definition.h"

namespace corehours {

/// The caveat added to every chart of demo data.
inline constexpr QLatin1String demoCaveat("Demo data");

const std::vector<ChartDefinition>& getChartDefinitions();
QStringList listChartIds();

/// Returns every `KEY=VALUE` that the options of `chart` accept.
QStringList listChartSettings(const ChartDefinition& chart);

/// Throws UsageError if `id` is unknown.
[[gnu::no_dangling]] const ChartDefinition& getChartDefinition(const QString& id);

/// Builds `chart` for `context`. If there is nothing to draw, the result has an `unavailableReason`. Safe to call off
/// the UI thread.
ChartSpec makeChart(const ChartDefinition& chart, const QueryContext& context,
                    AxisFilterMode axisFilterMode = AxisFilterMode::Dim);

} // namespace corehours
