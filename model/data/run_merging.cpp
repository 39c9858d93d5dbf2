// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/run_merging.h"

#include "model/data/allocation_fallbacks.h"
#include "model/data/job_chains.h"
#include "model/data/row_reordering.h"
#include "model/data/run_matching.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

constexpr auto fillUnknownField = [](const ColumnDescriptor&, auto& field, const auto& other) {
    field = valueOr(field, other);
};

std::uint64_t getLastTimestamp(const Run& run)
{
    if (!isKnown(run.start))
        return 0;
    return valueOr(run.end, narrowOrUnknown<Time>(std::uint64_t(run.start) + valueOr(run.elapsed, 0)));
}

/// Returns 2 if `run` shows that it started, 1 if it is marked as never started, and 0 if it has no times.
int rankStartEvidence(const Run& run)
{
    return isKnown(run.start) || valueOr(run.elapsed, 0) > 0 ? 2 : run.neverStarted == Flag::Yes ? 1 : 0;
}

/// Replaces the strings in `run` that fixed-width output truncated with `+` by the full strings in `other`.
void restoreTruncatedStrings(const Dictionaries& dictionaries, Run& run, const Run& other)
{
    const auto restoreField = [&]<class T>(const ColumnDescriptor& descriptor, T& field, const T& otherField) {
        if constexpr (std::is_same_v<T, Code>) {
            const Dictionary& dictionary = dictionaries.*descriptor.dictionary;
            const std::string_view truncated = dictionary[field];
            if (truncated.ends_with('+') &&
                dictionary[otherField].starts_with(truncated.substr(0, truncated.size() - 1)))
                field = otherField;
        }
    };
    forEachRunField(restoreField, run, other);
}

/// Returns `record` without the fields that were not final yet, if it was exported before `run` started.
Run removeOutdatedFields(Run record, const Run& run)
{
    if (record.neverStarted == Flag::Yes && run.neverStarted == Flag::No) {
        record.reason = record.flags = Code::None;
        record.priority = unknown<Count>;
        if (record.reservationId == 0) // a magnetic reservation is assigned at the start
            record.reservationId = unknown<Count>;
    }
    return record;
}

/// Returns a sort key that increases with the run's progress at the time of `record`.
auto getProgressKey(const SourceRecord& record)
{
    const Run& run = record.run;
    return std::tuple(record.isFinished, run.neverStarted == Flag::No, getLastTimestamp(run), valueOr(run.elapsed, 0));
}

class RunMerger {
public:
    explicit RunMerger(Dataset& data) : m_data(data), m_hasFinished(data) {}

    void mergeRowsWithSameId(const std::vector<Row>& rows);
    const std::vector<Row>& duplicateRows() const { return m_duplicateRows; }

private:
    void mergeRun(std::vector<SourceRecord> records);
    Run mergeRecords(const std::vector<SourceRecord>& rankedRecords) const;
    Micros mergeSteps(const std::vector<SourceRecord>& rankedRecords, Row targetRow);

    Dataset& m_data;
    FinishedRunPredicate m_hasFinished;
    std::vector<Row> m_duplicateRows;
};

void RunMerger::mergeRowsWithSameId(const std::vector<Row>& rows)
{
    if (areDistinctRuns(m_data.runs, rows))
        return;
    std::vector<SourceRecord> records;
    for (const Row row : rows) {
        const Run run = m_data.runs.getRecord(row);
        records.push_back({row, run, m_hasFinished(run.state, run.end)});
    }
    for (std::vector<SourceRecord>& group : groupRecordsByRun(m_data, std::move(records))) {
        // Slices from `sacct -T` with a gap between them are not merged, so that no usage is counted in the gap.
        std::ranges::stable_sort(group, std::greater(), getProgressKey);
        auto first = group.begin();
        Time earliestStart = first->run.start;
        for (auto next = first + 1; next != group.end(); ++next) {
            const Run& earlier = next->run;
            const bool hasDuration = isKnown(earlier.start) && earlier.end > earlier.start;
            if (hasDuration && isKnown(earliestStart) && earlier.end < earliestStart &&
                earlier.hasAmbiguousTime == Flag::No) {
                mergeRun({first, next});
                first = next;
            }
            earliestStart = hasDuration ? std::min(earliestStart, earlier.start) : earliestStart;
        }
        mergeRun({first, group.end()});
    }
}

/// Extends `run` backwards by the `slices` that reach its start. `slices` must be sorted latest first.
void joinSlices(Run& run, const std::vector<SourceRecord>& slices)
{
    for (const SourceRecord& record : slices) {
        const Run& slice = record.run;
        if (!isKnown(run.start) || slice.start >= run.start || !isKnown(slice.end) || slice.end < run.start)
            continue;
        // An equal duration at an ambiguous DST time is a duplicate of the record, not a slice.
        if (slice.elapsed == run.elapsed && (slice.hasAmbiguousTime == Flag::Yes || run.hasAmbiguousTime == Flag::Yes))
            continue;
        run.elapsed += run.start - slice.start;
        run.start = slice.start;
    }
}

