// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/bench/writers.h"

#include "model/sources/formats/demo/demo_text.h"
#include "model/support/errors.h"

#include <cstdio>

namespace corehours::bench {
namespace {

TresAmount makeTresAmount(std::string_view type, std::string_view name, std::uint64_t count)
{
    TresAmount amount = *std::ranges::find_if(
        getDemoTresTypes(), [&](const TresAmount& tres) { return tres.type == type && tres.name == name; });
    amount.count = count;
    return amount;
}

} // namespace

void writeStdout(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        throw InputError("Cannot write to standard output.");
}

void writeText(std::uint64_t jobCount)
{
    demo::Workload workload(jobCount);
    demo::TextStream text(workload);
    std::vector<char> buffer(1 << 18);
    while (const std::size_t size = text.read(buffer))
        writeStdout({buffer.data(), size});
}

const std::vector<TresAmount>& getDemoTresTypes()
{
    static const std::vector<TresAmount> tres{
        {"cpu", "", 1},
        {"mem", "", 2},
        {"energy", "", 3},
        {"node", "", 4},
        {"billing", "", 5},
        {"fs", "disk", 6},
        {"vmem", "", 7},
        {"pages", "", 8},
        {"gres", "gpu", 1001},
        {"gres", "gpu:a100", 1002},
        {"gres", "gpu:h100", 1003},
        {"gres", "gpu:v100", 1004},
        {"gres", "gpuutil", 1005},
    };
    return tres;
}

std::vector<TresAmount> computeAllocatedTres(const demo::SimulatedRun& job, Count nodeCount, bool hasBilling)
{
    const std::uint64_t count = nodeCount;
    std::vector<TresAmount> list{makeTresAmount("cpu", "", count * job.cpusPerNode),
                                 makeTresAmount("mem", "", count * job.memoryPerNode),
                                 makeTresAmount("node", "", count)};
    if (hasBilling)
        list.push_back(makeTresAmount("billing", "", job.computeBilling()));
    if (job.gpusPerNode > 0) {
        list.push_back(makeTresAmount("gres", "gpu", count * job.gpusPerNode));
        list.push_back(makeTresAmount("gres", concat("gpu:", job.nodeType().gpuType), count * job.gpusPerNode));
    }
    return list;
}

std::vector<TresAmount> computeUsageTres(const demo::JobStep& step, Count taskCount)
{
    if (!isKnown(step.end))
        return {};
    std::vector<TresAmount> list{makeTresAmount("cpu", "", step.cpuTime / 1000 * taskCount / step.taskCount),
                                 makeTresAmount("mem", "", step.peakMemoryPerTask * taskCount),
                                 makeTresAmount("energy", "", 0),
                                 makeTresAmount("fs", "disk", step.diskRead * taskCount / step.taskCount),
                                 makeTresAmount("vmem", "", 2 * step.peakMemoryPerTask * taskCount),
                                 makeTresAmount("pages", "", 0)};
    if (isKnown(step.gpuUtilization))
        list.push_back(makeTresAmount("gres", "gpuutil", step.gpuUtilization * taskCount / step.taskCount));
    return list;
}

std::string formatJobHosts(const demo::Cluster& cluster, const demo::SimulatedRun& job, Count nodeCount)
{
    return job.hasStarted()
               ? cluster.formatHostList(job.application->nodeType, std::span(job.hostIndices).first(nodeCount))
               : "None assigned";
}

} // namespace corehours::bench
