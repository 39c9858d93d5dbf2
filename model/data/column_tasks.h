// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <functional>
#include <vector>

// Helpers for deriving columns in parallel.
namespace corehours {

using Tasks = std::vector<std::function<void()>>;

/// Returns a task that replaces `column` with `getValue(row)` for each run. `getValue` may read the old column.
template <class T, class GetValue>
std::function<void()> makeColumnTask(const Dataset& data, Column<T>& column, GetValue getValue)
{
    return [&data, &column, getValue] {
        column = Column<T>::generate(data.size(), [&](std::size_t row) -> T { return getValue(Row(row)); });
    };
}

/// Slurm writes zero for what it did not measure.
template <class T>
T zeroToUnknown(T value)
{
    return value == 0 ? unknown<T> : value;
}

/// Usage is measured only for such runs. Requires `isFinished`.
inline bool hasRunToEnd(const Dataset& data, Row run)
{
    return data.derived.isFinished[run] == Flag::Yes && data.runs.neverStarted[run] == Flag::No;
}

} // namespace corehours
