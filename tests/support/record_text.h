// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/loader.h"

// Formats a dataset as text for comparison in tests: codes as their strings, unknown values as `?`, and `|` between
// fields.
namespace corehours::test {

/// Returns one line per run, with the fields whose stored names are in the space-separated `fieldNames`, in that order.
/// `id` is the JobID.
QStringList formatRunFields(const Dataset& data, const QString& fieldNames);

/// Like formatRunFields(), with one line per step. `job` is the JobID of the step's run.
QStringList formatStepFields(const Dataset& data, const QString& fieldNames);

/// Formats every field of every run and step.
QStringList formatAllRecords(const Dataset& data);

/// Returns one line per import note, in the form `SEVERITY: REASON (line 3, line 9)`.
QStringList formatImportNotes(const Dataset& data);

/// Returns the message of the Error thrown by loading `sources`, or an empty string if loading succeeds.
QString getLoadErrorMessage(const std::vector<Source>& sources, const LoadOptions& options = {});

} // namespace corehours::test
