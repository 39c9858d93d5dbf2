// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

namespace corehours {

struct ResolvedView {
    ViewState view;                  ///< with the names of the original data
    QStringList absentValueMessages; ///< one for each filter value that no run has, with the nearest name
};

/// Looks up the values of the dimension filters of `view`, which may be real names or pseudonyms, in the document's
/// original data.
ResolvedView resolveFilters(const Document& document, ViewState view);

/// Like resolveFilters(), for output that is given to other people, where a mistyped exclusion would disclose data.
/// Also checks the exclusions on other text fields. Throws InputError if no run has one of the values.
ViewState resolveFiltersStrictly(const Document& document, ViewState view);

} // namespace corehours
