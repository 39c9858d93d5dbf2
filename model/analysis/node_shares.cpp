// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/node_shares.h"

#include "model/data/run_gpus.h"
#include "model/slurm/host_list.h"

#include <absl/container/flat_hash_map.h>

#include <cmath>
#include <numeric>

namespace corehours {
namespace {

bool isScriptStep(const Dataset& data, Row step)
{
    return data.steps.id[step] == batchStep || data.steps.id[step] == interactiveStep;
}

double getStepCpuSeconds(const Dataset& data, Row step)
{
    return toDoubleOrNan(getStepUsedCpu(data, step)) / microsPerSecond;
}

/// The extern step spans all nodes, but measures nothing unless processes were adopted into it.
bool isIdleExternStep(const Dataset& data, Row step)
{
    return data.steps.id[step] == externStep && !(getStepCpuSeconds(data, step) >= 1);
}

class NodeSplitter {
public:
    NodeSplitter(const Dataset& data, Row run) : m_data(data), m_run(run)
    {
        for (const std::string& host : expandNodeList(data.runs.nodeList[run])) {
            if (m_nodeIndexes.emplace(host, m_shares.size()).second)
                m_shares.push_back({QString::fromStdString(host)});
        }
    }

    std::vector<NodeShare> split() &&
    {
        if (!m_shares.empty()) {
            splitAllocation();
            splitUsage();
            applyJobstatsByNode();
            flagExtremeTasks();
        }
        return std::move(m_shares);
    }

private:
    using NodeIndexes = std::vector<std::size_t>;

    std::vector<std::string> expandNodeList(Code nodeListCode) const
    {
        return expandHosts(m_data.dictionaries->nodeList[nodeListCode]).value_or(std::vector<std::string>());
    }

    NodeIndexes findNodeIndexes(Code nodeListCode) const
    {
        NodeIndexes nodeIndexes;
        for (const std::string& host : expandNodeList(nodeListCode)) {
            if (const auto found = m_nodeIndexes.find(host); found != m_nodeIndexes.end())
                nodeIndexes.push_back(found->second);
        }
        return nodeIndexes;
    }

    NodeIndexes getAllNodeIndexes() const
    {
        NodeIndexes nodeIndexes(m_shares.size());
        std::ranges::iota(nodeIndexes, 0);
        return nodeIndexes;
    }

    NodeIndexes findStepNodeIndexes(Row step) const
    {
        const NodeIndexes listedIndexes = findNodeIndexes(m_data.steps.nodeList[step]);
        return !listedIndexes.empty()       ? listedIndexes
               : isScriptStep(m_data, step) ? NodeIndexes{0}
                                            : getAllNodeIndexes();
    }

    /// The script step records the run's allocation on its node; the remainder is split equally across the other nodes.
    void splitAllocation()
    {
        std::size_t scriptNodeIndex = 0;
        Tres scriptNodeAllocation;
        const auto [first, end] = m_data.stepRange(m_run);
        for (Row step = first; step < end; ++step) {
            if (!isScriptStep(m_data, step))
                continue;
            scriptNodeIndex = findStepNodeIndexes(step).front();
            scriptNodeAllocation = m_data.tres[toIndex(m_data.steps.allocTres[step])];
            scriptNodeAllocation.cpuCount = getStepCpuCount(m_data, step);
        }
        splitResource(&NodeShare::cpus, toDoubleOrNan(m_data.runs.cpuCount[m_run]), scriptNodeIndex,
                      scriptNodeAllocation.cpuCount);
        splitResource(&NodeShare::gpus, getGpuCount(m_data, m_run), scriptNodeIndex, scriptNodeAllocation.gpuCount);
        splitResource(&NodeShare::mebibytes, toDoubleOrNan(m_data.derived.memory[m_run]), scriptNodeIndex,
                      scriptNodeAllocation.memory);
    }

