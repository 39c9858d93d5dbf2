// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/data/shared_ids.h"

#include <functional>

namespace corehours {

/// Returns, for each row of an array's unstarted tasks, the number of tasks with no separate record from a later
/// export.
std::map<Row, Count> countPendingArrayTasks(const Dataset& data);

/// Links the runs of each job: derives `continuationKind`, `jobCount` and `submitOffset`.
void linkRunsIntoJobs(Dataset& data, const SharedIds& ids);

/// Packs those three values of `row` for RunFields::jobLink, so that linkRunsIntoJobs() restores them in a dataset that
/// lacks the job's other runs. Returns unknown if they do not depend on other runs.
JobLink encodeJobLink(const Dataset& data, Row row);

/// Returns the stored job link of `row` for timestamps that are transformed by the monotonic `mapTime`.
JobLink mapJobLinkTimes(const RunColumns& runs, Row row, const std::function<Time(Time)>& mapTime);

/// Whether `row` is a pending array whose task list sacct has cut, so that its job count is a lower bound.
bool hasTruncatedTaskList(const Dataset& data, Row row);

/// A fast test that is false if hasTruncatedTaskList() is false for every row.
bool mayHaveTruncatedTaskLists(const Dataset& data);

void reportTruncatedTaskLists(Dataset& data);

} // namespace corehours
