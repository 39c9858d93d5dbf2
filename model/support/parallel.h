// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace corehours {

/// Returns the number of threads for loading and queries: all cores, unless setThreadCount() was called.
unsigned getThreadCount();

/// A `count` of zero restores the default. Results never depend on the thread count.
void setThreadCount(unsigned count);

/// Calls `task(0)` to `task(count - 1)` on up to getThreadCount() threads, and rethrows the first exception.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

inline void runInParallel(const std::vector<std::function<void()>>& tasks)
{
    parallelFor(tasks.size(), [&](std::size_t index) { tasks[index](); });
}

} // namespace corehours
