// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/row_reordering.h"

#include "model/support/parallel.h"

#include <numeric>

namespace corehours {
namespace {

/// For each column, adds to `tasks` a task that replaces the column with its values at `rows`.
struct RowGatherer {
    const std::vector<Row>& rows;
    std::vector<std::function<void()>>& tasks;

    template <class T>
    void operator()(const ColumnDescriptor&, Column<T>& column) const
    {
        tasks.emplace_back([&column, &selectedRows = rows] {
            column = Column<T>::generate(selectedRows.size(), [&](std::size_t i) { return column[selectedRows[i]]; });
        });
    }
};

} // namespace

void indexSteps(Dataset& data)
{
    const Column<Row>& runByStep = data.steps.run;
    std::vector<Row> nextStepIndex(std::size_t(data.size()) + 1);
    bool isSorted = true;
    for (Row step = 0, previousRun = 0; step < data.steps.size(); ++step) {
        const Row run = runByStep[step];
        isSorted = isSorted && run >= previousRun && run < data.size();
        previousRun = run;
        if (run < data.size())
            ++nextStepIndex[run + 1];
    }
    std::partial_sum(nextStepIndex.begin(), nextStepIndex.end(), nextStepIndex.begin());
    data.derived.firstStep =
        Column<Row>::generate(nextStepIndex.size(), [&](std::size_t run) { return nextStepIndex[run]; });
    if (isSorted)
        return;

    std::vector<Row> order(nextStepIndex.back());
    for (Row step = 0; step < data.steps.size(); ++step) {
        if (const Row run = runByStep[step]; run < data.size())
            order[nextStepIndex[run]++] = step;
    }
    std::vector<std::function<void()>> tasks;
    forEachStepField(RowGatherer{order, tasks}, data.steps);
    runInParallel(tasks);
}

void removeRuns(Dataset& data, const std::vector<Row>& rows)
{
    if (rows.empty())
        return;
    std::vector<Row> newRow(data.size());
    for (const Row row : rows)
        newRow[row] = unknown<Row>;
    std::vector<Row> remainingRows;
    for (Row row = 0; row < data.size(); ++row) {
        if (isKnown(newRow[row])) {
            newRow[row] = Row(remainingRows.size());
            remainingRows.push_back(row);
        }
    }

    std::vector<std::function<void()>> tasks;
    forEachRunField(RowGatherer{remainingRows, tasks}, data.runs);
    tasks.emplace_back([&] {
        data.steps.run = Column<Row>::generate(data.steps.size(), [&](std::size_t step) {
            const Row run = data.steps.run[step];
            return isKnown(run) ? newRow[run] : run;
        });
    });
    runInParallel(tasks);
    indexSteps(data);
}

} // namespace corehours