    void splitResource(NodeValue NodeShare::* member, double total, std::size_t scriptNodeIndex,
                       Count scriptNodeAllocation)
    {
        const auto nodeCount = double(m_shares.size());
        // Before Slurm 20.11 the script step lists no GPUs, so a count of zero is treated as unknown.
        const bool hasScriptAllocation =
            nodeCount > 1 && isKnown(total) && scriptNodeAllocation > 0 && scriptNodeAllocation < total;
        for (NodeShare& share : m_shares) {
            share.*member = hasScriptAllocation
                                ? NodeValue{(total - scriptNodeAllocation) / (nodeCount - 1), nodeCount == 2}
                                : NodeValue{total / nodeCount, nodeCount == 1 || total == 0};
        }
        if (hasScriptAllocation)
            m_shares[scriptNodeIndex].*member = {double(scriptNodeAllocation), true};
    }

    void addUsage(std::size_t nodeIndex, double seconds, bool isExact)
    {
        NodeValue& used = m_shares[nodeIndex].usedCpuSeconds;
        used = {valueOr(used.value, 0) + seconds, isExact && (used.isExact || !isKnown(used.value))};
    }

    void distributeEqually(const NodeIndexes& nodeIndexes, double seconds, bool isExact)
    {
        for (const std::size_t nodeIndex : nodeIndexes)
            addUsage(nodeIndex, seconds / double(nodeIndexes.size()), isExact || nodeIndexes.size() == 1);
    }

    void splitUsage()
    {
        double unattributedSeconds = toDoubleOrNan(m_data.derived.usedCpu[m_run]) / microsPerSecond;
        if (!isKnown(unattributedSeconds))
            return;
        // The steps need not add up to Jobstats' total.
        if (m_data.derived.cpuSource[m_run] == UsageSource::Jobstats)
            return distributeEqually(getAllNodeIndexes(), unattributedSeconds, false);
        const auto [first, end] = m_data.stepRange(m_run);
        for (Row step = first; step < end; ++step) {
            const double seconds = getStepCpuSeconds(m_data, step);
            if (!isKnown(seconds) || isIdleExternStep(m_data, step))
                continue;
            unattributedSeconds -= seconds;
            const NodeIndexes nodeIndexes = findStepNodeIndexes(step);
            if (!distributeByExtremeTasks(step, nodeIndexes, seconds))
                distributeEqually(nodeIndexes, seconds, false);
        }
        NodeIndexes measuredIndexes = getAllNodeIndexes();
        std::erase_if(measuredIndexes,
                      [&](std::size_t nodeIndex) { return !isKnown(m_shares[nodeIndex].usedCpuSeconds.value); });
        // sacct's text output truncates up to 1 second per step. A larger remainder belongs to steps missing from the
        // data.
        if (measuredIndexes.empty() || unattributedSeconds > end - first)
            distributeEqually(getAllNodeIndexes(), unattributedSeconds, false);
        else if (unattributedSeconds > 0)
            distributeEqually(measuredIndexes, unattributedSeconds, true);
    }

    /// With one task per node, the busiest and idlest tasks give the total usage of their nodes. Returns false if that
    /// does not apply to `step`.
    bool distributeByExtremeTasks(Row step, const NodeIndexes& nodeIndexes, double seconds)
    {
        const NodeIndexes busiest = findNodeIndexes(m_data.steps.maxTaskCpuNode[step]);
        const NodeIndexes idlest = findNodeIndexes(m_data.steps.minTaskCpuNode[step]);
        if (m_data.steps.taskCount[step] != nodeIndexes.size() || busiest.size() != 1 || idlest.size() != 1 ||
            busiest == idlest)
            return false;
        const double maxSeconds = toDoubleOrNan(m_data.steps.maxTaskCpu[step]) / microsPerSecond;
        const double minSeconds = toDoubleOrNan(m_data.steps.minTaskCpu[step]) / microsPerSecond;
        const double otherNodeCount = double(nodeIndexes.size()) - 2;
        if (!(maxSeconds >= minSeconds && maxSeconds > 0) || otherNodeCount < 0)
            return false;
        const double otherNodeSeconds =
            otherNodeCount > 0
                ? std::clamp((seconds - maxSeconds - minSeconds) / otherNodeCount, minSeconds, maxSeconds)
                : 0;
        // Task times are sampled, so they are used only if their sum is within 1% of the step's `seconds`.
        const double scale = seconds / (maxSeconds + minSeconds + otherNodeSeconds * otherNodeCount);
        if (std::abs(scale - 1) > 0.01)
            return false;
        for (const std::size_t nodeIndex : nodeIndexes) {
            const bool isExtreme = nodeIndex == busiest.front() || nodeIndex == idlest.front();
            addUsage(nodeIndex,
                     scale * (!isExtreme                     ? otherNodeSeconds
                              : nodeIndex == busiest.front() ? maxSeconds
                                                             : minSeconds),
                     isExtreme || otherNodeCount == 1);
        }
        return true;
    }