void RunMerger::mergeRun(std::vector<SourceRecord> records)
{
    if (records.size() < 2)
        return;
    for (SourceRecord& record : records)
        removeFallbacks(record.run);
    Run latest = records.front().run;
    joinSlices(latest, records);

    std::ranges::stable_sort(records, std::greater(), [this](const SourceRecord& record) {
        const SourceInfo& source = m_data.sources[record.run.source];
        return std::tuple(record.isFinished, rankStartEvidence(record.run), source.precision, source.zone.isEmpty());
    });
    Run run = mergeRecords(records);
    if (isKnown(latest.start) && valueOr(latest.elapsed, 0) > valueOr(run.elapsed, 0)) {
        run.state = valueOr(latest.state, run.state);
        run.start = latest.start;
        run.end = latest.end;
        run.elapsed = latest.elapsed;
        run.suspended = latest.suspended;
    }

    const Row targetRow = std::ranges::min_element(records, {}, &SourceRecord::row)->row;
    run.totalCpu = maxKnown(run.totalCpu, mergeSteps(records, targetRow));
    m_data.runs.set(targetRow, run);
    // A database's record is the original regardless of load order, so an export's copy counts as the duplicate.
    const auto original = std::ranges::min_element(records, {}, [this](const SourceRecord& record) {
        return std::pair(!m_data.sources[record.run.source].includesAllUsers, record.row);
    });
    for (const SourceRecord& record : records) {
        if (record.row != targetRow)
            m_duplicateRows.push_back(record.row);
        if (record.row != original->row)
            ++m_data.sources[record.run.source].duplicateCount;
    }
}

Run RunMerger::mergeRecords(const std::vector<SourceRecord>& rankedRecords) const
{
    const Run& best = rankedRecords.front().run;
    Run run = best;
    const Run* idSource = &best;
    for (const SourceRecord& record : rankedRecords) {
        const Run& other = record.run;
        const Run finalFields = removeOutdatedFields(other, best);
        forEachRunField(fillUnknownField, run, finalFields);
        if (m_data.sources[best.source].precision == Precision::Truncated)
            restoreTruncatedStrings(*m_data.dictionaries, run, other);
        run.totalCpu = maxKnown(run.totalCpu, other.totalCpu);
        run.cpuTime = maxKnown(run.cpuTime, other.cpuTime);
        if (run.memoryBasis == MemoryBasis::PerJob && other.memoryBasis > MemoryBasis::PerJob) {
            run.reqMemoryPerUnit = other.reqMemoryPerUnit;
            run.memoryBasis = other.memoryBasis;
        }
        if (idSource->idKind <= IdKind::Plain && other.idKind > idSource->idKind)
            idSource = &other;
    }
    // In these fields "unknown" is meaningful, so a lower-ranked record must not fill them in.
    run.neverStarted = best.neverStarted;
    run.idKind = idSource->idKind;
    run.idNumber = idSource->idNumber;
    run.idIndex = idSource->idIndex;
    run.idText = idSource->idText;
    return run;
}

/// Assigns one copy of each step to `targetRow`. Returns the steps' total CPU time if it is more complete than that of
/// the job records, otherwise unknown.
Micros RunMerger::mergeSteps(const std::vector<SourceRecord>& rankedRecords, Row targetRow)
{
    std::vector<std::pair<Row, Step>> steps;
    std::size_t maxStepsPerRecord = 0;
    for (const SourceRecord& record : rankedRecords) {
        const auto [first, last] = m_data.stepRange(record.row);
        const bool canKeepTruncatedIds = steps.empty();
        for (Row row = first; row < last; ++row) {
            if (canKeepTruncatedIds || isKnown(m_data.steps.id[row]))
                steps.emplace_back(row, m_data.steps.getRecord(row));
            m_data.steps.run.set(row, unknown<Row>);
        }
        maxStepsPerRecord = std::max<std::size_t>(maxStepsPerRecord, last - first);
    }
    std::ranges::stable_sort(steps, {}, [this](const std::pair<Row, Step>& entry) {
        const Step& step = entry.second;
        return std::tuple(step.id, step.component, !m_hasFinished(step.state, step.end));
    });

    std::size_t mergedStepCount = 0;
    Micros totalCpu = unknown<Micros>;
    for (std::size_t i = 0; i < steps.size(); ++mergedStepCount) {
        auto [row, step] = steps[i];
        for (++i; i < steps.size() && isKnown(step.id); ++i) {
            const Step& other = steps[i].second;
            if (other.id != step.id || other.component != step.component)
                break;
            forEachStepField(fillUnknownField, step, other);
            row = std::min(row, steps[i].first);
        }
        step.run = targetRow;
        m_data.steps.set(row, step);
        totalCpu = sumKnown(totalCpu, step.totalCpu);
    }
    const bool isMoreComplete = mergedStepCount > maxStepsPerRecord || !isKnown(rankedRecords.front().run.totalCpu);
    return isMoreComplete ? totalCpu : unknown<Micros>;
}

void removeDuplicateRows(Dataset& data, const std::vector<Row>& rows, SharedIds& ids)
{
    if (rows.empty())
        return;
    ids = {};
    removeRuns(data, rows);
    ids = SharedIds(data.runs);
}

} // namespace

void mergeDuplicateRuns(Dataset& data, SharedIds& ids, const std::stop_token& stop)
{
    for (CandidateRows SharedIds::* candidates : {&SharedIds::byRawId, &SharedIds::byCompoundId}) {
        RunMerger merger(data);
        forEachSharedId(ids.*candidates, [&](const std::vector<Row>& rows) {
            throwIfStopped(stop);
            merger.mergeRowsWithSameId(rows);
        });
        removeDuplicateRows(data, merger.duplicateRows(), ids);
    }

    std::vector<Row> supersededRows;
    for (const auto& [row, taskCount] : countPendingArrayTasks(data)) {
        if (taskCount == 0) {
            supersededRows.push_back(row);
            ++data.sources[data.runs.source[row]].duplicateCount;
        }
    }
    removeDuplicateRows(data, supersededRows, ids);
}

} // namespace corehours
