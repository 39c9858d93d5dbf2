// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/impossible_times.h"

#include "model/data/calendar_days.h"
#include "model/data/run_times.h"

#include <QDateTime>

namespace corehours {
namespace {

constexpr Seconds maxYearSeconds = 366 * secondsPerDay;

class TimeRepair {
public:
    TimeRepair(Dataset& data, Row first, Row last, TimeRange possible)
        : m_data(data), m_runs(data.runs), m_source(data.sources[data.runs.source[first]]), m_first(first),
          m_last(last), m_hasFinished(data), m_possible(possible)
    {
    }

    [[gnu::flatten]] void run()
    {
        std::vector<Row> runningRows;
        for (Row row = m_first; row < m_last; ++row) {
            removeImpossibleDates(row);
            if (m_runs.neverStarted[row] == Flag::Yes)
                restoreStartedRun(row);
            if (m_runs.neverStarted[row] == Flag::No) {
                repairElapsed(row);
                repairSuspended(row);
                if (!m_hasFinished(m_runs.state[row], m_runs.end[row]))
                    runningRows.push_back(row);
            }
        }
        repairWindow();
        // Runaways are judged against the repaired runs.
        for (const Row row : runningRows)
            capUnlimitedRunaway(row);
    }

private:
    bool isImpossible(Time time) const { return isKnown(time) && !m_possible.contains(time); }

    [[gnu::noinline]] void report(Row row, const char* reason)
    {
        m_source.addNote(ImportNote::Severity::Warning, reason, "job " + m_data.formatJobId(row));
    }

    void removeImpossibleDates(Row row)
    {
        bool hasRemoved = false;
        for (Column<Time>* column : {&m_runs.submit, &m_runs.eligible, &m_runs.start, &m_runs.end}) {
            const Time time = (*column)[row];
            if (!isImpossible(time)) [[likely]]
                continue;
            // `--begin` can name any date.
            if (column == &m_runs.eligible && time >= m_possible.to && m_runs.neverStarted[row] == Flag::Yes)
                continue;
            column->set(row, unknown<Time>);
            hasRemoved = true;
        }
        if (hasRemoved)
            report(row, "A date before 2002 or over a year ahead is taken as unknown");
    }

    /// Readers take a Start on the first day of 1970 for "never", but only a run that started has an Elapsed.
    void restoreStartedRun(Row row)
    {
        const Seconds elapsed = valueOr(m_runs.elapsed[row], 0);
        if (elapsed == 0 || isKnown(m_runs.start[row]) || m_data.dictionaries->state[m_runs.state[row]] == "PENDING")
            return;
        // An empty node list is `None assigned`, unless the data has no node lists.
        if (!isKnown(m_runs.nodeList[row]) && (!m_runs.nodeList.isAllUnknown() || elapsed > maxYearSeconds))
            return;
        m_runs.neverStarted.set(row, Flag::No);
        report(row, "The job ran, but its Start is not a valid date: End minus Elapsed is used");
    }

    /// sacct computes Elapsed from Start and End, so an impossible date makes it impossible too.
    void repairElapsed(Row row)
    {
        const Seconds elapsed = valueOr(m_runs.elapsed[row], 0);
        if (elapsed <= secondsPerDay) [[likely]]
            return;
        const Time start = m_runs.start[row];
        const Time end = m_runs.end[row];
        const Seconds maxElapsed = TimeRange{valueOr(start, m_possible.from), valueOr(end, m_possible.to)}.length();
        // A spreadsheet can swap day and month, so an Elapsed within the time limit outweighs the dates.
        const Seconds limit = m_runs.timeLimit[row] < partitionTimeLimit ? m_runs.timeLimit[row] : maxYearSeconds;
        if (elapsed - secondsPerDay > std::max(maxElapsed, std::min(limit, maxYearSeconds))) {
            m_runs.elapsed.set(row, unknown<Seconds>);
            report(row, "Elapsed is longer than the dates allow: End minus Start is used, where both are known");
        }
    }

    /// While a job is suspended, Slurm stores a timestamp in place of the duration. Fixing a runaway leaves it there.
    void repairSuspended(Row row)
    {
        const Seconds suspended = valueOr(m_runs.suspended[row], 0);
        if (suspended <= secondsPerHour) [[likely]]
            return;
        const Time start = m_runs.start[row];
        const Time end = m_runs.end[row];
        const Seconds span = TimeRange{valueOr(start, m_possible.from), valueOr(end, m_possible.to)}.length();
        if (suspended - secondsPerHour <= span)
            return;
        // As in sacct, such a run has no Elapsed, but it holds its other resources from Start to End.
        const bool hasSpan = isKnown(start) && isKnown(end);
        const Seconds elapsed = valueOr(m_runs.elapsed[row], 0);
        m_runs.suspended.set(row, hasSpan ? span - std::min(span, elapsed) : 0);
        if (!hasSpan)
            m_runs.elapsed.set(row, elapsed);
        report(row, "Suspended is longer than the job lasted: only the time from Start to End counts");
    }

