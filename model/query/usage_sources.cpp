// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/usage_sources.h"

#include "model/query/group_by.h"
#include "model/query/value_format.h"

namespace corehours {
namespace {

double queryUsageShare(const QueryContext& context, const QString& key)
{
    return valueOr(groupBy(context, {{}, {key}})[key].numbers.front(), 0);
}

QString describeJobstatsShare(const QueryContext& context, const QString& subject, const QString& shareKey)
{
    const double share = groupBy(context, {{}, {shareKey}})[shareKey].numbers.front();
    if (!isKnown(share))
        return {};
    if (share == 0 || share > 1 - 1e-9)
        return subject + " from " + getUsageSourceName(share == 0 ? UsageSource::Slurm : UsageSource::Jobstats);
    return QStringLiteral("%1 from Jobstats for %2 of the measured hours, else from Slurm")
        .arg(subject, formatPercentPhrase(share));
}

} // namespace

QString getUsageSourceName(UsageSource source)
{
    return source == UsageSource::Jobstats      ? QStringLiteral("Jobstats")
           : source == UsageSource::LargestTask ? QStringLiteral("Slurm (a lower bound)")
                                                : QStringLiteral("Slurm");
}

QString describeGpuUsageDefect(GpuUsageDefect defect)
{
    return defect == GpuUsageDefect::MigSlice       ? QStringLiteral("Slurm cannot measure MIG slices of a GPU")
           : defect == GpuUsageDefect::SlurmRelease ? QStringLiteral("Slurm before 24.05.1 recorded GPU use wrongly")
                                                    : QString();
}

QStringList describeGpuUsageDefects(const Dataset& data)
{
    const Column<GpuUsageDefect>& defects = data.derived.gpuUsageDefect;
    QStringList descriptions;
    for (const GpuUsageDefect defect : {GpuUsageDefect::MigSlice, GpuUsageDefect::SlurmRelease}) {
        for (Row row = 0, end = defects.isAllUnknown() ? 0 : data.size(); row < end; ++row) {
            if (defects[row] == defect) {
                descriptions << describeGpuUsageDefect(defect);
                break;
            }
        }
    }
    return descriptions;
}

QStringList getUsageSourceCaveats(const QueryContext& context, const QStringList& keys)
{
    const auto dependsOn = [&](Input input) {
        return std::ranges::any_of(keys, [&](const QString& key) {
            const Field& field = getField(key);
            return std::ranges::contains(field.requiredInputs, input) &&
                   findMissingInputs(context.engine, field).isEmpty();
        });
    };
    const Dataset& data = context.data();
    const bool hasJobstats = !data.runs.jobstats.isAllUnknown();
    QStringList caveats;
    if (hasJobstats && dependsOn(Input::UsedCpu))
        caveats << describeJobstatsShare(context, "CPU time", "cpu_jobstats_share");
    if (hasJobstats && dependsOn(Input::PeakMemory))
        caveats << describeJobstatsShare(context, "Memory", "mem_jobstats_share");
    if (hasJobstats && (dependsOn(Input::GpuMemory) || dependsOn(Input::GpuMemoryCapacity)))
        caveats << describeJobstatsShare(context, "GPU memory", "gpu_mem_jobstats_share");
    if (dependsOn(Input::MeanGpuUtilization))
        caveats << QStringLiteral("Mean GPU use from Jobstats");
    if (hasJobstats && dependsOn(Input::GpuUtilization))
        caveats << QStringLiteral("Peak GPU use from Slurm");
    if (!data.derived.gpuUsageDefect.isAllUnknown() && dependsOn(Input::GpuUtilization) &&
        queryUsageShare(context, "gpu_measured_share") < 1 - 1e-9)
        caveats << describeGpuUsageDefects(data);
    if (!data.derived.memorySource.isAllUnknown() && dependsOn(Input::PeakMemory)) {
        if (const double share = queryUsageShare(context, "mem_lower_bound_share"); share > 0)
            caveats << QStringLiteral("Memory use is at least this: without NTasks, %1 of the measured hours count "
                                      "only the largest task")
                           .arg(formatPercentPhrase(share));
    }
    caveats.removeAll(QString());
    return caveats;
}

QString getGpuUseCaveat(const QueryContext& context)
{
    const double meanShare = context.data().derived.meanGpuUtilization.isAllUnknown()
                                 ? 0
                                 : queryUsageShare(context, "gpu_mean_measured_share");
    return meanShare == 0 ? QStringLiteral("Use is the peak, so the average is lower")
           : meanShare > 1 - 1e-9
               ? QStringLiteral("GPU use is Jobstats' mean")
               : QStringLiteral("GPU use is Jobstats' mean for %1 of the GPU hours, else Slurm's peak")
                     .arg(formatPercentPhrase(meanShare));
}

} // namespace corehours
