// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/workspace.h"

namespace corehours {

/// Three-way merges. The result has the changes from `base` to `ours` and those from `base` to `theirs`; where both
/// changed one value, `ours` wins.
Site mergeChanges(const Site& base, const Site& ours, const Site& theirs);
WorkspaceState mergeChanges(const WorkspaceState& base, const WorkspaceState& ours, const WorkspaceState& theirs);

struct MissingEntryCounts {
    qsizetype viewCount = 0;
    qsizetype cardCount = 0;
    qsizetype settingCount =
        0; ///< rates, rules, node sizes, thresholds, and values that would revert to their defaults
};

/// Counts the entries of `previous` that `replacement` lacks. An entry that it has with other values is not missing.
MissingEntryCounts countMissingEntries(const WorkspaceState& previous, const WorkspaceState& replacement);

} // namespace corehours
