// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/jobstats.h"

#include <optional>

namespace corehours {

/// One node's portion of a value that Slurm records per run.
struct NodeValue {
    double value = unknown<double>;
    bool isExact = false; ///< false if any of `value` comes from an equal split
};

/// The allocation and usage of a run on one of its nodes.
struct NodeShare {
    QString node;
    NodeValue cpus, gpus, mebibytes;
    NodeValue usedCpuSeconds; ///< unknown if no step measured this node
    std::optional<JobstatsNode> jobstats;
    bool hasBusiestTask = false;
    bool hasIdlestTask = false; ///< both flags refer to the step with the highest CPU time
};

/// Returns one entry per node of `run`, in Slurm's order; empty if the nodes are unknown. The values sum to the run's
/// totals.
std::vector<NodeShare> computeNodeShares(const Dataset& data, Row run);

/// Returns true if all measured CPU time belongs to the batch or interactive step, which runs only on the first node.
bool hasOnlyScriptUsage(const Dataset& data, Row run);

} // namespace corehours
