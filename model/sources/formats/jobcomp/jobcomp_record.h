// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <optional>
#include <string_view>

namespace corehours {

/// The values of a jobcomp/filetxt record, as written. Those that a release lacks are empty.
struct JobcompRecord {
    std::string_view jobId, user, uid, group, gid, name, state, partition, timeLimit, start, end, nodeList, nodeCount,
        cpuCount, workDir;
    std::string_view reservation, account, qos, wckey, cluster, submit, eligible, exitCode; ///< from Slurm 17.11
    std::string_view arrayJobId, arrayTaskId, hetJobId, hetJobOffset;
    std::optional<std::string_view> gres; ///< the job's total, from 17.11 to 20.02
    std::string_view requestedTres;       ///< from 20.11
};

/// Whether `line` starts like a record.
bool isJobcompRecordStart(std::string_view line);

/// Returns nullopt if `text` is incomplete. Name and WorkDir may contain spaces, `=` and newlines.
std::optional<JobcompRecord> parseJobcompRecord(std::string_view text);

} // namespace corehours
