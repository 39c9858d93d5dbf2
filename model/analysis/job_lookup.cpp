// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/job_lookup.h"

#include <absl/container/flat_hash_map.h>

namespace corehours {
namespace {

struct JobSelector {
    IdKind kind = IdKind::None;
    Count number = unknown<Count>;
    Count component = unknown<Count>;
    std::vector<TaskRange> tasks;
};

JobSelector parseJobSelector(const QString& input)
{
    const QString trimmed = input.trimmed();
    const bool selectsAllTasks = trimmed.endsWith("_*");
    const std::string text = (selectsAllTasks ? trimmed.chopped(1) + u'0' : trimmed).toStdString();
    const std::optional<JobId> id = parseJobId(text);
    if (!id || id->kind == IdKind::None)
        return {};
    if (selectsAllTasks)
        return {IdKind::ArrayTask, id->number, id->index, {{0, maxArrayTasks}}};
    if (id->kind == IdKind::ArrayTask)
        return {IdKind::ArrayTask, id->number, id->index, {{id->index, id->index}}};
    if (id->kind == IdKind::PendingArrayTasks)
        return {IdKind::ArrayTask, id->number, id->index, parseTaskList(id->taskList)};
    return {id->kind, id->number, id->index};
}

bool isInArray(const RunColumns& runs, Row run)
{
    return runs.idKind[run] == IdKind::ArrayTask || runs.idKind[run] == IdKind::PendingArrayTasks;
}

bool hasCommonTask(const TaskRange& a, const TaskRange& b)
{
    const TaskRange& shorter = a.size() < b.size() ? a : b;
    const TaskRange& longer = &shorter == &a ? b : a;
    if (a.last < b.first || b.last < a.first)
        return false;
    for (Count i = 0; i < shorter.size(); ++i) {
        if (longer.contains(shorter.first + i * shorter.stride))
            return true;
    }
    return false;
}

bool containsRequestedTask(const Dataset& data, Row run, const std::vector<TaskRange>& requestedTasks)
{
    const Count task = data.runs.idIndex[run];
    const std::vector<TaskRange> runTasks = data.runs.idKind[run] == IdKind::PendingArrayTasks
                                                ? parseTaskList(data.dictionaries->idText[data.runs.idText[run]])
                                                : std::vector<TaskRange>{{task, task}};
    return std::find_first_of(runTasks.begin(), runTasks.end(), requestedTasks.begin(), requestedTasks.end(),
                              hasCommonTask) != runTasks.end();
}

bool matchesJobSelector(const Dataset& data, Row run, const JobSelector& selector)
{
    const RunColumns& runs = data.runs;
    if (selector.kind == IdKind::Plain)
        return runs.rawId[run] == selector.number ||
               (runs.idKind[run] == IdKind::Plain && runs.idNumber[run] == selector.number);
    if (runs.idNumber[run] != selector.number)
        return false;
    if (selector.kind == IdKind::Component)
        return runs.idKind[run] == IdKind::Component && runs.idIndex[run] == selector.component;
    return isInArray(runs, run) && containsRequestedTask(data, run, selector.tasks);
}

std::vector<Row> sortInJobOrder(const Dataset& data, std::vector<Row> rows)
{
    const RunColumns& runs = data.runs;
    const auto getSortKey = [&](Row run) {
        return std::tuple(runs.idIndex[run], runs.submit[run], runs.end[run], run);
    };
    std::sort(rows.begin(), rows.end(), [&](Row a, Row b) { return getSortKey(a) < getSortKey(b); });
    return rows;
}

/// Returns the runs with the same cluster and id number as `run` that satisfy `isRelated`.
template <class Predicate>
std::vector<Row> findRunsWithSameNumber(const Dataset& data, Row run, Predicate isRelated)
{
    const Count number = data.runs.idNumber[run];
    std::vector<Row> rows;
    for (Row other = 0; other < data.size(); ++other) {
        if (data.runs.idNumber[other] == number && data.runs.cluster[other] == data.runs.cluster[run] &&
            isRelated(other))
            rows.push_back(other);
    }
    return sortInJobOrder(data, std::move(rows));
}

} // namespace

bool isJobId(const QString& text)
{
    return parseJobSelector(text).kind != IdKind::None;
}

std::vector<std::vector<Row>> findRuns(const Dataset& data, const QStringList& ids)
{
    std::vector<JobSelector> selectors;
    absl::flat_hash_map<Count, std::vector<Row>> candidates;
    for (const QString& id : ids) {
        selectors.push_back(parseJobSelector(id));
        if (selectors.back().kind != IdKind::None)
            candidates[selectors.back().number];
    }
    for (Row run = 0; run < data.size() && !candidates.empty(); ++run) {
        const Count number = data.runs.idNumber[run];
        const Count rawId = data.runs.rawId[run];
        if (const auto found = candidates.find(number); found != candidates.end())
            found->second.push_back(run);
        if (const auto found = rawId == number ? candidates.end() : candidates.find(rawId); found != candidates.end())
            found->second.push_back(run);
    }

    std::vector<std::vector<Row>> runsById;
    for (const JobSelector& selector : selectors) {
        const std::vector<Row>& candidateRows = candidates[selector.number];
        std::vector<Row> rows;
        std::copy_if(candidateRows.begin(), candidateRows.end(), std::back_inserter(rows),
                     [&](Row run) { return matchesJobSelector(data, run, selector); });
        if (rows.empty() && selector.kind == IdKind::Plain)
            rows = candidateRows;
        runsById.push_back(sortInJobOrder(data, std::move(rows)));
    }
    return runsById;
}

std::vector<Row> findRunsOfSameJob(const Dataset& data, Row run)
{
    const RunColumns& runs = data.runs;
    if (runs.idKind[run] == IdKind::None || runs.idKind[run] == IdKind::PendingArrayTasks)
        return {run};
    return findRunsWithSameNumber(data, run, [&](Row other) {
        return runs.idKind[other] == runs.idKind[run] && runs.idIndex[other] == runs.idIndex[run];
    });
}

std::vector<Row> findRunsOfSameArray(const Dataset& data, Row run)
{
    const RunColumns& runs = data.runs;
    if (!isInArray(runs, run))
        return {};
    // Job ids wrap around, so an array with the same number may belong to another user.
    return findRunsWithSameNumber(
        data, run, [&](Row other) { return isInArray(runs, other) && runs.user[other] == runs.user[run]; });
}

} // namespace corehours
