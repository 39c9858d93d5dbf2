// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/jobstats.h"
#include "model/query/fields/field_lists.h"
#include "model/query/fields/measure_builders.h"

namespace corehours {
namespace {

/// Weights peak usage by the run's span. If the dataset has no run times, all runs have weight 1.
template <ResourceUsage (*getUsage)(const Dataset&, Row)>
ResourceUsage getTimeWeightedUsage(const Dataset& data, Row row)
{
    return getUsage(data, row).scaledBy(data.hasRunTimes ? toDoubleOrNan(data.derived.wallTime[row]) : 1);
}

template <ResourceUsage (*getWeightedUsage)(const Dataset&, Row)>
Amount makeMeasuredAmount(const QString& key)
{
    return makeDistributedAmount(key + " measured", makeRunReader([](const Dataset& data, Row row) {
                                     return getWeightedUsage(data, row).measuredAllocated();
                                 }));
}

/// The per-run efficiency is uncapped. The aggregate is the capped usage divided by the allocation of the measured
/// runs.
template <ResourceUsage (*getUsage)(const Dataset&, Row),
          ResourceUsage (*getWeightedUsage)(const Dataset&, Row) = getUsage>
Field makeEfficiencyField(Field field, NodeWeightReader readNodeWeights = nullptr)
{
    field.readNumbers = makeRunReader([](const Dataset& data, Row row) { return getUsage(data, row).efficiency(); });
    Amount used = makeDistributedAmount(field.key, makeRunReader([](const Dataset& data, Row row) {
                                            return getWeightedUsage(data, row).cappedUsed();
                                        }));
    used.readNodeWeights = readNodeWeights;
    return attachMeasure(field, {Measure::Kind::Ratio, used, makeMeasuredAmount<getWeightedUsage>(field.key)});
}

/// Returns Jobstats' figure `used` for each host. An efficiency's divisor is always split equally, so with `allocated`,
/// the result is empty unless all hosts have the same allocation.
template <auto used, auto... allocated>
std::vector<double> getJobstatsWeights(const Dataset& data, Row row)
{
    const std::vector<JobstatsNode> nodes = getJobstatsByHost(data, row);
    std::vector<double> weights;
    for (const JobstatsNode& node : nodes) {
        if (((node.*allocated != nodes.front().*allocated) || ...))
            return {};
        weights.push_back(toDoubleOrNan(node.*used));
    }
    return weights;
}

/// The fraction of the measured allocation of the efficiency `efficiencyKey` whose usage comes from `source`.
template <ResourceUsage (*getWeightedUsage)(const Dataset&, Row)>
Field makeSourceShareField(const Field& field, const QString& efficiencyKey,
                           Column<UsageSource> DerivedColumns::* sources, UsageSource source)
{
    const auto getAllocated = [sources, source](const Dataset& data, Row row) {
        return (data.derived.*sources)[row] == source ? getWeightedUsage(data, row).measuredAllocated() : 0;
    };
    return makeMeasuredShareField(field, makeDistributedAmount(field.key, makeRunReader(getAllocated)),
                                  makeMeasuredAmount<getWeightedUsage>(efficiencyKey));
}

constexpr auto getWeightedMemoryUsage = getTimeWeightedUsage<getMemoryUsage>;
constexpr auto getWeightedPeakGpuUsage = getTimeWeightedUsage<getPeakGpuUsage>;
constexpr auto getWeightedMeanGpuUsage = getTimeWeightedUsage<getMeanGpuUsage>;
constexpr auto getWeightedGpuMemoryUsage = getTimeWeightedUsage<getGpuMemoryUsage>;

Field makeUsedCpuHoursField()
{
    Amount usedCpu = makeDistributedAmount("used cpu", makeInlineReader<getUsedCpuSeconds>());
    usedCpu.readNodeWeights = getJobstatsWeights<&JobstatsNode::usedCpu>;
    return makeSumField({"cpu_used_hours",
                         "CPU hours used",
                         Unit::Hours,
                         "The CPU time that finished runs consumed, spread evenly over each run.",
                         {Input::UsedCpu}},
                        usedCpu, secondsPerHour);
}

std::vector<Field> makeUsageRatioFields()
{
    constexpr Unit ratio = Unit::Ratio;
    return {
        makeEfficiencyField<getCpuUsage>({"cpu_efficiency",
                                          "CPU efficiency",
                                          ratio,
                                          "CPU time used / (Elapsed × CPUs); over many runs, each is capped at 100%.",
                                          {Input::UsedCpu, Input::Cpus, Input::Elapsed}},
                                         getJobstatsWeights<&JobstatsNode::usedCpu, &JobstatsNode::cpuCount>),
        makeEfficiencyField<getMemoryUsage, getWeightedMemoryUsage>(
            {"mem_efficiency",
             "Memory efficiency",
             ratio,
             "Peak memory / allocated memory; over many runs, each is capped at 100% and weighted by its time.",
             {Input::PeakMemory, Input::Memory}},
            getJobstatsWeights<&JobstatsNode::peakMemory, &JobstatsNode::memoryLimit>),
        makeEfficiencyField<getTimeUsage>({"time_efficiency",
                                           "Time efficiency",
                                           ratio,
                                           "Elapsed / time limit, of finished runs that had a limit.",
                                           {Input::Elapsed, Input::TimeLimit}}),
        makeEfficiencyField<getPeakGpuUsage, getWeightedPeakGpuUsage>(
            {"gpu_utilization",
             "Peak GPU use",
             ratio,
             "Slurm's highest sampled gres/gpuutil / (100 × GPUs), with steps side by side added up.",
             {Input::GpuUtilization, Input::Gpus}}),
        makeEfficiencyField<getMeanGpuUsage, getWeightedMeanGpuUsage>(
            {"gpu_utilization_mean",
             "Mean GPU use",
             ratio,
             "How busy a run's GPUs were on average, where the site runs Jobstats.",
             {Input::MeanGpuUtilization, Input::Gpus}},
            getJobstatsWeights<&JobstatsNode::meanGpuUtilization, &JobstatsNode::measuredGpuCount>),
        makeEfficiencyField<getGpuMemoryUsage, getWeightedGpuMemoryUsage>(
            {"gpu_mem_efficiency",
             "GPU memory efficiency",
             ratio,
             "Peak GPU memory / the size of the GPUs, where Jobstats or the name of their type gives it.",
             {Input::GpuMemoryCapacity}},
            getJobstatsWeights<&JobstatsNode::gpuMemory, &JobstatsNode::gpuMemoryCapacity>),
    };
}

std::vector<Field> makeMeasuredShareFields()
{
    constexpr Unit ratio = Unit::Ratio;
    const auto getGpuSecondsWithMemory = [](const Dataset& data, Row row) {
        return getGpuMemoryUsage(data, row).isMeasured() ? getGpuSeconds(data, row) : 0;
    };
    return {
        makeMeasuredShareField({"cpu_measured_share",
                                "CPU hours measured",
                                ratio,
                                "The share of the CPU hours that CPU efficiency rests on.",
                                {Input::Cpus, Input::Elapsed}},
                               makeMeasuredAmount<getCpuUsage>("cpu_efficiency"), makeCpuAmount()),
        makeMeasuredShareField({"mem_measured_share",
                                "Memory hours measured",
                                ratio,
                                "The share of the memory hours that memory efficiency rests on.",
                                {Input::Memory, Input::Elapsed}},
                               makeMeasuredAmount<getWeightedMemoryUsage>("mem_efficiency"), makeMemoryAmount()),
        makeMeasuredShareField({"gpu_measured_share",
                                "GPU hours measured",
                                ratio,
                                "The share of the GPU hours that peak GPU use rests on.",
                                {Input::Gpus, Input::Elapsed}},
                               makeMeasuredAmount<getWeightedPeakGpuUsage>("gpu_utilization"), makeGpuAmount()),
        makeMeasuredShareField({"gpu_mean_measured_share",
                                "GPU hours with a mean",
                                ratio,
                                "The share of the GPU hours that mean GPU use rests on.",
                                {Input::Gpus, Input::Elapsed}},
                               makeMeasuredAmount<getWeightedMeanGpuUsage>("gpu_utilization_mean"), makeGpuAmount()),
        makeMeasuredShareField({"gpu_mem_measured_share",
                                "GPU hours with memory measured",
                                ratio,
                                "The share of the GPU hours that GPU memory efficiency rests on.",
                                {Input::Gpus, Input::Elapsed}},
                               makeDistributedAmount("gpu with memory", makeRunReader(getGpuSecondsWithMemory)),
                               makeGpuAmount()),
    };
}

std::vector<Field> makeSourceShareFields()
{
    constexpr Unit ratio = Unit::Ratio;
    return {
        makeSourceShareField<getCpuUsage>({"cpu_jobstats_share",
                                           "CPU efficiency from Jobstats",
                                           ratio,
                                           "The share of CPU efficiency that rests on Jobstats; the rest is Slurm's.",
                                           {Input::UsedCpu}},
                                          "cpu_efficiency", &DerivedColumns::cpuSource, UsageSource::Jobstats),
        makeSourceShareField<getWeightedMemoryUsage>(
            {"mem_jobstats_share",
             "Memory efficiency from Jobstats",
             ratio,
             "The share of memory efficiency that rests on Jobstats; the rest is Slurm's.",
             {Input::PeakMemory}},
            "mem_efficiency", &DerivedColumns::memorySource, UsageSource::Jobstats),
        makeSourceShareField<getWeightedGpuMemoryUsage>(
            {"gpu_mem_jobstats_share",
             "GPU memory efficiency from Jobstats",
             ratio,
             "The share of GPU memory efficiency that rests on Jobstats; the rest is Slurm's.",
             {Input::GpuMemoryCapacity}},
            "gpu_mem_efficiency", &DerivedColumns::gpuMemorySource, UsageSource::Jobstats),
        makeSourceShareField<getWeightedMemoryUsage>(
            {"mem_lower_bound_share",
             "Memory efficiency from lower bounds",
             ratio,
             "The share of memory efficiency that rests on MaxRSS without NTasks, which counts only one task.",
             {Input::PeakMemory}},
            "mem_efficiency", &DerivedColumns::memorySource, UsageSource::LargestTask),
    };
}

} // namespace

std::vector<Field> makeEfficiencyMeasures()
{
    std::vector<Field> fields = {makeUsedCpuHoursField()};
    for (const auto makeFields : {makeUsageRatioFields, makeMeasuredShareFields, makeSourceShareFields})
        fields.append_range(makeFields());
    return fields;
}

} // namespace corehours
