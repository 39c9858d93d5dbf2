// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace corehours {

/// A theme-independent series colour. Values 0 to 7 index the palette; higher values are its darker and lighter tones.
enum class SeriesColor {
    PlannedDown = -4,
    Down,
    Remainder = -2,
    Other = -1,
    Blue,
    Orange,
    Green,
    Pink,
    Sky,
    Red,
    Yellow,
    Violet
};

inline constexpr int paletteSize = 8;
inline constexpr int seriesColorCount = 3 * paletteSize;

} // namespace corehours
