// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "views/render/plots/canvas.h"
#include "views/render/plots/value_scale.h"

namespace corehours {

/// Returns vertical band `index` of `count` equal bands of `plot`.
QRectF getColumnBand(const QRectF& plot, std::size_t index, std::size_t count);

/// Returns horizontal band `index` of `count` equal bands of `plot`.
QRectF getRowBand(const QRectF& plot, std::size_t index, std::size_t count);

/// The category labels below a plot. Labels that would overlap are skipped.
class CategoryAxis {
public:
    /// `rect` contains the plot and its axes.
    CategoryAxis(Canvas& canvas, const ChartSpec& spec, const QRectF& rect);

    double height() const { return m_height; }
    void paint(const QRectF& plot);

private:
    struct Label {
        std::size_t category;
        double center;
    };

    double getTickX(const QRectF& plot, std::size_t category) const;
    std::optional<std::vector<Label>> tryLayOutLabels(const QRectF& plot, std::size_t step) const;
    void paintHorizontalLabels(const QRectF& plot);

    Canvas& m_canvas;
    const ChartSpec& m_spec;
    QRectF m_rect;
    TextStyle m_textStyle;
    std::vector<std::size_t> m_labelledIndexes;
    bool m_hasVerticalLabels = false;
    double m_height = 0;
};

/// Paints the grid and, at the left of `rect`, its labels. The bottom of `rect` is the baseline. Returns the plot area.
QRectF paintValueAxis(Canvas& canvas, const QRectF& rect, const ValueScale& scale, double topMargin);

/// Returns the number of value axis steps that fit in `height`.
int computeValueStepCount(const Canvas& canvas, double height);

/// Fades the dimmed categories, and fades and hatches the incomplete ones.
void paintColumnOverlays(Canvas& canvas, const ChartSpec& spec, const QRectF& plot);

inline constexpr double dimmedOverlayOpacity = 0.72;

} // namespace corehours
