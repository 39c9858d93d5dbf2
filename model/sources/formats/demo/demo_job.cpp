// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_job.h"

#include "model/sources/formats/demo/demo_random.h"

namespace corehours::demo {
namespace {

constexpr Bytes demoKibibyte = 1024;

/// Creates a step that spans the entire run and has negligible usage.
JobStep makeIdleStep(const SimulatedRun& job, StepId id, std::string_view name, Random& random)
{
    JobStep step{
        .id = id, .name = name, .state = job.state, .start = job.start, .end = job.end, .elapsed = job.elapsed};
    step.nodeCount = step.taskCount = id == batchStep ? 1 : job.nodeCount;
    if (job.state == State::Running)
        return step;
    if (id == externStep) {
        step.state = State::Completed;
    } else if (job.state == State::Completed || job.state == State::Failed || job.state == State::OutOfMemory) {
        step.exitCode = getExitCode(job.state);
    } else {
        step.state = State::Cancelled;
        step.exitCode = 15;
    }
    step.cpuTime = Micros(1000) * random.nextInRange(1, id == externStep ? 9 : 90);
    step.peakMemoryPerTask = demoKibibyte * random.nextInRange(100, id == externStep ? 400 : 9000);
    step.diskRead = random.nextInRange(2000, 2030);
    return step;
}

Count sampleEfficiencyPercent(Count typicalPercent, const SimulatedRun& job, Random& random)
{
    return std::clamp<Count>(typicalPercent * job.user->efficiencyPercent * random.nextInRange(82, 108) / 10'000, 1,
                             99);
}

void addStepUsage(JobStep& step, const SimulatedRun& job, Random& random)
{
    if (step.state == State::Running)
        return;
    const Application& application = *job.application;
    const Micros allocatedCpuTime = Micros(step.elapsed) * step.nodeCount * job.cpusPerNode * microsPerSecond;
    const Count percent = sampleEfficiencyPercent(application.cpuEfficiencyPercent, job, random);
    step.cpuTime = allocatedCpuTime / 100'000 * percent * 1000 + Micros(1000) * random.nextInRange(1, 9);

    const Bytes allocatedMemory = job.memoryPerNode * demoKibibyte;
    const Bytes requiredMemory =
        Bytes(application.memoryPerCpu) * job.cpusPerNode * demoKibibyte * random.nextInRange(550, 1150) / 1000;
    const Bytes peakMemory =
        step.state == State::OutOfMemory ? allocatedMemory - 1 : std::min(requiredMemory, allocatedMemory * 97 / 100);
    step.peakMemoryPerTask = peakMemory * step.nodeCount / step.taskCount * demoKibibyte;
    step.diskRead = random.nextLogNormal(Bytes(40'000) * (step.elapsed + 1), 3);
    if (job.gpusPerNode > 0) {
        // An inefficient user's job uses only the first GPU.
        const Count busyGpuCount = job.user->efficiencyPercent < 60 ? 1 : job.gpusPerNode;
        step.gpuUtilization =
            random.nextBool(6) ? 0
                               : busyGpuCount * sampleEfficiencyPercent(application.gpuUtilizationPercent, job, random);
    }
}

void addNumberedSteps(const SimulatedRun& job, Random& random, std::vector<JobStep>& steps)
{
    const bool isMpi = job.application->launchMode == LaunchMode::Mpi;
    const Count stepCount = isMpi || job.elapsed < 600 ? 1 : random.nextInRange(1, 3);
    Time start = job.start;
    for (Count stepIndex = 0; stepIndex < stepCount; ++stepIndex) {
        SimulatedRun segment = job;
        segment.start = start;
        segment.elapsed = job.start + job.elapsed - start;
        if (stepIndex + 1 < stepCount) {
            segment.elapsed /= stepCount - stepIndex;
            segment.end = start += segment.elapsed;
            segment.state = State::Completed;
        }
        JobStep step = makeIdleStep(segment, firstNumberedStep + stepIndex, job.application->program, random);
        step.taskCount = job.nodeCount * (isMpi ? job.cpusPerNode : job.gpusPerNode);
        addStepUsage(step, job, random);
        steps.push_back(step);
    }
}

} // namespace

void generateSteps(const SimulatedRun& job, std::vector<JobStep>& steps)
{
    steps.clear();
    if (!job.hasStarted())
        return;
    Random random(std::uint64_t(job.rawId) << 32 | job.start);
    steps.push_back(makeIdleStep(job, batchStep, "batch", random));
    steps.push_back(makeIdleStep(job, externStep, "extern", random));
    if (job.application->launchMode == LaunchMode::Script)
        addStepUsage(steps.front(), job, random);
    else
        addNumberedSteps(job, random, steps);
}

ExitCode getExitCode(State state)
{
    return state == State::Failed ? 1 << 8 : state == State::OutOfMemory ? 125 : 0;
}

} // namespace corehours::demo