    void applyJobstatsByNode()
    {
        const std::vector<JobstatsNode> nodes = getJobstatsByHost(m_data, m_run);
        if (nodes.size() != m_shares.size())
            return;
        // A cgroup's limits can differ from the allocation, so only figures that add up to `total` are used.
        const auto applyMetric = [&](NodeValue NodeShare::* member, auto metric, double unitDivisor, double total) {
            double sum = 0;
            for (const JobstatsNode& node : nodes)
                sum += toDoubleOrNan(node.*metric);
            for (std::size_t i = 0; i < nodes.size() && sum == total * unitDivisor; ++i)
                m_shares[i].*member = {toDoubleOrNan(nodes[i].*metric) / unitDivisor, true};
        };
        applyMetric(&NodeShare::cpus, &JobstatsNode::cpuCount, 1, toDoubleOrNan(m_data.runs.cpuCount[m_run]));
        applyMetric(&NodeShare::gpus, &JobstatsNode::measuredGpuCount, 1, toDoubleOrNan(m_data.runs.gpuCount[m_run]));
        applyMetric(&NodeShare::mebibytes, &JobstatsNode::memoryLimit, bytesPerMebibyte,
                    toDoubleOrNan(m_data.derived.memory[m_run]));
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            m_shares[i].jobstats = nodes[i];
            if (m_data.derived.cpuSource[m_run] == UsageSource::Jobstats)
                m_shares[i].usedCpuSeconds = {toDoubleOrNan(nodes[i].usedCpu) / microsPerSecond, true};
        }
    }

    void flagExtremeTasks()
    {
        std::optional<Row> mainStep;
        const auto [first, end] = m_data.stepRange(m_run);
        for (Row step = first; step < end; ++step) {
            const bool hasSeveralTasks =
                toDoubleOrNan(m_data.steps.taskCount[step]) > 1 && m_data.steps.id[step] != externStep;
            if (hasSeveralTasks &&
                getStepCpuSeconds(m_data, step) > (mainStep ? getStepCpuSeconds(m_data, *mainStep) : 0))
                mainStep = step;
        }
        if (!mainStep)
            return;
        for (const std::size_t nodeIndex : findNodeIndexes(m_data.steps.maxTaskCpuNode[*mainStep]))
            m_shares[nodeIndex].hasBusiestTask = true;
        for (const std::size_t nodeIndex : findNodeIndexes(m_data.steps.minTaskCpuNode[*mainStep]))
            m_shares[nodeIndex].hasIdlestTask = true;
    }

    const Dataset& m_data;
    Row m_run;
    std::vector<NodeShare> m_shares;
    absl::flat_hash_map<std::string, std::size_t> m_nodeIndexes;
};

} // namespace

std::vector<NodeShare> computeNodeShares(const Dataset& data, Row run)
{
    return data.runs.neverStarted[run] == Flag::Yes ? std::vector<NodeShare>() : NodeSplitter(data, run).split();
}

bool hasOnlyScriptUsage(const Dataset& data, Row run)
{
    bool hasScript = false;
    const auto [first, end] = data.stepRange(run);
    for (Row step = first; step < end; ++step) {
        if (isScriptStep(data, step))
            hasScript = true;
        else if (!isIdleExternStep(data, step))
            return false;
    }
    return hasScript && isKnown(data.derived.usedCpu[run]) && data.derived.cpuSource[run] == UsageSource::Slurm;
}

} // namespace corehours
