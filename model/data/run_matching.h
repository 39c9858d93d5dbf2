// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/run_times.h"

namespace corehours {

/// One source's record of a run.
struct SourceRecord {
    Row row = 0;
    Run run;
    bool isFinished = false;
};

/// Whether groupRecordsByRun() would put each of `rows` in its own group, as for a requeued job. Reads only a few
/// columns.
bool areDistinctRuns(const RunColumns& runs, const std::vector<Row>& rows);

/// Groups `records`, which share a job id, by the run that they describe. A record that matches only after a shift by a
/// time zone offset is shifted, and its source gets a warning.
std::vector<std::vector<SourceRecord>> groupRecordsByRun(Dataset& data, std::vector<SourceRecord> records);

} // namespace corehours
