// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/plots.h"

#include <map>

namespace corehours {

std::vector<SeriesLayer> makeSeriesLayers(const ChartSpec& spec, const Theme& theme, const ValueScale& scale,
                                          std::size_t categoryCount)
{
    std::vector<SeriesLayer> layers;
    for (const ChartSeries& series : spec.series) {
        const bool isSingleSeries = spec.series.size() == 1 && series.drillDown.isEmpty();
        std::map<SeriesColor, std::vector<double>> fractionsByColor;
        for (std::size_t i = 0; i < categoryCount; ++i) {
            const SeriesColor color = isSingleSeries ? spec.categories[i].color.value_or(series.color) : series.color;
            fractionsByColor.try_emplace(color, categoryCount, unknown<double>).first->second[i] =
                scale.normalizeValue(series.values[i]);
        }
        for (auto& [color, fractions] : fractionsByColor)
            layers.push_back({theme.getSeriesColor(color), std::move(fractions)});
    }
    return layers;
}

void addStackHotspots(Canvas& canvas, const ChartSpec& spec, std::size_t category, const QRectF& band,
                      const QRectF& bar)
{
    canvas.layout.hotspots.push_back({band, int(category)});
    if (spec.series.size() < 2)
        return;
    const double total = spec.getCategoryTotal(category);
    double cumulativeShare = 0;
    for (std::size_t series = 0; series < spec.series.size(); ++series) {
        const double share = spec.series[series].values[category] / total;
        if (!(share > 0))
            continue;
        const QRectF segment =
            spec.kind == ChartSpec::Kind::Bars
                ? QRectF(bar.left() + bar.width() * cumulativeShare, bar.top(), bar.width() * share, bar.height())
                : QRectF(bar.left(), bar.bottom() - bar.height() * (cumulativeShare + share), bar.width(),
                         bar.height() * share);
        canvas.layout.hotspots.push_back({segment, int(category), int(series)});
        cumulativeShare += share;
    }
}

} // namespace corehours
