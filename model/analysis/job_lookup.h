// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Returns true if `text` is an id that findRuns() accepts.
bool isJobId(const QString& text);

/// Returns the runs of each of `ids` in all clusters, sorted by task and then oldest first.
///
/// As for seff, a bare number is a raw id; if none matches, it is an entire array or heterogeneous job. `123_7`,
/// `123_[1-5]` and `123_*` are tasks, started or not, `123+1` is a component, and a step id selects its job.
std::vector<std::vector<Row>> findRuns(const Dataset& data, const QStringList& ids);

/// Returns the runs with the same cluster and id as `run`, including `run`, oldest first.
std::vector<Row> findRunsOfSameJob(const Dataset& data, Row run);

/// Returns every record of the array that `run` belongs to, sorted by task. Empty if `run` is not in an array.
std::vector<Row> findRunsOfSameArray(const Dataset& data, Row run);

} // namespace corehours
