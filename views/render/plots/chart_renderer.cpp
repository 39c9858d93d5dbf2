// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/chart_renderer.h"

#include "views/render/plots/plots.h"

#include <cmath>

namespace corehours {
namespace {

/// Paints a placeholder chart icon above `reason`.
void paintUnavailable(Canvas& canvas, const QRectF& rect, const QString& reason)
{
    const double em = canvas.em;
    const TextStyle textStyle = canvas.mutedStyle(1);
    const double width = std::min(rect.width() * 0.9, 32 * em);
    const double textHeight = std::min(textStyle.measureHeight(reason, width), rect.height());
    const double iconHeight = rect.height() > textHeight + 3.2 * em ? 3.2 * em : 0;
    const double top = rect.center().y() - (textHeight + iconHeight) / 2;
    if (iconHeight > 0) {
        double x = rect.center().x() - 1.65 * em;
        for (const double height : {1.0, 2.2, 1.5, 0.6}) {
            canvas.fillRect({x, top + (2.2 - height) * em, 0.6 * em, height * em}, canvas.theme.border, 0.15 * em);
            x += 0.9 * em;
        }
    }
    canvas.drawTextInRect({rect.center().x() - width / 2, top + iconHeight, width, textHeight}, Qt::AlignCenter, reason,
                          textStyle);
}

} // namespace

void paintChart(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    using Kind = ChartSpec::Kind;
    if (!spec.unavailableReason.isEmpty())
        return paintUnavailable(canvas, rect, spec.unavailableReason);
    if (spec.categories.empty() && spec.metrics.empty())
        return;

    const QRectF availableRect = paintLegend(canvas, rect, spec);
    switch (spec.kind) {
    case Kind::Columns:
    case Kind::Histogram:
    case Kind::Lines:
    case Kind::Boxes:
        return paintColumnPlot(canvas, availableRect, spec);
    case Kind::Bars:
        return paintBarPlot(canvas, availableRect, spec);
    case Kind::Scatter:
        return paintScatterPlot(canvas, availableRect, spec);
    case Kind::HeatMap:
        return paintHeatMap(canvas, availableRect, spec);
    case Kind::Gauges:
        return paintGauges(canvas, availableRect, spec);
    case Kind::Metrics:
        return paintMetricTiles(canvas, availableRect, spec);
    case Kind::Table:
        return paintSmallTable(canvas, availableRect, spec);
    }
}

double computeChartHeight(const ChartSpec& spec, double width, double em)
{
    using Kind = ChartSpec::Kind;
    if (!spec.unavailableReason.isEmpty())
        return 10 * em;
    const double legendHeight = needsLegend(spec) ? 2 * em : 0;
    switch (spec.kind) {
    case Kind::Metrics: {
        const QSizeF tileSize = computeMetricTileSize(spec) * em;
        const double columnCount = std::max(1.0, std::floor(width / (tileSize.width() * 0.9)));
        return std::ceil(double(spec.metrics.size()) / columnCount) * tileSize.height();
    }
    case Kind::Bars:
    case Kind::Table: {
        const double rowCount = double(std::clamp<std::size_t>(spec.categories.size(), 3, spec.rowLimit));
        return (rowCount * 1.85 + (spec.kind == Kind::Table ? 3.2 : 1.3)) * em + legendHeight;
    }
    case Kind::HeatMap:
        return std::max(19.0, double(spec.series.size()) * 1.05 + 5) * em;
    case Kind::Gauges:
        return 14 * em + legendHeight;
    default:
        return std::clamp(width * 0.3, 17.5 * em, 21 * em) + legendHeight;
    }
}

} // namespace corehours
