// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/run_metrics.h"
#include "model/query/query_context.h"

namespace corehours {

/// All runs of one workload (a user and an application) in the dataset, sorted by start time.
struct WorkloadHistory {
    Code user = Code::None;
    Code application = Code::None;
    std::span<const RunMetrics> runs;
};

/// The selected fraction of each of a workload's runs; unknown for a run that is not selected.
using RunShares = std::span<const float>;

inline double computeSelectedHours(float seconds, float share)
{
    return double(seconds) * share / secondsPerHour;
}

/// The history of every workload, independent of the view: a range or filter could exclude the run that makes a
/// recommendation unsafe.
class WorkloadHistories {
public:
    explicit WorkloadHistories(const QueryContext& context);

    /// Each user's workloads, sorted by application name.
    const std::vector<std::vector<WorkloadHistory>>& byUser() const { return m_byUser; }

    /// The runs of all workloads are stored contiguously. Returns the index of the first run of `workload`.
    std::size_t getFirstRunIndex(const WorkloadHistory& workload) const
    {
        return std::size_t(workload.runs.data() - m_runs.get());
    }
    std::size_t runCount() const { return m_tuples.size(); }

    /// Indexed by dataset row; unknown for a run that is in no history.
    const std::vector<Row>& runIndexByRow() const { return m_runIndexByRow; }

    /// Indexed by run index. Stored separately from the RunMetrics, so that filtering does not read those.
    std::span<const Count> tuples() const { return m_tuples; }

private:
    struct Deallocator {
        std::size_t count;
        void operator()(RunMetrics* runs) const { std::allocator<RunMetrics>().deallocate(runs, count); }
    };

    std::unique_ptr<RunMetrics[], Deallocator>
        m_runs; ///< not a vector, which would initialize the elements on one thread
    std::vector<Row> m_runIndexByRow;
    std::vector<Count> m_tuples;
    std::vector<std::vector<WorkloadHistory>> m_byUser;
};

} // namespace corehours
