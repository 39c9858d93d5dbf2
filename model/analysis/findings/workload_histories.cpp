// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/workload_histories.h"

#include "model/query/applications.h"
#include "model/query/run_values.h"
#include "model/support/parallel_chunks.h"
#include "model/support/radix_sort.h"

namespace corehours {
namespace {

struct WorkloadCounter {
    Code user, application;
    Row runCount = 0;
    Row nextRunIndex = 0; ///< the index at which the workload's next run is stored
};

} // namespace

WorkloadHistories::WorkloadHistories(const QueryContext& context)
{
    const Dataset& data = context.data();
    const ApplicationIndex& applications = context.engine.applications();

    std::vector<WorkloadCounter> workloads;
    std::vector<Row> startedRows;
    startedRows.reserve(data.size());
    m_runIndexByRow.assign(data.size(), unknown<Row>); // initially stores each run's workload index
    absl::flat_hash_map<std::pair<Code, Code>, Row> workloadIndexes;
    for (Row row = 0; row < data.size(); ++row) {
        if (!hasStarted(data, row) || !isKnown(data.runs.elapsed[row]))
            continue;
        const auto [entry, isNew] =
            workloadIndexes.try_emplace({data.runs.user[row], applications.getCode(row)}, Row(workloads.size()));
        if (isNew)
            workloads.push_back({entry->first.first, entry->first.second});
        ++workloads[m_runIndexByRow[row] = entry->second].runCount;
        startedRows.push_back(row);
    }
    Row total = 0;
    for (WorkloadCounter& workload : workloads)
        workload.nextRunIndex = std::exchange(total, total + workload.runCount);
    radixSort(context.stop, startedRows, [&](std::span<const Row> rows, double* starts) {
        std::ranges::transform(rows, starts, [&](Row row) { return double(data.runs.start[row]); });
    });
    for (const Row row : startedRows)
        m_runIndexByRow[row] = workloads[m_runIndexByRow[row]].nextRunIndex++;

    // Reading the columns in row order is much faster than reading them per workload.
    m_runs = {std::allocator<RunMetrics>().allocate(total), Deallocator{total}};
    m_tuples.resize(total);
    const auto hardware = RunMetricsReader::computeHardwareByPlacement(context.engine);
    parallelForChunks(context.stop, data.size(), [&](std::size_t first, std::size_t end) {
        RunMetricsReader readMetrics(data, hardware);
        for (std::size_t row = first; row < end; ++row) {
            if (const Row runIndex = m_runIndexByRow[row]; isKnown(runIndex)) {
                std::construct_at(&m_runs[runIndex], readMetrics(Row(row)));
                m_tuples[runIndex] = data.derived.tuple[row];
            }
        }
    });

    std::ranges::sort(workloads, {}, [&](const WorkloadCounter& workload) {
        return std::pair(data.dictionaries->user[workload.user], applications.names()[workload.application]);
    });
    for (const WorkloadCounter& workload : workloads) {
        if (m_byUser.empty() || m_byUser.back().front().user != workload.user)
            m_byUser.emplace_back();
        m_byUser.back().push_back({workload.user,
                                   workload.application,
                                   {&m_runs[workload.nextRunIndex - workload.runCount], workload.runCount}});
    }
}

} // namespace corehours
