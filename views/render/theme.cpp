// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/theme.h"

#include <QFontDatabase>

#include <algorithm>

namespace corehours {

QColor blendColors(const QColor& from, const QColor& to, double fraction)
{
    const auto interpolate = [fraction](int a, int b) { return qRound(a + (b - a) * fraction); };
    return {interpolate(from.red(), to.red()), interpolate(from.green(), to.green()),
            interpolate(from.blue(), to.blue())};
}

QColor Theme::getSeriesColor(SeriesColor seriesColor) const
{
    if (seriesColor == SeriesColor::Other)
        return neutral;
    if (seriesColor == SeriesColor::Down)
        return blendColors(neutral, text, 0.6);
    if (seriesColor == SeriesColor::PlannedDown)
        return blendColors(neutral, text, 0.22);
    if (seriesColor == SeriesColor::Remainder)
        return blendColors(surface, neutral, 0.36);
    const QColor& hue = palette[std::size_t(seriesColor) % paletteSize];
    const int tone = int(seriesColor) / paletteSize;
    return tone == 0 ? hue : tone == 1 ? blendColors(hue, Qt::black, 0.38) : blendColors(hue, Qt::white, 0.5);
}

QColor Theme::getHeatColor(double fraction) const
{
    constexpr double midpoint = 0.65;
    const double level = std::clamp(fraction, 0.0, 1.0);
    const QColor maxColor = isDark ? QColor(0xd3e8ff) : QColor(0x0d2a5c);
    return level < midpoint ? blendColors(raised, palette[0], level / midpoint)
                            : blendColors(palette[0], maxColor, (level - midpoint) / (1 - midpoint));
}

const Theme& Theme::light()
{
    static const Theme theme{
        .isDark = false,
        .window = 0xf4f5f8,
        .surface = 0xffffff,
        .raised = 0xeff2f6,
        .border = 0xdde1e8,
        .grid = 0xe9ecf1,
        .text = 0x1a2130,
        .mutedText = 0x5c6678,
        .faintText = 0x98a1b0,
        .accent = 0x2468c8,
        .onAccent = 0xffffff,
        .softAccent = 0xe3edfb,
        .success = 0x0b7d5c,
        .warning = 0x9a6200,
        .error = 0xc0410f,
        .neutral = 0xaab2bf,
        .palette = {0x2b72d0, 0xeda020, 0x12a07a, 0xd480b0, 0x6cc0ee, 0xd9571c, 0xe6d44a, 0x553a94},
    };
    return theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{
        .isDark = true,
        .window = 0x12151b,
        .surface = 0x1b1f28,
        .raised = 0x262c38,
        .border = 0x323947,
        .grid = 0x2a303c,
        .text = 0xe8ebf1,
        .mutedText = 0x9fa9ba,
        .faintText = 0x687284,
        .accent = 0x62a0f5,
        .onAccent = 0x0d1626,
        .softAccent = 0x22344f,
        .success = 0x45c9a0,
        .warning = 0xf0b64d,
        .error = 0xf58a5a,
        .neutral = 0x6b7587,
        .palette = {0x4a8fe8, 0xf0ab38, 0x24b38c, 0xde92be, 0x96d6f7, 0xe66a32, 0xeee06a, 0x7d58c2},
    };
    return theme;
}

QFont makeThemeFont(int pixelSize, QFont::Weight weight)
{
    [[maybe_unused]] static const bool isLoaded = [] {
        QFontDatabase::addApplicationFont(QStringLiteral(":/fonts/Inter-Regular.otf"));
        return QFontDatabase::addApplicationFont(QStringLiteral(":/fonts/Inter-SemiBold.otf")) >= 0;
    }();
    QFont font(QStringLiteral("Inter"));
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixelSize);
    font.setWeight(weight);
    // Unhinted text has the same width on screen, in an image at any scale and in a vector file.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace corehours
