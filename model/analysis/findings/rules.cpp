// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"

#include "model/query/field.h"
#include "model/query/value_format.h"

namespace corehours {
namespace {

using OptionalRuleResult = std::optional<RuleResult>;

/// Returns the nearest-rank median of `values`.
double computeEvidenceMedian(std::vector<double> values)
{
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

QString formatMedian(const std::vector<double>& values, Unit unit)
{
    return formatValue(computeEvidenceMedian(values), unit, FormatStyle::Compact);
}

/// A run that was terminated by a signal may lack the CPU time of its child processes.
bool hasReliableCpuUsage(const RunMetrics& run)
{
    return run.isCompleted() && isKnown(run.busyCpus) && run.cpus > 0 && !run.usesOnlyFirstNode;
}

double getRunCoreCount(const RunMetrics& run)
{
    return std::max(1.0, double(run.cpus) / run.threadsPerCore);
}

bool isSerialOnManyCores(const RunMetrics& run, const RuleContext& ruleContext)
{
    constexpr double maxSerialBusyCpus = 1.1;
    return getRunCoreCount(run) >= ruleContext.thresholds.minSerialCoreCount && run.busyCpus <= maxSerialBusyCpus;
}

OptionalRuleResult evaluateSerialRule(const RunMetrics& run, const RuleContext& ruleContext)
{
    if (!hasReliableCpuUsage(run) || getRunCoreCount(run) < ruleContext.thresholds.minSerialCoreCount)
        return {};
    return RuleResult{isSerialOnManyCores(run, ruleContext), run.cpus - double(run.threadsPerCore), run.cpus,
                      run.busyCpus};
}

QString describeSerialEvidence(const Evidence& evidence)
{
    return QString("kept no more than one core busy, of typically %1 CPUs held")
        .arg(formatMedian(evidence.allocated, Unit::Count));
}

OptionalRuleResult evaluateCpuEfficiencyRule(const RunMetrics& run, const RuleContext& ruleContext)
{
    if (!hasReliableCpuUsage(run))
        return {};
    const double efficiency = run.busyCpus / getRunCoreCount(run);
    const bool isLow = efficiency < ruleContext.thresholds.cpuPercent / 100 && !isSerialOnManyCores(run, ruleContext);
    return RuleResult{isLow, run.cpus * (1 - efficiency), getRunCoreCount(run), efficiency};
}

QString describeCpuEfficiencyEvidence(const Evidence& evidence)
{
    const bool hasThreads =
        std::ranges::any_of(evidence.runs, [](const RunMetrics* run) { return run->threadsPerCore > 1; });
    return QString("typically used %1 of %2 %3%4")
        .arg(formatMedian(evidence.used, Unit::Ratio), formatMedian(evidence.allocated, Unit::Count),
             computeEvidenceMedian(evidence.allocated) == 1 ? "core" : "cores",
             hasThreads ? ", counting one busy thread as a full core" : "");
}

OptionalRuleResult evaluateMemoryRule(const RunMetrics& run, const RuleContext& ruleContext)
{
    const double nodeCount = valueOr(run.nodes, 1);
    if (!run.isCompleted() || !isKnown(run.peakNodeMemory) || !(run.memory > 0) || !(run.cpus > 0))
        return {};
    const double memoryPerCpu = valueOr(double(run.memoryPerCpu), ruleContext.thresholds.gibibytesPerCpu * 1024);
    const double requiredMemory = std::max(double(run.peakNodeMemory), ruleContext.maxOutOfMemoryMebibytes) * nodeCount;
    // Requests are round numbers, so up to 1.25 times the CPUs' share of memory is tolerated.
    const bool exceedsCpuShare = !run.hasExclusiveNodes && run.memory > 1.25 * run.cpus * memoryPerCpu;
    return RuleResult{exceedsCpuShare && requiredMemory < run.memory * ruleContext.thresholds.memoryPercent / 100,
                      (run.memory - std::max(requiredMemory, run.cpus * memoryPerCpu)) / memoryPerCpu,
                      double(run.memory) * bytesPerMebibyte, run.peakNodeMemory * nodeCount * bytesPerMebibyte};
}

QString describeMemoryEvidence(const Evidence& evidence)
{
    return QString("typically held %1 of memory, more than comes with their cores, and peaked at %2")
        .arg(formatMedian(evidence.allocated, Unit::Bytes), formatMedian(evidence.used, Unit::Bytes));
}

OptionalRuleResult evaluateTimeLimitRule(const RunMetrics& run, const RuleContext& ruleContext)
{
    if (!(run.isCompleted() || run.outcome == RunOutcome::TimedOut) || !(run.timeLimit > 0) || !(run.cpus > 0))
        return {};
    const Thresholds& thresholds = ruleContext.thresholds;
    return RuleResult{std::max(double(run.elapsed), ruleContext.maxTimeoutSeconds) <
                          run.timeLimit * thresholds.timePercent / 100,
                      run.cpus * thresholds.timeWastePercent / 100, run.timeLimit, run.elapsed};
}

QString describeTimeLimitEvidence(const Evidence& evidence)
{
    return QString("typically asked for %1 and finished in %2, which makes them harder to schedule")
        .arg(formatMedian(evidence.allocated, Unit::Seconds), formatMedian(evidence.used, Unit::Seconds));
}

OptionalRuleResult evaluateIdleGpuRule(const RunMetrics& run, const RuleContext& ruleContext)
{
    if (run.gpus == 0 || !isKnown(run.busyGpus))
        return {};
    const double utilization = run.busyGpus / run.gpus;
    return RuleResult{utilization < ruleContext.thresholds.gpuPercent / 100, run.gpus * (1 - utilization), run.gpus,
                      utilization};
}

QString describeIdleGpuEvidence(const Evidence& evidence)
{
    const auto meanCount = std::ranges::count(evidence.runs, true, &RunMetrics::hasMeanGpuUsage);
    return QString(meanCount == 0 ? "typically held %1 %2, whose use never rose above %3"
                   : meanCount == std::ssize(evidence.runs)
                       ? "typically held %1 %2, whose mean use by Jobstats was at most %3"
                       : "typically held %1 %2, whose use (Jobstats' mean, else Slurm's peak) was at most %3")
        .arg(formatMedian(evidence.allocated, Unit::Count),
             computeEvidenceMedian(evidence.allocated) == 1 ? "GPU" : "GPUs",
             formatValue(std::ranges::max(evidence.used), Unit::Ratio, FormatStyle::Compact));
}

OptionalRuleResult evaluateSingleNodeRule(const RunMetrics& run, const RuleContext&)
{
    if (!(run.nodes > 1) || !isKnown(run.busyCpus) || !(run.cpus > 0) || run.hasUnknownNodeUsage)
        return {};
    return RuleResult{run.usesOnlyFirstNode, run.cpus * (1 - 1.0 / run.nodes), run.nodes, 1};
}

QString describeSingleNodeEvidence(const Evidence& evidence)
{
    return QString(std::ranges::all_of(evidence.runs, &RunMetrics::hasJobstatsByNode)
                       ? "typically held %1 nodes, of which Jobstats saw only one at work"
                       : "typically held %1 nodes and were measured on one, so the others sat idle or were reached "
                         "without srun")
        .arg(formatMedian(evidence.allocated, Unit::Count));
}

OptionalRuleResult evaluateRepeatedFailureRule(const RunMetrics& run, const RuleContext&)
{
    if (run.outcome == RunOutcome::Interrupted || run.outcome == RunOutcome::Running || !(run.cpus > 0))
        return {};
    return RuleResult{!run.isCompleted(), run.cpus, run.elapsed, 0};
}

QString describeRepeatedFailureEvidence(const Evidence& evidence)
{
    const std::pair<RunOutcome, const char*> outcomeLabels[] = {{RunOutcome::Failed, "ended in an error"},
                                                                {RunOutcome::TimedOut, "timed out"},
                                                                {RunOutcome::OutOfMemory, "ran out of memory"}};
    QStringList counts;
    for (const auto& [outcome, label] : outcomeLabels) {
        const auto count = std::ranges::count(evidence.runs, outcome, &RunMetrics::outcome);
        if (count == std::ssize(evidence.runs))
            return QString("%1, typically after %2").arg(label, formatMedian(evidence.allocated, Unit::Seconds));
        if (count > 0)
            counts << formatValue(double(count), Unit::Count, FormatStyle::Table) + u' ' + label;
    }
    return QString("failed (%1), typically after %2")
        .arg(counts.join(", "), formatMedian(evidence.allocated, Unit::Seconds));
}

} // namespace

const std::vector<Rule>& getAllRules()
{
    static const std::vector<Rule> rules{
        {"serial",
         "Serial program on many cores",
         "A completed run without GPUs held {serial_cores} cores or more and kept at most 1.1 busy on average. At "
         "stake: the CPU hours of all its cores but one.",
         "CPU hours",
         {"cpu_efficiency"},
         "cpu_efficiency",
         evaluateSerialRule,
         describeSerialEvidence,
         true},
        {"low_cpu",
         "Low CPU efficiency",
         "A completed run without GPUs used less than {cpu_percent} of its cores, and is not serial. On nodes with two "
         "threads a core, one busy thread counts as a full core. At stake: the CPU hours of the unused cores.",
         "CPU hours",
         {"cpu_efficiency"},
         "cpu_efficiency",
         evaluateCpuEfficiencyRule,
         describeCpuEfficiencyEvidence,
         true},
        {"memory",
         "Far more memory than used",
         "A completed run peaked below {memory_percent} of its memory, with steps side by side added up, and so did "
         "any request with which the job ran out of memory. Whole nodes are exempt, and so is up to 1.25 times the "
         "memory that comes with the cores ({gib_per_cpu} a CPU on unlisted nodes). At stake: the hours of the other "
         "CPUs whose memory it held.",
         "CPU hours",
         {"mem_efficiency", "cpu_hours"},
         "mem_efficiency",
         evaluateMemoryRule,
         describeMemoryEvidence},
        {"time_limit",
         "Time limit far above the run time",
         "A completed run took less than {time_percent} of its limit, and no run of the job timed out after longer. "
         "Slurm frees what a run does not use, but cannot fit it into short gaps, so only {time_stake_percent} of its "
         "CPU hours count as at stake.",
         "CPU hours",
         {"time_efficiency", "cpu_hours"},
         "time_efficiency",
         evaluateTimeLimitRule,
         describeTimeLimitEvidence},
        {"idle_gpu",
         "GPUs held but idle",
         "The use of a finished run's GPUs was below {gpu_percent}: Jobstats' mean, else the highest that Slurm "
         "recorded. At stake: the unused GPU hours.",
         "GPU hours",
         {"gpu_use"},
         "gpu_use",
         evaluateIdleGpuRule,
         describeIdleGpuEvidence},
        {"one_node",
         "Several nodes, measured on one",
         "A finished run held several nodes, all its steps ran on the same one, and its CPU time fits that node; or "
         "Jobstats saw only one at work. At "
         "stake: the CPU hours of the other nodes.",
         "CPU hours",
         {"cpu_efficiency", "alloc_nodes"},
         "alloc_nodes",
         evaluateSingleNodeRule,
         describeSingleNodeEvidence},
        {"repeated_failure",
         "Failing again and again",
         "Runs of one job, from {least_runs} submissions or more, failed, timed out or ran out of memory; "
         "{failure_streak} submissions in a row are enough, whatever their share. Cancelled runs and lost nodes do "
         "not count. At stake: the CPU hours of the failed runs.",
         "CPU hours",
         {"state", "application", "cpu_hours"},
         {},
         evaluateRepeatedFailureRule,
         describeRepeatedFailureEvidence,
         false,
         true},
    };
    return rules;
}

QString describeRule(const Rule& rule, const Site& site)
{
    return substituteThresholds(rule.descriptionTemplate, Thresholds::fromSite(site));
}

QString describeCommonRuleConditions(const Site& site)
{
    return substituteThresholds(
        "A finding takes {least_runs} such runs of one user and application, which are at least "
        "{habit_percent} of those that the rule could judge, and {least_hours} at stake. Runs "
        "shorter than {shortest_minutes} are not judged.",
        Thresholds::fromSite(site));
}

QStringList findMissingInputs(const QueryEngine& engine, const Rule& rule)
{
    return findMissingInputs(engine, rule.requiredFields);
}

} // namespace corehours
