// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/seff_report.h"

#include "model/analysis/node_shares.h"
#include "model/data/allocation_fallbacks.h"
#include "model/query/usage_sources.h"
#include "model/query/value_format.h"
#include "model/slurm/job_state.h"

#include <charconv>
#include <cmath>

namespace corehours {
namespace {

const char* const seffUnknownText = "unknown";

/// Formats with two decimals and rounds half to even, like printf; QString::number rounds half up.
QString formatSeffDecimal(double number)
{
    char digits[400];
    return QString::fromLatin1(
        digits, std::to_chars(digits, std::end(digits), number, std::chars_format::fixed, 2).ptr - digits);
}

QString formatSeffDuration(double seconds)
{
    return isKnown(seconds) ? QString::fromStdString(formatClock(std::uint64_t(seconds))) : seffUnknownText;
}

QString formatSeffSize(double bytes)
{
    static constexpr const char* units[] = {"KB", "MB", "GB", "TB", "PB", "EB"};
    if (!isKnown(bytes))
        return seffUnknownText;
    if (bytes == 0)
        return "0.00 MB";
    double size = bytes / 1024;
    std::size_t unitIndex = 0;
    for (; size >= 1024 && unitIndex + 1 < std::size(units); ++unitIndex)
        size /= 1024;
    return formatSeffDecimal(size) + u' ' + units[unitIndex];
}

QString formatSeffCount(double count)
{
    return std::isfinite(count) ? QString::number(qulonglong(count)) : seffUnknownText;
}

/// Returns `12.34% of <totalText>`.
QString formatSeffEfficiency(double used, double allocated, const QString& totalText)
{
    if (!isKnown(allocated))
        return seffUnknownText;
    const double percent = used / allocated * 100;
    return std::isfinite(percent) ? formatSeffDecimal(percent) + "% of " + totalText
                                  : QString("%1 (%2)").arg(seffUnknownText, totalText);
}

bool hasNeverStarted(const Dataset& data, Row run)
{
    return data.runs.neverStarted[run] == Flag::Yes;
}

double getSeffCoreSeconds(const Dataset& data, Row run)
{
    return hasNeverStarted(data, run) ? 0
                                      : toDoubleOrNan(data.runs.elapsed[run]) * toDoubleOrNan(data.runs.cpuCount[run]);
}

QStringList formatSeffIdentityLines(const Dataset& data, Row run)
{
    const RunColumns& runs = data.runs;
    const Dictionaries& dictionaries = *data.dictionaries;
    const auto formatOrUnknown = [](const QString& text) {
        return text.isEmpty() ? QString(seffUnknownText) : replaceControlCharacters(text);
    };

    const bool hasRawId = isKnown(runs.rawId[run]);
    QStringList lines = {"Job ID: " +
                         (hasRawId ? QString::number(runs.rawId[run]) : formatOrUnknown(data.formatJobId(run)))};
    if (runs.idKind[run] == IdKind::ArrayTask || runs.idKind[run] == IdKind::PendingArrayTasks)
        lines.append("Array Job ID: " + replaceControlCharacters(data.formatJobId(run)));
    lines.append("Cluster: " + formatOrUnknown(dictionaries.cluster.text(runs.cluster[run])));
    lines.append("User/Group: " + formatOrUnknown(dictionaries.user.text(runs.user[run])) + u'/' +
                 replaceControlCharacters(dictionaries.group.text(runs.group[run])));
    lines.append("State: " + formatOrUnknown(dictionaries.state.text(runs.state[run])));
    if (isKnown(runs.exitCode[run]) && !isUnfinishedState(dictionaries.state[runs.state[run]]))
        lines.back() += QString(" (exit code %1)").arg(runs.exitCode[run] >> 8);

    const double cpus = hasNeverStarted(data, run) ? 0 : toDoubleOrNan(runs.cpuCount[run]);
    const double nodes = toDoubleOrNan(runs.nodeCount[run]);
    if (cpus > 1 && nodes > 0)
        lines << "Nodes: " + formatSeffCount(nodes) << "Cores per node: " + formatSeffCount(cpus / nodes);
    else
        lines << "Cores: " + formatSeffCount(cpus);
    return lines;
}

QStringList formatSeffCpuLines(const Dataset& data, Row run)
{
    const double used = std::floor(toDoubleOrNan(data.derived.usedCpu[run]) / microsPerSecond + 0.5);
    const double allocated = getSeffCoreSeconds(data, run);
    return {"CPU Utilized: " + formatSeffDuration(used),
            "CPU Efficiency: " +
                formatSeffEfficiency(used, allocated, formatSeffDuration(allocated) + " core-walltime"),
            "Job Wall-clock time: " +
                formatSeffDuration(hasNeverStarted(data, run) ? 0 : toDoubleOrNan(data.runs.elapsed[run]))};
}

/// Returns the ratio of the maximum to the mean task memory in the step with the run's peak memory. NaN unless that
/// step has several tasks.
double computeMaxToMeanTaskMemory(const Dataset& data, Row run)
{
    const auto [first, end] = data.stepRange(run);
    for (Row step = first; step < end; ++step) {
        if (getStepPeakMemory(data, step) != data.derived.peakMemory[run])
            continue;
        const double taskCount = toDoubleOrNan(data.steps.taskCount[step]);
        const double mean = toDoubleOrNan(data.steps.totalMemory[step]) / taskCount;
        return taskCount > 1 ? divideOrUnknown(toDoubleOrNan(data.steps.maxRss[step]), mean) : unknown<double>;
    }
    return unknown<double>;
}

QStringList formatSeffMemoryLines(const Dataset& data, Row run)
{
    const double used = toDoubleOrNan(data.derived.peakMemory[run]);
    const double allocated = toDoubleOrNan(data.derived.memory[run]) * bytesPerMebibyte;
    const bool isPerCore = data.runs.memoryBasis[run] == MemoryBasis::PerCpu;
    const double allocatedPerUnit =
        allocated / toDoubleOrNan(isPerCore ? data.runs.cpuCount[run] : data.runs.nodeCount[run]);

    QString totalText = formatSeffSize(allocated);
    if (std::isfinite(allocatedPerUnit) && isKnown(used))
        totalText += QString(" (%1/%2)").arg(formatSeffSize(allocatedPerUnit), isPerCore ? "core" : "node");
    const QString qualifier = data.derived.memorySource[run] == UsageSource::LargestTask ? "at least " : "";
    QStringList lines = {"Memory Utilized: " + qualifier + formatSeffSize(used),
                         "Memory Efficiency: " + (allocated > 0 ? qualifier : QString()) +
                             formatSeffEfficiency(used, allocated, totalText)};
    if (const double ratio = computeMaxToMeanTaskMemory(data, run); isKnown(used) && isKnown(ratio) && ratio != 1)
        lines.append("The task which had the largest memory consumption differs by " + formatSeffDecimal(100 * ratio) +
                     "% from the average task max memory consumption");
    return lines;
}

} // namespace

QString formatSeffReport(const Dataset& data, Row run)
{
    QStringList lines = formatSeffIdentityLines(data, run);
    if (data.dictionaries->state[data.runs.state[run]] == "PENDING")
        lines.append("Efficiency not available for jobs in the PENDING state.");
    else
        lines << formatSeffCpuLines(data, run) << formatSeffMemoryLines(data, run);
    QStringList jobstatsMetrics;
    if (data.derived.cpuSource[run] == UsageSource::Jobstats)
        jobstatsMetrics << "CPU";
    if (data.derived.memorySource[run] == UsageSource::Jobstats)
        jobstatsMetrics << "Memory";
    if (!jobstatsMetrics.isEmpty())
        lines.append("Measured by Jobstats: " + jobstatsMetrics.join(", "));
    return lines.join(u'\n');
}

QStringList getRunWarnings(const Dataset& data, Row run)
{
    QStringList warnings;
    if (!hasNeverStarted(data, run) && isUnfinishedState(data.dictionaries->state[data.runs.state[run]]))
        warnings.append("The job has not ended, and Slurm records what a job used only when it does.");

    for (const QString& sentence : describeFallbacks(data.runs.fallbacks[run], "this run"))
        warnings.append(sentence + u'.');

    // Elapsed has a resolution of 1 second, and a core's second hardware thread can double the CPU time.
    const double cpus = toDoubleOrNan(data.runs.cpuCount[run]);
    const double used = toDoubleOrNan(data.derived.usedCpu[run]) / microsPerSecond;
    const double maxCpuSeconds = getSeffCoreSeconds(data, run) + cpus;
    if (used > 2 * maxCpuSeconds)
        warnings.append("This CPU efficiency is implausible: the record is wrong, or the job ran on CPUs that were not "
                        "its own. Totals count it as 100%.");
    else if (used > 1.05 * maxCpuSeconds)
        warnings.append(
            "The CPU efficiency is over 100%, as when a job uses both threads of its cores. Totals count it "
            "as 100%.");

    const Count nodes = data.runs.nodeCount[run];
    if (isKnown(nodes) && nodes > 1 && hasOnlyScriptUsage(data, run))
        warnings.append(QString("Only 1 of its %1 nodes was measured: the job had no step but its script, so work on "
                                "the other nodes is not counted.")
                            .arg(nodes));
    if (data.derived.memorySource[run] == UsageSource::LargestTask)
        warnings.append("The memory is a lower bound: without NTasks, only the largest task of a step is known.");
    if (const GpuUsageDefect defect = data.derived.gpuUsageDefect[run];
        defect != GpuUsageDefect::None && !isKnown(data.derived.meanGpuUtilization[run]))
        warnings.append("The GPU use is unknown: " + describeGpuUsageDefect(defect) + u'.');
    return warnings;
}

QString formatSeffReportWithWarnings(const Dataset& data, Row run)
{
    QString text = formatSeffReport(data, run) + u'\n';
    for (const QString& warning : getRunWarnings(data, run))
        text += "WARNING: " + warning + u'\n';
    return text;
}

} // namespace corehours
