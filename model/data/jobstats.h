// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <string>

// The figures of Jobstats, a monitoring tool that writes a `JS1:` record into each job's AdminComment.
namespace corehours {

inline constexpr Count partsPerMillion = 1'000'000;

/// What Jobstats measured on one node of a run. Any figure can be unknown.
struct JobstatsNode {
    std::string name; ///< as in the run's node list; empty if that has one node or does not match the record
    Count cpuCount = unknown<Count>;
    Micros usedCpu = unknown<Micros>;
    Bytes memoryLimit = unknown<Bytes>;
    Bytes peakMemory = unknown<Bytes>;
    Count measuredGpuCount = unknown<Count>;   ///< the GPUs that `meanGpuUtilization` covers
    Count meanGpuUtilization = unknown<Count>; ///< over time and GPUs, in parts per million
    Bytes gpuMemory = unknown<Bytes>;          ///< the sum of the GPUs' peaks
    Bytes gpuMemoryCapacity = unknown<Bytes>;  ///< of the GPUs that `gpuMemory` covers
};

struct JobstatsRecord {
    Seconds duration = unknown<Seconds>; ///< End − Start of the run that was measured
    std::vector<JobstatsNode> nodes;
};

/// Readers store these in place of an unusable record; discardInvalidJobstats() reports and removes them.
inline constexpr std::string_view damagedJobstatsMarker = "damaged";
inline constexpr std::string_view oversizedJobstatsMarker = "oversized";

/// The limit on a record's decompressed JSON; enough for a job on 10,000 nodes.
inline constexpr Bytes maxJobstatsJsonSize = 4 * bytesPerMebibyte;

/// Returns the value of the `jobstats` column, which is file format: the duration and then the members of each node in
/// order, all separated by commas. An unknown value is empty.
std::string formatJobstatsRecord(const JobstatsRecord& record);

/// The inverse of formatJobstatsRecord(). The result has no nodes if `text` is empty.
JobstatsRecord parseJobstatsRecord(std::string_view text);

/// Must run before merging, so that a marker does not hide another source's valid record.
void discardInvalidJobstats(Dataset& data);

/// Replaces the usage that was derived from Slurm's figures wherever a run has a valid record.
void applyJobstats(Dataset& data);

/// Returns the figures of each host of the run's placement, in its order. Empty unless the run has a valid record that
/// covers exactly those hosts.
std::vector<JobstatsNode> getJobstatsByHost(const Dataset& data, Row run);

} // namespace corehours
