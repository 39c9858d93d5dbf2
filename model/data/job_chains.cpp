// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/job_chains.h"

namespace corehours {
namespace {

template <class T>
Column<T> makeConstantColumn(Row size, T value)
{
    Column<T> column;
    column.appendUnbuffered(size, [value](std::size_t) { return value; });
    return column;
}

/// `later` must be the next run with the same job id as `earlier`.
ContinuationKind classifyContinuation(const Dataset& data, Row earlier, Row later)
{
    const RunColumns& runs = data.runs;
    if (runs.cluster[earlier] != runs.cluster[later])
        return ContinuationKind::None;
    const std::string_view state = data.dictionaries->state[runs.state[earlier]];
    const Time submit = runs.submit[later];
    const Time end = runs.end[earlier];
    // The controller timestamps the two records separately, so they may differ by one second.
    const bool isImmediateSuccessor = isKnown(submit) && isKnown(end) && submit - end <= 1;
    const bool isSameRun = isKnown(submit) && submit == runs.submit[earlier];
    const bool mayBeRequeued = !isKnown(submit) && (state == "NODE_FAIL" || state == "PREEMPTED");
    if (state == "RESIZING" || (isSameRun && runs.idKind[later] != IdKind::PendingArrayTasks))
        return ContinuationKind::AfterResize;
    return isImmediateSuccessor || mayBeRequeued || state == "REQUEUED" ? ContinuationKind::AfterRequeue
                                                                        : ContinuationKind::None;
}

/// A federation queues a copy of a job on each cluster, and revokes the others when one starts.
void uncountRevokedSiblings(Dataset& data)
{
    const Code revoked = data.dictionaries->state.find("REVOKED");
    for (Row row = 0; isKnown(revoked) && row < data.size(); ++row) {
        if (data.runs.state[row] == revoked)
            data.derived.jobCount.set(row, 0);
    }
}

/// Counts once a federated job that still waits on several clusters. `rows` share a job id.
void uncountPendingSiblings(Dataset& data, const std::vector<Row>& rows)
{
    // Each controller timestamps its own copy.
    constexpr std::int64_t maxSubmitDifference = 60;
    const RunColumns& runs = data.runs;
    std::optional<Row> first;
    for (const Row row : rows) {
        if (data.dictionaries->state[runs.state[row]] != "PENDING" || !isKnown(runs.submit[row]))
            continue;
        if (!first)
            first = row;
        else if (runs.cluster[row] != runs.cluster[*first] && runs.user[row] == runs.user[*first] &&
                 std::abs(std::int64_t(runs.submit[row]) - runs.submit[*first]) <= maxSubmitDifference)
            data.derived.jobCount.set(row, 0);
    }
}

bool isTruncatedTaskList(std::string_view list)
{
    return list.ends_with('+') || list.contains("...");
}

// The layout of a job link, which is part of the workspace format: `submitOffset` is in bits 0 to 31.
constexpr int jobLinkKindShift = 32;  ///< `continuationKind`, in 2 bits
constexpr int jobLinkCountShift = 34; ///< `jobCount`

void restoreJobLinks(Dataset& data)
{
    if (data.runs.jobLink.isAllUnknown())
        return;
    DerivedColumns& derived = data.derived;
    for (Row row = 0; row < data.size(); ++row) {
        const JobLink link = data.runs.jobLink[row];
        if (!isKnown(link))
            continue;
        // Runs merged after the export can lower the count further.
        derived.jobCount.set(row, std::min(derived.jobCount[row], Count(link >> jobLinkCountShift)));
        if (const auto kind = ContinuationKind(link >> jobLinkKindShift & 3); kind != ContinuationKind::None)
            derived.continuationKind.set(row, kind);
        if (const Time submit = data.runs.submit[row]; isKnown(submit) && Seconds(link) <= submit)
            derived.submitOffset.set(row, Seconds(link));
    }
}

} // namespace

std::map<Row, Count> countPendingArrayTasks(const Dataset& data)
{
    const RunColumns& runs = data.runs;
    std::map<Row, Count> taskCountByRow;
    absl::flat_hash_map<std::pair<Code, Count>, std::pair<Row, std::vector<TaskRange>>> pendingArrays;
    for (Row row = 0; row < runs.size(); ++row) {
        if (runs.idKind[row] != IdKind::PendingArrayTasks)
            continue;
        std::vector<TaskRange> ranges = parseTaskList(data.dictionaries->idText[runs.idText[row]]);
        std::uint64_t taskCount = 0;
        for (const TaskRange& range : ranges)
            taskCount += range.size();
        taskCountByRow[row] = Count(std::clamp<std::uint64_t>(taskCount, 1, maxArrayTasks));
        if (!isKnown(runs.end[row])) {
            std::ranges::sort(ranges, {}, &TaskRange::last);
            pendingArrays[{runs.cluster[row], runs.idNumber[row]}] = {row, std::move(ranges)};
        }
    }

    for (Row row = 0; row < runs.size() && !pendingArrays.empty(); ++row) {
        const auto pendingArray = runs.idKind[row] == IdKind::ArrayTask
                                      ? pendingArrays.find({runs.cluster[row], runs.idNumber[row]})
                                      : pendingArrays.end();
        if (pendingArray == pendingArrays.end())
            continue;
        const auto& [pendingRow, ranges] = pendingArray->second;
        const Time submit = runs.submit[row];
        const auto range = std::ranges::lower_bound(ranges, runs.idIndex[row], {}, &TaskRange::last);
        const bool isSameArray = !isKnown(submit) || valueOr(runs.submit[pendingRow], submit) == submit;
        if (isSameArray && range != ranges.end() && range->contains(runs.idIndex[row]) &&
            taskCountByRow[pendingRow] > 0)
            --taskCountByRow[pendingRow];
    }
    return taskCountByRow;
}

void linkRunsIntoJobs(Dataset& data, const SharedIds& ids)
{
    const RunColumns& runs = data.runs;
    DerivedColumns& derived = data.derived;
    derived.continuationKind = makeConstantColumn(runs.size(), ContinuationKind::None);
    derived.submitOffset = makeConstantColumn(runs.size(), unknown<Seconds>);
    derived.jobCount = makeConstantColumn<Count>(runs.size(), 1);
    for (const auto& [row, taskCount] : countPendingArrayTasks(data))
        derived.jobCount.set(row, taskCount);
    restoreJobLinks(data);
    uncountRevokedSiblings(data);

    CandidateRows candidates = ids.byRawId;
    std::erase_if(candidates, [&](const auto& candidate) { return isCompoundId(runs.idKind[candidate.second]); });
    candidates.append_range(ids.byCompoundId);
    forEachSharedId(candidates, [&](std::vector<Row> rows) {
        std::ranges::stable_sort(
            rows, {}, [&](Row row) { return std::tuple(runs.cluster[row], runs.submit[row], runs.start[row]); });
        uncountPendingSiblings(data, rows);
        const auto getJobSubmit = [&](Row row) { return runs.submit[row] - valueOr(derived.submitOffset[row], 0); };
        Time firstSubmit = getJobSubmit(rows.front());
        for (std::size_t i = 1; i < rows.size(); ++i) {
            const ContinuationKind continuationKind = classifyContinuation(data, rows[i - 1], rows[i]);
            const Time submit = runs.submit[rows[i]];
            if (continuationKind == ContinuationKind::None) {
                firstSubmit = getJobSubmit(rows[i]);
                continue;
            }
            derived.jobCount.set(rows[i - 1], 0);
            // A restored link takes precedence: the run's direct predecessor may be absent.
            if (derived.continuationKind[rows[i]] == ContinuationKind::None)
                derived.continuationKind.set(rows[i], continuationKind);
            firstSubmit = std::min(firstSubmit, getJobSubmit(rows[i]));
            if (isKnown(submit))
                derived.submitOffset.set(rows[i], submit - firstSubmit);
        }
    });
}

bool hasTruncatedTaskList(const Dataset& data, Row row)
{
    return data.runs.idKind[row] == IdKind::PendingArrayTasks &&
           isTruncatedTaskList(data.dictionaries->idText[data.runs.idText[row]]);
}

bool mayHaveTruncatedTaskLists(const Dataset& data)
{
    const Dictionary& lists = data.dictionaries->idText;
    for (std::size_t code = 0; code < lists.size(); ++code) {
        if (isTruncatedTaskList(lists[Code(code)]))
            return true;
    }
    return false;
}

void reportTruncatedTaskLists(Dataset& data)
{
    if (!mayHaveTruncatedTaskLists(data))
        return;
    for (Row row = 0; row < data.size(); ++row) {
        if (hasTruncatedTaskList(data, row))
            data.sources[data.runs.source[row]].addNote(ImportNote::Severity::Warning,
                                                        "sacct cut an array's list of tasks, so there are at least as "
                                                        "many jobs as counted; export with SLURM_BITSTR_LEN=0",
                                                        QStringLiteral("job %1").arg(data.runs.idNumber[row]));
    }
}

JobLink encodeJobLink(const Dataset& data, Row row)
{
    const ContinuationKind kind = data.derived.continuationKind[row];
    const Count jobCount = data.derived.jobCount[row];
    if (kind == ContinuationKind::None && jobCount == 1 && data.runs.idKind[row] != IdKind::PendingArrayTasks)
        return unknown<JobLink>;
    return JobLink(jobCount) << jobLinkCountShift | JobLink(kind) << jobLinkKindShift | data.derived.submitOffset[row];
}

JobLink mapJobLinkTimes(const RunColumns& runs, Row row, const std::function<Time(Time)>& mapTime)
{
    const JobLink link = runs.jobLink[row];
    const Time submit = runs.submit[row];
    const auto submitOffset = Seconds(link);
    if (!isKnown(submit) || submitOffset > submit)
        return link;
    return link - submitOffset + (mapTime(submit) - mapTime(submit - submitOffset));
}

} // namespace corehours
