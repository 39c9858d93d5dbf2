// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace corehours {

enum class ColorScheme { System, Light, Dark };

/// Sets the application's font, palette and style sheet, light or dark. Call once, before creating the first window.
void applyApplicationStyle();

ColorScheme getColorScheme();

/// Applies `scheme` immediately and saves it to QSettings. Every widget receives a QEvent::StyleChange.
void setColorScheme(ColorScheme scheme);

} // namespace corehours
