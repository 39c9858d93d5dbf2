// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/sharing/anonymizer.h"
#include "model/query/query_context.h"

namespace corehours {

/// Specifies the data to write to a workspace.
struct SubsetExport {
    ViewState selection; ///< its range, filters and brushes select the runs
    AnonymizationLevel anonymizationLevel = AnonymizationLevel::Off;

    bool isFiltered() const;

    /// Whether the export omits any data, so that the file cannot replace its sources.
    bool isPartial() const { return isFiltered() || anonymizationLevel != AnonymizationLevel::Off; }
};

/// The contents of an exported workspace. Users and accounts are counted by distinct name, including those that are
/// only in the account tree. The account `root` counts only if it has runs.
struct SubsetSummary {
    Row runCount = 0;
    Count userCount = 0;
    Count accountCount = 0;
    bool operator==(const SubsetSummary&) const = default;
};

/// Counts what writeSubsetExport() writes for the selection `context.view`. All counts are zero if no run matches.
SubsetSummary summarizeSubset(const QueryContext& context);

/// Writes a workspace with the runs that `subsetExport` selects, and no data of other runs, users or accounts. Under
/// that selection, every measure has the same value in the file as in `data`.
/// Returns the number of runs written. Throws InputError if writing fails or the selection matches no run.
Row writeSubsetExport(QIODevice& file, const std::shared_ptr<const Dataset>& data, const WorkspaceState& state,
                      const SubsetExport& subsetExport);

} // namespace corehours
