// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/axes.h"
#include "views/render/plots/plots.h"

#include <cmath>

namespace corehours {
namespace {

/// Paints the colour scale at the top right of `rect`.
void paintHeatMapLegend(Canvas& canvas, const QRectF& rect, const ValueScale& scale)
{
    constexpr int swatchCount = 8;
    const TextStyle textStyle = canvas.mutedStyle();
    const double y = rect.top() + textStyle.lineHeight() / 2;
    const double gap = canvas.em * 0.5;
    const QSizeF size(std::min(canvas.em * 1.2, rect.width() / 20), canvas.em * 0.75);
    double x = canvas.drawText({rect.right(), y}, Qt::AlignRight, scale.labels().back(), textStyle).left() - gap;
    for (int i = swatchCount; i-- > 0; x -= size.width())
        canvas.fillRect(makeAnchoredRect({x, y}, Qt::AlignRight, size).adjusted(canvas.hairlineWidth(), 0, 0, 0),
                        canvas.theme.getHeatColor(double(i) / (swatchCount - 1)));
    canvas.drawText({x - gap, y}, Qt::AlignRight, scale.labels().front(), textStyle);
}

/// Paints as many row labels as fit. Returns the width used.
double paintHeatMapRowLabels(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    const std::size_t rowCount = spec.series.size();
    const double height = rect.height() / double(rowCount);
    const TextStyle textStyle = canvas.mutedStyle(height < canvas.mutedStyle().lineHeight() ? 0.8 : 0.92);
    const auto step = std::size_t(std::ceil(textStyle.lineHeight() / std::max(height, 0.01) - 0.01));
    double width = 0;
    for (std::size_t row = 0; row < rowCount; row += step)
        width = std::max(width, std::min(textStyle.measureWidth(spec.series[row].name), rect.width() * 0.35));
    for (std::size_t row = 0; row < rowCount; row += step) {
        const QPointF anchor(rect.left(), getRowBand(rect, row, rowCount).center().y());
        canvas.drawTextInRect(makeAnchoredRect(anchor, Qt::AlignLeft, {width, textStyle.lineHeight()}), Qt::AlignRight,
                              spec.series[row].name, textStyle);
    }
    return width + canvas.em * 0.6;
}

} // namespace

void paintHeatMap(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    const double maxValue = spec.getValueRange().second;
    const ValueScale scale =
        ValueScale::makeLinear(spec.unit == Unit::Ratio ? std::min(1.0, maxValue) : maxValue, spec.unit, 10);
    paintHeatMapLegend(canvas, rect, scale);
    CategoryAxis axis(canvas, spec, rect);
    QRectF plot = rect.adjusted(0, canvas.em * 1.9, 0, -axis.height());
    plot.setLeft(plot.left() + paintHeatMapRowLabels(canvas, plot, spec));
    canvas.layout.plot = plot;

    // Large cells are separated by a gap; small cells overlap, to avoid visible seams.
    const std::size_t columnCount = spec.categories.size();
    const auto computeInset = [&canvas](double size) {
        return size > 7 * canvas.hairlineWidth() ? canvas.hairlineWidth() : -0.5;
    };
    const double insetX = computeInset(plot.width() / double(columnCount));
    const double insetY = computeInset(plot.height() / double(spec.series.size()));
    for (std::size_t column = 0; column < columnCount; ++column) {
        for (std::size_t row = 0; row < spec.series.size(); ++row) {
            const QRectF cell = getRowBand(getColumnBand(plot, column, columnCount), row, spec.series.size());
            const QRectF snappedCell(QPointF(cell.topLeft().toPoint()), QPointF(cell.bottomRight().toPoint()));
            if (const double value = spec.series[row].values[column]; isKnown(value))
                canvas.fillRect(snappedCell.adjusted(0, 0, -insetX, -insetY),
                                canvas.theme.getHeatColor(scale.normalizeValue(value)));
            canvas.layout.hotspots.push_back({cell, int(column), int(row)});
        }
    }
    paintColumnOverlays(canvas, spec, plot);
    axis.paint(plot);
}

} // namespace corehours
