// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corehours {

enum class IdKind : std::uint8_t {
    None,              ///< missing or truncated: never matched with another record
    Plain,             ///< `123`
    ArrayTask,         ///< `123_7`
    PendingArrayTasks, ///< `123_[1-5,9%4]`: one record for the tasks that have not started
    Component,         ///< `123+1`, of a heterogeneous job
};

/// Batch, extern and interactive, then the numbered steps from firstNumberedStep.
using StepId = std::uint32_t;
inline constexpr StepId batchStep = 0;
inline constexpr StepId externStep = 1;
inline constexpr StepId interactiveStep = 2;
inline constexpr StepId firstNumberedStep = 3;

struct JobId {
    IdKind kind = IdKind::None;
    Count number = unknown<Count>;
    Count index = unknown<Count>; ///< the array task or the component
    std::string_view taskList;    ///< the text between the brackets, for IdKind::PendingArrayTasks
    bool isStep = false;
    StepId step = unknown<StepId>; ///< unknown if it is truncated and cannot be identified
    Count stepComponent = unknown<Count>;
};

/// Parses the JobID or JobIDRaw of a job or a step. An id whose job part is truncated with `+` has IdKind::None.
std::optional<JobId> parseJobId(std::string_view text);

/// Returns `batch`, `extern`, `interactive` or the step number.
std::string formatStepId(StepId step);

/// Slurm's limit on an array's size.
inline constexpr Count maxArrayTasks = 4'000'001;

struct TaskRange {
    Count first = 0;
    Count last = 0;
    Count stride = 1;

    Count size() const { return (last - first) / stride + 1; }
    bool contains(Count task) const { return task >= first && task <= last && (task - first) % stride == 0; }
};

/// Parses `1-5,9%4` or `0-90:10`. If `list` is truncated with `...` or `+`, returns the complete ranges before that.
std::vector<TaskRange> parseTaskList(std::string_view list);

/// Converts a `mask` such as `0x7E`, from the database or JSON, to sacct's format: `1-6`, or `1-6%2` with a `throttle`.
std::string convertMaskToTaskList(std::string_view mask, Count throttle);

} // namespace corehours
