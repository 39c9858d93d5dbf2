// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

namespace corehours {

struct ArraySummary {
    std::vector<std::pair<QString, std::uint64_t>> tasksByState; ///< in descending order of count

    /// Rows: minimum, lower quartile, median, upper quartile and maximum, by nearest rank. Columns: run time, peak
    /// memory, CPU and memory efficiency, and wait. Computed over the last run of each finished task.
    ResultTable quartiles;

    bool isTaskCountLowerBound = false; ///< sacct cut the list of pending tasks

    std::uint64_t taskCount() const;
};

/// `runs` is the result of findRunsOfSameArray().
ArraySummary summarizeArray(const QueryEngine& engine, const std::vector<Row>& runs);

} // namespace corehours