    /// A database's window and export time are the bounds of its timestamps, including those just removed.
    void repairWindow()
    {
        if (!m_source.window || !(isImpossible(m_source.window->from) || isImpossible(m_source.exportTime)))
            return;
        Time earliest = unknown<Time>;
        Time latest = 0;
        for (Row row = m_first; row < m_last; ++row) {
            for (const Time time : {m_runs.submit[row], m_runs.start[row], m_runs.end[row]}) {
                earliest = std::min(earliest, time);
                latest = maxKnown(latest, time);
            }
        }
        if (isImpossible(m_source.exportTime)) {
            m_source.exportTime = latest;
            m_source.window->to = std::min(m_source.window->to, latest + 1);
        }
        // Only a database derives its window; an export's may start at any date that the user asked for.
        if (isImpossible(m_source.window->from) && m_source.includesAllUsers && isKnown(earliest))
            m_source.window->from = expandToFullDays(earliest, earliest, m_data.zone).from;
        if (!isKnown(earliest)) {
            m_source.window.reset();
            m_source.exportTime = unknown<Time>;
        }
    }

    Seconds getLongestFinishedSeconds()
    {
        if (!m_longestFinishedSeconds) {
            Seconds longest = unknown<Seconds>;
            for (Row row = m_first; row < m_last; ++row) {
                if (m_runs.neverStarted[row] == Flag::No && m_hasFinished(m_runs.state[row], m_runs.end[row]))
                    longest = maxKnown(longest, computeElapsed(row, m_runs.end[row]));
            }
            m_longestFinishedSeconds = longest;
        }
        return *m_longestFinishedSeconds;
    }

    Seconds computeElapsed(Row row, Time end) const
    {
        const Time start = m_runs.start[row];
        if (isKnown(m_runs.elapsed[row]) || !isKnown(start) || !isKnown(end))
            return m_runs.elapsed[row];
        const Seconds span = TimeRange{start, end}.length();
        return span - std::min(span, valueOr(m_runs.suspended[row], 0));
    }

    /// No time limit bounds a suspension or an unlimited run, so they are compared with the source's finished runs.
    [[gnu::noinline]] void capUnlimitedRunaway(Row row)
    {
        constexpr Seconds minRunawaySeconds = 60 * secondsPerDay;
        const auto isRunaway = [this](Seconds seconds) {
            return valueOr(seconds, 0) > minRunawaySeconds && seconds / 2 > valueOr(getLongestFinishedSeconds(), 0);
        };
        const Seconds elapsed = computeElapsed(row, valueOr(m_runs.end[row], m_source.exportTime));
        if (isRunaway(m_runs.suspended[row])) {
            m_runs.elapsed.set(row, elapsed);
            m_runs.suspended.set(row, 0);
            report(row, "Runaway: suspended for over 60 days, so the suspension is not counted");
        }
        if (m_runs.timeLimit[row] >= partitionTimeLimit && isRunaway(elapsed)) {
            m_runs.elapsed.set(row, valueOr(getLongestFinishedSeconds(), minRunawaySeconds));
            report(row, isKnown(getLongestFinishedSeconds())
                            ? "Runaway: no time limit and running for over 60 days, so counted only as long as the "
                              "longest finished run"
                            : "Runaway: no time limit and running for over 60 days, so counted for 60 days");
        }
    }

    Dataset& m_data;
    RunColumns& m_runs;
    SourceInfo& m_source;
    Row m_first, m_last;
    FinishedRunPredicate m_hasFinished;
    TimeRange m_possible;
    std::optional<Seconds> m_longestFinishedSeconds;
};

} // namespace

TimeRange findPossibleTimeRange(const RunColumns& runs)
{
    constexpr Time startOf2002 = 1'009'843'200;
    // Protects against a computer's clock that is behind.
    constexpr qint64 startOf2027 = 1'798'761'600;
    const qint64 now = std::max(QDateTime::currentSecsSinceEpoch(), startOf2027);
    const TimeRange possible{startOf2002, Time(std::min<qint64>(now + maxYearSeconds, TimeRange::maxTime))};
    bool hasDates = false;
    for (Row row = 0; row < runs.size(); ++row) {
        for (const Time time : {runs.submit[row], runs.start[row], runs.end[row]}) {
            if (possible.contains(time))
                return possible;
            hasDates = hasDates || isKnown(time);
        }
    }
    return hasDates ? TimeRange() : possible;
}

void repairImpossibleTimes(Dataset& data, Row first, Row last, TimeRange possible)
{
    if (first < last)
        TimeRepair(data, first, last, possible).run();
}

} // namespace corehours
