// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/plots.h"

namespace corehours {
namespace {

constexpr double legendSwatchWidth = 1.25; // including the gap, in ems of the legend's font

/// Returns the entries' rectangles relative to the origin, wrapped into lines of `width`.
std::vector<QRectF> layOutLegend(const ChartSpec& spec, const TextStyle& textStyle, double width)
{
    const double em = textStyle.font().pixelSize();
    std::vector<QRectF> entries;
    QPointF nextPosition;
    double bottom = 0;
    for (const ChartSeries& series : spec.series) {
        const double textWidth = std::min(textStyle.measureWidth(series.name), width - legendSwatchWidth * em);
        const QSizeF size(textWidth + legendSwatchWidth * em,
                          textStyle.measureHeight(series.name, textWidth) + em * 0.3);
        if (nextPosition.x() > 0 && nextPosition.x() + size.width() > width)
            nextPosition = {0, bottom};
        entries.emplace_back(nextPosition, size);
        nextPosition.rx() += size.width() + em * 1.1;
        bottom = std::max(bottom, entries.back().bottom());
    }
    return entries;
}

} // namespace

bool needsLegend(const ChartSpec& spec)
{
    using Kind = ChartSpec::Kind;
    if (spec.kind == Kind::Boxes || spec.kind == Kind::HeatMap || spec.series.empty())
        return false;
    return spec.series.size() > 1 || !spec.series.front().drillDown.isEmpty();
}

QRectF paintLegend(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    if (!needsLegend(spec))
        return rect;
    TextStyle textStyle = canvas.normalStyle(0.92);
    std::vector<QRectF> entries = layOutLegend(spec, textStyle, rect.width());
    const auto computeHeight = [&entries] { return std::ranges::max(entries, {}, &QRectF::bottom).bottom(); };
    while (computeHeight() > rect.height() / 3 && textStyle.font().pixelSize() > 1) {
        textStyle = TextStyle(textStyle.font().pixelSize() - 1, textStyle.color());
        entries = layOutLegend(spec, textStyle, rect.width());
    }

    const double em = textStyle.font().pixelSize();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const QRectF entry = entries[i].translated(rect.topLeft());
        const QSizeF swatchSize(em * 0.85, em * (spec.kind == ChartSpec::Kind::Lines ? 0.28 : 0.85));
        canvas.fillRect(makeAnchoredRect({entry.left(), entry.center().y()}, Qt::AlignLeft, swatchSize),
                        canvas.theme.getSeriesColor(spec.series[i].color), em * 0.18);
        canvas.drawTextInRect(entry.adjusted(legendSwatchWidth * em, 0, 0, 0), Qt::AlignLeft, spec.series[i].name,
                              textStyle);
        if (!spec.series[i].drillDown.isEmpty())
            canvas.layout.hotspots.push_back({entry, -1, int(i)});
    }
    return rect.adjusted(0, computeHeight() + canvas.em * 0.55, 0, 0);
}

} // namespace corehours
