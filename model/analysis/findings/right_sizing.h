// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/workload_histories.h"
#include "model/data/thresholds.h"
#include "model/query/result_table.h"

namespace corehours {

/// A resource request. An unknown member leaves that part of the original request unchanged.
struct JobRequest {
    double cpus = unknown<double>;      ///< per task
    double mebibytes = unknown<double>; ///< per node
    double seconds = unknown<double>;

    /// Returns the request as `#SBATCH` lines.
    QStringList toSbatchLines() const;
};

/// The simulated outcome of applying one request to every past run.
struct BackTestResult {
    // Savings within the query context, net of the increase for smaller runs, and assuming the worst-case slowdown.
    double savedCpuHours = 0;
    double savedGibibyteHours = 0;
    double savedLimitHours = 0; ///< hours of time limit, which are never allocated

    // Counts over all of the workload's runs in the dataset.
    std::size_t runCount = 0;
    std::size_t killedCount =
        0; ///< includes runs that timed out or ran out of memory, unless the request exceeds what they had
    std::size_t untestedCount = 0; ///< runs whose memory usage is unknown
};

/// Simulates `request` on `runs`, each with a share of 1.
BackTestResult runBackTest(const Dataset& data, std::span<const RunMetrics> runs, const JobRequest& request);

struct Proposal {
    QString user, application;
    JobRequest request;
    BackTestResult backTest;
    QStringList
        reasons; ///< one sentence each for CPUs, memory and time: the basis of the recommendation, or why there is none

    DrillDown makeDrillDown() const { return {{{"user", {user}}, {"application", {application}}}}; }
};

/// A safe `amount` to request and its justification, or an unknown `amount` and the `reason` for it.
struct ResourceRecommendation {
    double amount = unknown<double>;
    QString reason;
};

/// Computes the view-independent safe requests for one workload. The view determines which of them are proposed.
class RightSizer {
public:
    /// Returns null if `workload` has fewer than `thresholds.minRunCount` runs or does not come from a single script.
    static std::unique_ptr<const RightSizer> create(const QueryEngine& engine, const WorkloadHistory& workload,
                                                    const Thresholds& thresholds);

    RightSizer(const Dataset& data, const WorkloadHistory& workload, QString application, const Thresholds& thresholds);

    /// Returns nullopt if no safe request has significant savings.
    std::optional<Proposal> makeProposal(RunShares shares) const;

private:
    std::optional<Proposal> proposeWithFewerCpus(RunShares shares) const;
    Proposal proposeWithSameCpus(RunShares shares) const;

    const Dataset& m_data;
    WorkloadHistory m_workload;
    QString m_application;
    Thresholds m_thresholds;
    ResourceRecommendation m_cpus, m_memory, m_time;
    BackTestResult m_memoryBackTest, m_timeBackTest; ///< for each recommendation in isolation
    std::optional<Proposal> m_fewerCpusProposal;
};

ResultTable buildProposalsTable(const std::vector<Proposal>& proposals);

/// Describes how requests are chosen, with the thresholds of `site`.
QString describeRightSizing(const Site& site);

} // namespace corehours
