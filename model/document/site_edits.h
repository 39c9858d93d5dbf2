// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

namespace corehours {

// Each takes `editedSite`, an edited copy of Document::getDisplaySite(), and returns the document's site with that
// edit.

/// Takes the members that a page may edit: `nodes` and `includesAllUsers`.
Site applyNodeEdits(const Document& document, const Site& editedSite);

/// Takes the members that the settings dialog may edit.
Site applySettingsEdits(const Document& document, Site editedSite);

} // namespace corehours
