// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/document/sharing/subset_export.h"
#include "model/support/errors.h"

namespace corehours {

struct SaveRequest {
    QString path;
    SubsetExport subset;      ///< its filters may hold real names or pseudonyms
    bool mayLoseData = false; ///< the user accepted a DataLossError for this path
};

struct SaveResult {
    Row runCount = 0;
    bool hasMergedChanges = false; ///< the file had changed since it was read, and keeps those changes
    FileVersion version;           ///< of the written file
};

/// The file to be replaced holds something that the new one would not.
class DataLossError : public InputError {
    using InputError::InputError;
};

/// Counts what saveWorkspace() would write. Throws InputError if no run has one of the filters' values.
SubsetSummary summarizeSave(const Document& document, const SubsetExport& subset, const std::stop_token& stop = {});

/// Writes `document`, or the requested part of it, as a workspace. The file stays locked from the checks to the rename.
/// Throws DataLossError, UsageError if the file is a source that the new one cannot stand in for, or InputError.
SaveResult saveWorkspace(const Document& document, const SaveRequest& request);

} // namespace corehours
