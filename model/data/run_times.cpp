// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/run_times.h"

#include "model/slurm/job_state.h"

namespace corehours {
namespace {

struct RunTimes {
    Time start, end;
    Seconds elapsed, suspended;
    bool operator==(const RunTimes&) const = default;
};

Seconds computeClampedDifference(Time from, Time to)
{
    return to - std::min(from, to);
}

RunTimes inferMissingTimes(RunTimes times, bool isFinished, Time exportTime)
{
    auto& [start, end, elapsed, suspended] = times;
    const Seconds suspendedSeconds = valueOr(suspended, 0);
    if (!isKnown(elapsed)) {
        const Time effectiveEnd = isFinished ? end : valueOr(end, exportTime);
        if (isKnown(start) && isKnown(effectiveEnd))
            elapsed = computeClampedDifference(suspendedSeconds, computeClampedDifference(start, effectiveEnd));
    } else if (isKnown(start) && isKnown(end)) {
        // A gap of exactly one hour is a DST transition in timestamps parsed with the wrong zone.
        const Seconds gap = computeClampedDifference(elapsed, computeClampedDifference(start, end));
        if (!isKnown(suspended) && gap != 0 && gap != secondsPerHour)
            suspended = gap;
    } else if (isKnown(start) && isFinished) {
        end = narrowOrUnknown<Time>(std::uint64_t(start) + elapsed + suspendedSeconds);
    } else if (isKnown(end) && std::uint64_t(elapsed) + suspendedSeconds <= end) {
        start = end - elapsed - suspendedSeconds;
    }
    return times;
}

} // namespace

FinishedRunPredicate::FinishedRunPredicate(const Dataset& data)
{
    const Dictionary& states = data.dictionaries->state;
    const StateClass defaultClass = data.runs.end.isAllUnknown() ? StateClass::Finished : StateClass::DependsOnEnd;
    for (std::size_t code = 0; code < states.size(); ++code) {
        const std::string_view state = states[Code(code)];
        m_classByState.push_back(isUnfinishedState(state)   ? StateClass::Unfinished
                                 : isRecognizedState(state) ? StateClass::Finished
                                                            : defaultClass);
    }
}

void fillMissingTimes(Dataset& data)
{
    RunColumns& runs = data.runs;
    const FinishedRunPredicate hasFinished(data);
    const Code pending = data.dictionaries->state.find("PENDING");
    const Code revoked = data.dictionaries->state.find("REVOKED");
    for (Row row = 0; row < runs.size(); ++row) {
        const RunTimes original = {runs.start[row], runs.end[row], runs.elapsed[row], runs.suspended[row]};
        const Code state = runs.state[row];
        const bool isFinished = hasFinished(state, original.end);
        SourceInfo& source = data.sources[runs.source[row]];

        RunTimes times = inferMissingTimes(original, isFinished, source.exportTime);
        if (runs.neverStarted[row] == Flag::Yes || ((state == pending || state == revoked) && isKnown(state))) {
            runs.neverStarted.set(row, Flag::Yes);
            runs.allocTres.set(row, Code::None);
            runs.nodeList.set(row, Code::None);
            times = {unknown<Time>, isFinished ? original.end : unknown<Time>, 0, unknown<Seconds>};
        } else if (!isFinished && isKnown(times.elapsed)) {
            const Seconds limit = runs.timeLimit[row];
            if (limit < partitionTimeLimit && computeClampedDifference(limit, times.elapsed) > secondsPerDay) {
                times.elapsed = limit;
                source.addNote(ImportNote::Severity::Warning,
                               "Runaway: still running a day past its time limit, so counted up to the limit",
                               "job " + data.formatJobId(row));
            }
        }
        if (times != original) {
            runs.start.set(row, times.start);
            runs.end.set(row, times.end);
            runs.elapsed.set(row, times.elapsed);
            runs.suspended.set(row, times.suspended);
        }
    }
}

} // namespace corehours
