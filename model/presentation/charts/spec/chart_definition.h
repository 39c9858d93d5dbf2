// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "model/query/query_context.h"

#include <functional>

namespace corehours {

/// A per-card option, stored in ViewState::options. The first choice is the default.
struct ChartOption {
    struct Choice {
        QString value;
        QString label;
    };

    QString key;
    QString title;
    std::vector<Choice> choices; ///< the choices `off` and `on` alone are shown as a check box

    /// Returns the value selected in `view`, or the default.
    QString getValue(const ViewState& view) const;
};

/// How a chart treats categories that are excluded by a filter on its own axis.
enum class AxisFilterMode {
    Dim,  ///< keep them, dimmed and clickable; only for display on a card
    Hide, ///< omit them; for everything that is exported, copied or reported
};

struct ChartContext : QueryContext {
    AxisFilterMode axisFilterMode = AxisFilterMode::Dim;
};

struct ChartDefinition {
    QString id;
    QString title;
    QString description;
    QStringList requiredFields; ///< keys of the fields that the chart requires
    std::vector<ChartOption> options;
    std::function<ChartSpec(const ChartContext&)> makeSpec;
    bool showsSummaryOnCard = false; ///< otherwise only when the card is enlarged or exported
};

} // namespace corehours
