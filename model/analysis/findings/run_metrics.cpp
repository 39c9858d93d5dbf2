// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/run_metrics.h"

#include "model/data/jobstats.h"
#include "model/query/capacity.h"
#include "model/query/run_values.h"

#include <cmath>

namespace corehours {
namespace {

RunOutcome toRunOutcome(std::string_view state)
{
    return state == "COMPLETED" || state.empty() ? RunOutcome::Completed
           : state == "FAILED"                   ? RunOutcome::Failed
           : state == "TIMEOUT"                  ? RunOutcome::TimedOut
           : state == "OUT_OF_MEMORY"            ? RunOutcome::OutOfMemory
                                                 : RunOutcome::Interrupted;
}

} // namespace

std::vector<RunMetricsReader::Hardware> RunMetricsReader::computeHardwareByPlacement(const QueryEngine& engine)
{
    const std::vector<Node>& nodes = engine.capacity().nodes();
    std::vector<Hardware> hardwareTotals;
    for (const Placement& placement : engine.data().placements) {
        Hardware& sum = hardwareTotals.emplace_back();
        sum.cpus = placement.hostIndexes.empty() ? unknown<double> : 0;
        for (const Count host : placement.hostIndexes) {
            sum.cpus += toDoubleOrNan(nodes[host].cpuCount);
            sum.memory += toDoubleOrNan(nodes[host].memory);
            sum.gpus += toDoubleOrNan(nodes[host].gpuCount);
            sum.threadsPerCore = maxKnown(sum.threadsPerCore, nodes[host].threadsPerCore);
        }
    }
    return hardwareTotals;
}

RunMetricsReader::RunMetricsReader(const Dataset& data, std::span<const Hardware> hardware)
    : m_data(data), m_hardware(hardware)
{
    for (std::size_t code = 0; code < data.dictionaries->state.size(); ++code)
        m_outcomeByState.push_back(toRunOutcome(data.dictionaries->state[Code(code)]));
}

RunMetrics RunMetricsReader::operator()(Row row)
{
    const RunColumns& runs = m_data.runs;
    const double hostCount = double(m_data.placements[m_data.derived.placement[row]].hostIndexes.size());
    RunMetrics run{.row = row, .start = runs.start[row]};
    run.elapsed = float(toDoubleOrNan(runs.elapsed[row]));
    run.timeLimit = float(getTimeLimitSeconds(m_data, row));
    run.cpus = float(toDoubleOrNan(runs.cpuCount[row]));
    run.nodes = float(valueOr(toDoubleOrNan(runs.nodeCount[row]), hostCount > 0   ? hostCount
                                                                  : run.cpus == 1 ? 1
                                                                                  : unknown<double>));
    run.gpus = float(valueOr(runs.gpuCount[row], 0));
    run.busyCpus = float(divideOrUnknown(getUsedCpuSeconds(m_data, row), run.elapsed));
    run.busyGpus = float(getGpuUsage(m_data, row).used);
    run.memory = float(toDoubleOrNan(m_data.derived.memory[row]));
    run.outcome =
        m_data.derived.isFinished[row] == Flag::Yes ? m_outcomeByState[toIndex(runs.state[row])] : RunOutcome::Running;
    run.isResized = m_data.derived.continuationKind[row] == ContinuationKind::AfterResize;
    run.isGpuRun = isGpuRun(m_data, row);
    readHardware(run);
    readNodeUsage(run);
    readSteps(run);
    if (isKnown(runs.jobstats[row]))
        readJobstats(run);
    return run;
}

void RunMetricsReader::readHardware(RunMetrics& run) const
{
    const Hardware& hardware = m_hardware[m_data.derived.placement[run.row]];
    const double requestedCpus = toDoubleOrNan(m_data.runs.reqCpuCount[run.row]);
    // Slurm allocates full cores, so without a node list, an allocation of twice `requestedCpus` implies two threads
    // per core.
    run.threadsPerCore =
        std::uint8_t(std::clamp<Count>(valueOr(hardware.threadsPerCore, run.cpus == 2 * requestedCpus ? 2 : 1), 1, 8));
    run.maxThreadsPerCore = isKnown(hardware.threadsPerCore) || std::fmod(run.cpus, 2) == 1 ? run.threadsPerCore : 2;
    run.memoryPerCpu = hardware.memory > 0 ? float(divideOrUnknown(hardware.memory, hardware.cpus)) : unknown<float>;
    run.hasExclusiveNodes = run.cpus >= hardware.cpus ||
                            (run.gpus > 0 && run.gpus >= hardware.gpus && hardware.gpus > 0) ||
                            (!isKnown(hardware.cpus) && run.cpus > 2 * requestedCpus);
}

double RunMetricsReader::getStepResourceCount(Row step, Count Tres::* tresMember, const Column<Count>& column) const
{
    return toDoubleOrNan(valueOr(m_data.tres[toIndex(m_data.steps.allocTres[step])].*tresMember, column[step]));
}

void RunMetricsReader::readNodeUsage(RunMetrics& run) const
{
    if (!(run.nodes > 1))
        return;
    const StepColumns& steps = m_data.steps;
    const auto [first, end] = m_data.stepRange(run.row);
    Code onlyNode = Code::None;
    double firstNodeCpus = run.cpus / run.nodes;
    int workStepCount = 0;
    for (Row step = first; step < end; ++step) {
        if (steps.id[step] == externStep)
            continue;
        const bool isNumbered = steps.id[step] >= firstNumberedStep;
        const Code node = steps.nodeList[step];
        if (isNumbered && getStepResourceCount(step, &Tres::nodeCount, steps.nodeCount) != 1)
            return;
        if (workStepCount++ > 0 && (node == Code::None || node != onlyNode))
            return;
        onlyNode = node;
        if (!isNumbered)
            firstNodeCpus = maxKnown(firstNodeCpus, getStepResourceCount(step, &Tres::cpuCount, steps.cpuCount));
    }
    run.hasUnknownNodeUsage = workStepCount == 0;
    // The run's CPU time includes processes that the extern step adopted on the other nodes.
    run.usesOnlyFirstNode = workStepCount > 0 && run.busyCpus <= 1.05 * firstNodeCpus;
}

double RunMetricsReader::estimatePeakNodeMemory(Row step, bool areNodesUniform) const
{
    const StepColumns& steps = m_data.steps;
    const double total = toDoubleOrNan(getStepPeakMemory(m_data, step));
    const double nodeCount = getStepResourceCount(step, &Tres::nodeCount, steps.nodeCount);
    const double taskCount = toDoubleOrNan(steps.taskCount[step]);
    // Slurm does not record the task layout: unless the nodes are uniform, one node may run all tasks except one per
    // other node.
    const double maxTasksPerNode = areNodesUniform ? std::ceil(taskCount / nodeCount) : taskCount - nodeCount + 1;
    const double maxRssBound = toDoubleOrNan(steps.maxRss[step]) * maxTasksPerNode;
    const bool isTighter = nodeCount > 1 && maxRssBound < total && maxRssBound * nodeCount >= total;
    return (isTighter ? maxRssBound : total) / bytesPerMebibyte;
}

void RunMetricsReader::readSteps(RunMetrics& run)
{
    // Memory is sampled every 30 seconds by default, so a short step may have no measurement.
    constexpr Seconds maxUnsampledSeconds = 60;
    const StepColumns& steps = m_data.steps;
    const auto [first, end] = m_data.stepRange(run.row);
    const bool areNodesUniform = run.hasExclusiveNodes && std::fmod(run.cpus, run.nodes) == 0;
    bool isMeasured = isKnown(m_data.derived.peakMemory[run.row]) &&
                      m_data.derived.memorySource[run.row] == UsageSource::Slurm && !run.usesOnlyFirstNode;
    run.isSingleTask = run.nodes == 1 && first < end;
    m_stepEvents.clear();
    for (Row step = first; step < end; ++step) {
        if (m_outcomeByState[toIndex(steps.state[step])] == RunOutcome::OutOfMemory)
            run.outcome = RunOutcome::OutOfMemory;
        const bool isNumbered = steps.id[step] >= firstNumberedStep;
        const double peak = estimatePeakNodeMemory(step, areNodesUniform);
        const bool lacksMeasurement = isNumbered ? !(peak > 0) : !isKnown(peak) && steps.id[step] != externStep;
        isMeasured = isMeasured && !(lacksMeasurement && steps.elapsed[step] > maxUnsampledSeconds);
        run.isSingleTask = run.isSingleTask && (!isNumbered || steps.taskCount[step] == 1);

        // A step without timestamps may have run concurrently with any other step.
        const bool isDated = isNumbered && isKnown(steps.start[step]) && isKnown(steps.end[step]);
        const Time start = isDated ? steps.start[step] : 0;
        m_stepEvents.push_back({start, isNumbered, valueOr(peak, 0)});
        if (isDated)
            m_stepEvents.push_back({std::max(steps.end[step], start + 1), -1, -valueOr(peak, 0)});
    }
    std::ranges::sort(m_stepEvents, {},
                      [](const StepEvent& event) { return std::pair(event.time, event.stepCountDelta); });
    double currentMemory = 0, peakMemory = 0;
    int runningStepCount = 0;
    for (const StepEvent& event : m_stepEvents) {
        peakMemory = std::max(peakMemory, currentMemory += event.memoryDelta);
        runningStepCount += event.stepCountDelta;
        run.isSingleTask = run.isSingleTask && runningStepCount <= 1;
    }
    run.peakNodeMemory = isMeasured ? float(peakMemory) : unknown<float>;
}

void RunMetricsReader::readJobstats(RunMetrics& run) const
{
    const DerivedColumns& derived = m_data.derived;
    run.hasMeanGpuUsage = isKnown(derived.meanGpuUtilization[run.row]);
    const std::vector<JobstatsNode> nodes =
        parseJobstatsRecord(m_data.dictionaries->jobstats[m_data.runs.jobstats[run.row]]).nodes;
    if (derived.cpuSource[run.row] == UsageSource::Jobstats && nodes.size() > 1) {
        // An idle node still uses a little CPU time for the job's extern step.
        constexpr double minBusyCpus = 0.01;
        const auto isBusy = [&](const JobstatsNode& node) {
            return double(node.usedCpu) / microsPerSecond >= minBusyCpus * run.elapsed;
        };
        run.hasJobstatsByNode = true;
        run.hasUnknownNodeUsage = false;
        run.usesOnlyFirstNode = std::ranges::count_if(nodes, isBusy) == 1;
    }
    if (derived.memorySource[run.row] == UsageSource::Jobstats && !run.usesOnlyFirstNode)
        run.peakNodeMemory =
            float(double(std::ranges::max(nodes, {}, &JobstatsNode::peakMemory).peakMemory) / bytesPerMebibyte);
}

} // namespace corehours
