// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/style/current_theme.h"

namespace corehours {
namespace {

const Theme* selectedTheme = nullptr;

} // namespace

const Theme& getCurrentTheme()
{
    return selectedTheme ? *selectedTheme : Theme::light();
}

void setCurrentTheme(const Theme& theme)
{
    selectedTheme = &theme;
}

} // namespace corehours
