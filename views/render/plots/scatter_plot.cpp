// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/axes.h"
#include "views/render/plots/plots.h"

namespace corehours {
namespace {

void paintScatterXAxis(Canvas& canvas, const QRectF& rect, const ValueScale& scale, const QString& title)
{
    const QRectF plot = canvas.layout.plot;
    const TextStyle textStyle = canvas.mutedStyle();
    double occupiedRight = -canvas.em;
    for (std::size_t i = 0; i < scale.ticks().size(); ++i) {
        const QString& label = scale.labels()[qsizetype(i)];
        const double x = plot.left() + plot.width() * scale.normalizeValue(scale.ticks()[i]);
        const double left =
            std::min(x - textStyle.measureWidth(label) / 2, rect.right() - textStyle.measureWidth(label));
        canvas.drawLine({x, plot.top()}, {x, plot.bottom()}, canvas.theme.grid);
        if (left > occupiedRight + canvas.em / 2)
            occupiedRight =
                canvas.drawText({left, plot.bottom() + canvas.em * 0.45}, Qt::AlignTop, label, textStyle).right();
    }
    canvas.drawTextInRect({plot.left(), rect.bottom() - textStyle.lineHeight(), plot.width(), textStyle.lineHeight()},
                          Qt::AlignCenter, title, textStyle);
}

/// Labels the first ten points, each on a side where it overlaps no point and no other label.
void paintPointLabels(Canvas& canvas, const ChartSpec& spec, const std::vector<Hotspot>& points)
{
    constexpr std::size_t maxLabelCount = 10;
    const TextStyle textStyle = canvas.normalStyle(0.85);
    std::vector<QRectF> occupiedRects;
    occupiedRects.reserve(points.size() + maxLabelCount);
    for (const Hotspot& point : points)
        occupiedRects.push_back(point.rect);
    for (std::size_t i = 0; i < std::min(maxLabelCount, points.size()); ++i) {
        const ChartCategory& category = spec.categories[std::size_t(points[i].category)];
        const QRectF paddedRect = points[i].rect.adjusted(-2, -0.5, 2, 0.5);
        const QSizeF size(textStyle.measureWidth(category.label), textStyle.lineHeight());
        for (const QRectF& box :
             {makeAnchoredRect({paddedRect.right(), paddedRect.center().y()}, Qt::AlignLeft, size),
              makeAnchoredRect({paddedRect.left(), paddedRect.center().y()}, Qt::AlignRight, size),
              makeAnchoredRect({paddedRect.center().x(), paddedRect.top()}, Qt::AlignHCenter | Qt::AlignBottom, size),
              makeAnchoredRect({paddedRect.center().x(), paddedRect.bottom()}, Qt::AlignHCenter | Qt::AlignTop,
                               size)}) {
            const auto overlapsBox = [&box](const QRectF& other) { return other.intersects(box); };
            if (canvas.layout.plot.contains(box) && std::ranges::none_of(occupiedRects, overlapsBox)) {
                occupiedRects.push_back(
                    canvas.drawText(box.topLeft(), Qt::AlignTop, category.label,
                                    category.isDimmed ? textStyle.copyWithColor(canvas.theme.faintText) : textStyle));
                break;
            }
        }
    }
}

} // namespace

void paintScatterPlot(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    const auto [minX, maxX] = std::ranges::minmax(spec.xValues.numbers);
    const QRectF valueAxisRect =
        rect.adjusted(0, 0, -canvas.em / 2, -canvas.mutedStyle().lineHeight() * 2.2 - canvas.em * 0.45);
    const ValueScale xScale =
        ValueScale::makeLogarithmic(minX, maxX, spec.xValues.unit, int(rect.width() / (canvas.em * 4.5)));
    const ValueScale yScale = ValueScale::makeLinear(std::max(1.0, spec.getValueRange().second), spec.unit,
                                                     computeValueStepCount(canvas, valueAxisRect.height()));
    const QRectF plot = paintValueAxis(canvas, valueAxisRect, yScale, 0);
    paintScatterXAxis(canvas, rect, xScale, spec.axisTitle);

    const double diameter = canvas.em * (spec.categories.size() > 100 ? 0.65 : 0.9);
    std::vector<PointLayer> layers;
    layers.reserve(spec.series.size());
    for (const ChartSeries& series : spec.series)
        layers.push_back({canvas.theme.getSeriesColor(series.color), {}});
    layers.push_back({canvas.theme.getSeriesColor(SeriesColor::Remainder), {}});
    std::vector<Hotspot> points;
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        for (std::size_t seriesIndex = 0; seriesIndex < spec.series.size(); ++seriesIndex) {
            const QPointF normalizedPoint(xScale.normalizeValue(spec.xValues.numbers[i]),
                                          yScale.normalizeValue(spec.series[seriesIndex].values[i]));
            if (!isKnown(normalizedPoint.y()))
                continue;
            (spec.categories[i].isDimmed ? layers.back() : layers[seriesIndex]).points << normalizedPoint;
            const QPointF center(plot.left() + plot.width() * normalizedPoint.x(),
                                 plot.bottom() - plot.height() * normalizedPoint.y());
            points.push_back({makeAnchoredRect(center, Qt::AlignCenter, {diameter, diameter}), int(i)});
        }
    }
    paintPointSeries(canvas, plot, layers, diameter);
    paintPointLabels(canvas, spec, points);
    canvas.layout.hotspots.append_range(points);
}

} // namespace corehours
