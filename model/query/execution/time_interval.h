// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"
#include "model/query/run_values.h"

namespace corehours {

/// The interval of a run under one Timing. A `length` of zero denotes an instant.
struct TimeInterval {
    Time from = unknown<Time>;
    Seconds length = 0;
    bool hasAmount = true;
};

template <Timing timing>
TimeInterval getRunInterval(const Dataset& data, Row row)
{
    const RunColumns& runs = data.runs;
    const Time start = runs.start[row];
    if constexpr (timing == Timing::AtSubmit) {
        if (const Time submit = runs.submit[row]; isKnown(submit)) [[likely]]
            return {submit - valueOr(data.derived.submitOffset[row], 0)};
    } else if constexpr (timing == Timing::WhileWaiting) {
        if (const TimeRange queued = getQueueInterval(data, row); !queued.isEmpty())
            return {queued.from, queued.length()};
    }
    if (isKnown(start)) [[likely]] {
        const bool hasDuration =
            timing == Timing::WhileRunning || timing == Timing::Once || timing == Timing::EveryPeriod;
        return {start, hasDuration ? valueOr(data.derived.wallTime[row], 0) : 0};
    }
    return {valueOr(runs.submit[row], runs.end[row]), 0,
            timing != Timing::WhileRunning || runs.neverStarted[row] == Flag::No};
}

} // namespace corehours
