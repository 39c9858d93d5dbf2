// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/array_summary.h"

#include "model/data/job_chains.h"

#include <map>

namespace corehours {
namespace {

std::vector<double> computeQuartiles(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return !isKnown(value); });
    std::sort(values.begin(), values.end());
    std::vector<double> quartiles;
    for (std::size_t quartileIndex = 0; quartileIndex <= 4; ++quartileIndex) {
        const std::size_t rank = std::max<std::size_t>(1, (values.size() * quartileIndex + 3) / 4);
        quartiles.push_back(values.empty() ? unknown<double> : values[rank - 1]);
    }
    return quartiles;
}

} // namespace

std::uint64_t ArraySummary::taskCount() const
{
    std::uint64_t total = 0;
    for (const auto& [state, count] : tasksByState)
        total += count;
    return total;
}

ArraySummary summarizeArray(const QueryEngine& engine, const std::vector<Row>& runs)
{
    const Dataset& data = engine.data();
    std::map<std::string_view, std::uint64_t> byState;
    std::vector<Row> finishedRuns;
    for (const Row run : runs) {
        if (data.derived.jobCount[run] == 0)
            continue;
        byState[data.dictionaries->state[data.runs.state[run]]] += data.derived.jobCount[run];
        if (data.derived.isFinished[run] == Flag::Yes && data.runs.neverStarted[run] == Flag::No)
            finishedRuns.push_back(run);
    }

    ArraySummary summary;
    summary.isTaskCountLowerBound = std::ranges::any_of(runs, [&](Row run) { return hasTruncatedTaskList(data, run); });
    for (const auto& [state, count] : byState)
        summary.tasksByState.emplace_back(toQString(state), count);
    std::stable_sort(summary.tasksByState.begin(), summary.tasksByState.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });

    summary.quartiles.columns.push_back({"statistic",
                                         "Finished tasks",
                                         Unit::Text,
                                         {},
                                         {"Least", "Lower quartile", "Median", "Upper quartile", "Most"}});
    const Field peakMemoryField{
        "peak_memory", "Peak memory", Unit::Bytes, {}, {}, makeRunReader([](const Dataset& dataset, Row run) {
            return toDoubleOrNan(dataset.derived.peakMemory[run]);
        })};
    for (const Field* field : {&getField("elapsed"), &peakMemoryField, &getField("cpu_efficiency"),
                               &getField("mem_efficiency"), &getField("wait")}) {
        std::vector<double> values(finishedRuns.size());
        field->readNumbers(engine, finishedRuns, values.data());
        summary.quartiles.columns.push_back(
            {field->key, field->title, field->unit, computeQuartiles(std::move(values))});
    }
    return summary;
}

} // namespace corehours
