// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/series_color.h"

#include <QColor>
#include <QFont>

#include <array>

namespace corehours {

/// The colours of the window, the charts and the exports.
struct Theme {
    bool isDark = false;

    QColor window;  ///< the background behind the cards
    QColor surface; ///< cards, tables and plots
    QColor raised;  ///< hovered rows, chips and the tracks of gauges
    QColor border;
    QColor grid;

    QColor text;
    QColor mutedText;
    QColor faintText; ///< disabled controls and placeholders

    QColor accent;
    QColor onAccent;   ///< text on the accent
    QColor softAccent; ///< the background of selected items

    QColor success, warning, error; ///< readable as text on `surface`

    QColor neutral;                          ///< for values beyond the palette
    std::array<QColor, paletteSize> palette; ///< based on the Okabe-Ito palette, for colour-blind readers

    QColor getSeriesColor(SeriesColor seriesColor) const;

    /// Maps `fraction` to a heat map colour, from almost `surface` at 0 to the highest contrast at 1.
    QColor getHeatColor(double fraction) const;

    static const Theme& light();
    static const Theme& dark();
};

/// Interpolates linearly: `from` at `fraction` 0, `to` at 1.
QColor blendColors(const QColor& from, const QColor& to, double fraction);

/// Returns the bundled font, Inter, in Normal or DemiBold. Requires the application object.
QFont makeThemeFont(int pixelSize, QFont::Weight weight = QFont::Normal);

} // namespace corehours
