// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/account_tree.h"
#include "model/data/coverage.h"
#include "model/data/records.h"
#include "model/data/source_info.h"

#include <QTimeZone>

namespace corehours {

/// A distinct combination of the dimension values that filters use. Queries sum per tuple, then fold tuples into
/// groups.
struct DimensionTuple {
    Code cluster, account, user, group, partition, qos, wckey, state, reservation;
    bool operator==(const DimensionTuple&) const = default;
};

/// A distinct host list of one cluster.
struct Placement {
    Code cluster;
    std::vector<Count> hostIndexes; ///< indexes into Dataset::hosts; empty where the nodes are unknown
};

/// Why the number of GPUs that a run held is unknown although it has a TRES list.
enum class GpuCountGap : std::uint8_t {
    None,
    NotAccounted,     ///< AccountingStorageTRES lacks gres/gpu
    UnknownShareSize, ///< the run holds shards or MPS, and its nodes' count of them is unknown
};

/// The GPUs of the runs for which the node lists add to what AllocTRES says.
struct GpuAllocation {
    double count = unknown<double>; ///< a fraction for shards and MPS
    std::vector<GpuCount> types;    ///< the counts are proportions; empty unless the run is a GPU run
    GpuCountGap gap = GpuCountGap::None;
};

/// A node that appears in a run, a node list or a cluster event.
struct Host {
    Code cluster;
    QString name;
};

/// How a run continues the previous run of its job.
enum class ContinuationKind : std::uint8_t { None, AfterRequeue, AfterResize };

/// What a run's measured usage rests on.
enum class UsageSource : std::uint8_t {
    Slurm,
    Jobstats,
    LargestTask, ///< Slurm's MaxRSS without a task count: a lower bound
};

/// Why the GPU usage that Slurm recorded for a run is discarded.
enum class GpuUsageDefect : std::uint8_t { None, MigSlice, SlurmRelease };

/// Values derived from a run's record, its steps and the other runs.
struct DerivedColumns {
    Column<Seconds> wallTime;                  ///< elapsed plus suspended; zero if the run never started
    Column<Flag> isFinished;                   ///< the run has ended, whether or not it started
    Column<ContinuationKind> continuationKind; ///< whether the run continues an earlier run
    Column<Count>
        jobCount; ///< zero if a later run continues this one; otherwise 1, or the task count of a pending array
    Column<Seconds>
        submitOffset;         ///< from the job's first Submit to this run's; unknown unless the run is a continuation
    Column<Count> billing;    ///< allocated
    Column<Mebibytes> memory; ///< allocated, else requested
    Column<Mebibytes> reqMemory;      ///< the job's total
    Column<Micros> usedCpu;           ///< unknown where nothing was measured, or the run is unfinished
    Column<Bytes> peakMemory;         ///< the maximum over the steps; unknown in the same cases as usedCpu
    Column<Count> gpuUtilization;     ///< the peak, in percent, summed over GPUs
    Column<Count> meanGpuUtilization; ///< from Jobstats: the mean over time and GPUs, in parts per million
    Column<Bytes> gpuMemory;          ///< the peak, summed over GPUs
    Column<Bytes> gpuMemoryCapacity;  ///< of the GPUs that `gpuMemory` covers
    Column<UsageSource> cpuSource, memorySource, gpuMemorySource;
    Column<GpuUsageDefect> gpuUsageDefect;
    Column<Row> firstStep; ///< has one more element than there are runs
    Column<Count> tuple, placement;
    Column<Count> gpuAllocation; ///< unknown for most runs, and possibly empty: use the functions of run_gpus.h
};

/// All loaded data, merged and immutable. Shared as const, so readers need no locks. In `runs`, missing times are
/// derived from the other times, and allocations, requests and energy from the TRES lists and the steps. A run that
/// never started has no start time and no allocation.
struct Dataset {
    std::shared_ptr<const Dictionaries> dictionaries;
    RunColumns runs;
    DerivedColumns derived;
    StepColumns steps; ///< sorted by run

    std::vector<Tres> tres; ///< parsed, by code
    std::vector<DimensionTuple> tuples;
    std::vector<Placement> placements;
    std::vector<Host> hosts; ///< by cluster, then in natural order

    std::vector<GpuAllocation> gpuAllocations;
    QStringList clustersWithoutGpuAccounting;
    GpuCountGap gpuCountGap = GpuCountGap::None; ///< set only if no run is known to have held a GPU

    ClusterMetadata metadata; ///< deduplicated
    /// For each reservation, the tuples of the associations that share its unused time. These tuples may have no runs.
    std::vector<std::vector<Count>> reservationTuples;
    AccountTree accounts;
    std::vector<SourceInfo> sources;

    QStringList clusters;                 ///< sorted; an empty name if some runs have none
    std::map<QString, Coverage> coverage; ///< by cluster
    TimeRange extent;         ///< from the first timestamp to just past the last; unbounded if there are none
    QTimeZone zone;           ///< the zone selected at load time; the default for views
    bool hasRunTimes = false; ///< at least one started run has an Elapsed
    bool isDemo = false;
    bool isZoneGuessed = false; ///< neither the user nor the data determined `zone`

    Row size() const { return runs.size(); }
    std::pair<Row, Row> stepRange(Row run) const { return {derived.firstStep[run], derived.firstStep[run + 1]}; }

    /// Returns the JobID of `run` as sacct prints it, or an empty string if it has none.
    QString formatJobId(Row run) const;

    /// Whether the runs and nodes belong to several clusters, so that nodes and partitions are labelled `cluster/name`.
    bool hasQualifiedNames() const;

    /// Returns the union of the coverage of all clusters.
    Coverage computeTotalCoverage() const;

    /// Whether every source of runs is known to include all users' jobs.
    bool includesAllUsers() const;

    /// Whether every source of runs is known to hold only some accounts.
    bool isLimitedToAccounts() const;
};

/// Returns the number of CPUs allocated to `step`.
Count getStepCpuCount(const Dataset& data, Row step);

/// Returns the sum of the step's task peaks if it is known, otherwise MaxRSS times the task count.
Bytes getStepPeakMemory(const Dataset& data, Row step);

/// Returns the step's TotalCPU or, if that is zero or unknown, the CPU time in TRESUsageInTot.
Micros getStepUsedCpu(const Dataset& data, Row step);

} // namespace corehours
