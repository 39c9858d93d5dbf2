// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QRectF>
#include <QString>

#include <vector>

namespace corehours {

/// A hit-test region: one series' segment of a category, a whole category (`series` -1) or a legend entry (`category`
/// -1).
struct Hotspot {
    QRectF rect;
    int category = -1;
    int series = -1;
};

struct TextBox {
    QRectF rect;
    QString text;
};

/// The geometry of a painted chart.
struct ChartLayout {
    QRectF plot;
    std::vector<Hotspot> hotspots; ///< in z-order, topmost last
    std::vector<TextBox> textBoxes;

    /// Returns the index of the topmost hotspot at `point`, or -1.
    int findHotspotAt(QPointF point) const
    {
        for (std::size_t i = hotspots.size(); i-- > 0;) {
            if (hotspots[i].rect.contains(point))
                return int(i);
        }
        return -1;
    }

    /// Returns the index of the hotspot of `category` and `series`, or -1.
    int findElementHotspot(int category, int series) const
    {
        for (std::size_t i = 0; i < hotspots.size(); ++i) {
            if (hotspots[i].category == category && hotspots[i].series == series)
                return int(i);
        }
        return -1;
    }
};

} // namespace corehours
