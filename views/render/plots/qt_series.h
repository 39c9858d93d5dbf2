// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/render/plots/canvas.h"

// All drawing that uses Qt Charts. It receives only numbers and colours, because its axes and legend elide labels, drop
// duplicates and interpret them as HTML.
namespace corehours {

/// One value per equal-width band, as a fraction of the axis; NaN leaves a gap.
struct SeriesLayer {
    QColor color;
    std::vector<double> fractions;
};

struct PointLayer {
    QColor color;
    QList<QPointF> points; ///< fractions of the two axes
};

/// Paints stacked bars that fill the fraction `thickness` of their band. Horizontal bars are ordered top to bottom.
void paintStackedSeries(Canvas& canvas, const QRectF& plot, const std::vector<SeriesLayer>& layers,
                        Qt::Orientation orientation, double thickness);

void paintLineSeries(Canvas& canvas, const QRectF& plot, const std::vector<SeriesLayer>& layers);

void paintPointSeries(Canvas& canvas, const QRectF& plot, const std::vector<PointLayer>& layers, double diameter);

} // namespace corehours
