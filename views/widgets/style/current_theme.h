// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/render/theme.h"

namespace corehours {

/// Returns the theme that widgets paint with. Initially the light one.
const Theme& getCurrentTheme();

/// Keeps a pointer to `theme`, and repaints nothing. To change the appearance, call setColorScheme().
void setCurrentTheme(const Theme& theme);

} // namespace corehours
