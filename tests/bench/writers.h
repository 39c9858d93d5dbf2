// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/demo/demo_job.h"

#include <string>

// Writes the demo's jobs to standard output in each format that the benchmark reads.
namespace corehours::bench {

void writeText(std::uint64_t jobCount);

/// Writes indented JSON with every key of parser v0.0.45.
void writeJson(std::uint64_t jobCount);

/// Takes the table definitions from `templateDumpPath`, a real dump of a cluster named `lab`.
void writeDump(std::uint64_t jobCount, const QString& templateDumpPath);

/// Writes the SELECT statements for the job and step columns that Corehours reads.
void writeSelects();

/// Concatenates strings and integers.
template <class... Parts>
std::string concat(const Parts&... parts)
{
    std::string text;
    const auto append = [&text](const auto& part) {
        if constexpr (std::is_integral_v<std::decay_t<decltype(part)>>)
            text += std::to_string(part);
        else
            text += part;
    };
    (append(parts), ...);
    return text;
}

void writeStdout(std::string_view text);

/// A TRES with slurmdbd's id for it.
struct TresAmount {
    std::string_view type, name;
    Count id;
    std::uint64_t count;
};

/// Every TRES that the demo uses, with no counts.
const std::vector<TresAmount>& getDemoTresTypes();

std::vector<TresAmount> computeAllocatedTres(const demo::SimulatedRun& job, Count nodeCount, bool hasBilling);

/// Returns the combined usage of `taskCount` of the tasks of `step`, or an empty list while it is running.
std::vector<TresAmount> computeUsageTres(const demo::JobStep& step, Count taskCount);

/// Returns the host list of the first `nodeCount` nodes of `job`.
std::string formatJobHosts(const demo::Cluster& cluster, const demo::SimulatedRun& job, Count nodeCount);

} // namespace corehours::bench
