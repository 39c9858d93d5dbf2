// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace corehours {

/// Margins and spacings are multiples of this many pixels.
inline constexpr int gridStep = 8;

} // namespace corehours
