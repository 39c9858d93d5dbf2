// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/site.h"

namespace corehours {

/// Loads the site from the user's settings, which the GUI and the CLI share. `includesAllUsers` is never stored,
/// because it applies to one set of exports only.
Site loadSiteSettings();

/// Throws InputError if the settings cannot be written.
void saveSiteSettings(const Site& site);

/// Stores the changes from `base` to `edited`, and keeps those that another window stored meanwhile. Returns the
/// result. Throws InputError; settings that cannot be read are not overwritten, because they may be repairable.
Site updateSiteSettings(const Site& base, const Site& edited);

} // namespace corehours
