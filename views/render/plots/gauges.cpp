// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/value_format.h"
#include "views/render/plots/axes.h"
#include "views/render/plots/plots.h"

#include <QPainterPath>

#include <algorithm>

namespace corehours {
namespace {

void paintGauge(Canvas& canvas, const QRectF& cell, const ChartSpec& spec, std::size_t index)
{
    constexpr double startAngle = 215;
    constexpr double sweep = 250;
    constexpr double arcHeight = 0.82; // of the diameter
    const double textHeight = canvas.em * 4.2;
    const double diameter =
        std::max(1.0, std::min({cell.width() * 0.86, (cell.height() - textHeight) / arcHeight, canvas.em * 15}));
    const double thickness = diameter * 0.115;
    const double top = cell.top() + (cell.height() - textHeight - diameter * arcHeight) / 2;
    const QRectF ring(cell.center().x() - (diameter - thickness) / 2, top + thickness / 2, diameter - thickness,
                      diameter - thickness);
    const auto paintArc = [&](double from, double to, const QColor& color) {
        QPainterPath arc;
        arc.arcMoveTo(ring, startAngle - sweep * from);
        arc.arcTo(ring, startAngle - sweep * from, -sweep * (to - from));
        canvas.painter.strokePath(arc, QPen(color, thickness, Qt::SolidLine, Qt::FlatCap));
    };

    const double gaugeValue = spec.series.front().values[index];
    if (!isKnown(gaugeValue))
        paintArc(0, 1, canvas.theme.raised);
    double segmentStart = 0;
    for (const ChartSeries& series : spec.series) {
        const double segmentEnd = std::min(1.0, segmentStart + valueOr(series.values[index], 0));
        if (segmentEnd > segmentStart)
            paintArc(segmentStart, segmentEnd, canvas.theme.getSeriesColor(series.color));
        segmentStart = segmentEnd;
    }

    const ChartCategory& category = spec.categories[index];
    canvas.drawTextInRect(makeAnchoredRect(ring.center(), Qt::AlignCenter, {diameter * 0.7, diameter * 0.3}),
                          Qt::AlignCenter, formatValue(gaugeValue, spec.unit, FormatStyle::Table),
                          canvas.boldStyle(diameter * 0.18 / canvas.em));
    const QRectF labelRect(cell.left() + canvas.em / 3, top + diameter * arcHeight, cell.width() - canvas.em * 2 / 3,
                           canvas.em * 1.6);
    canvas.drawTextInRect(labelRect, Qt::AlignCenter, category.label, canvas.boldStyle(1.08));
    canvas.drawTextInRect({labelRect.bottomLeft(), QSizeF(labelRect.width(), textHeight - labelRect.height())},
                          Qt::AlignHCenter | Qt::AlignTop, category.annotation, canvas.mutedStyle());
}

} // namespace

void paintGauges(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    canvas.layout.plot = rect;
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        const QRectF cell = getColumnBand(rect, i, spec.categories.size());
        paintGauge(canvas, cell, spec, i);
        canvas.layout.hotspots.push_back({cell, int(i)});
    }
}

} // namespace corehours
