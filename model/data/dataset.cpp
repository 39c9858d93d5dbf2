// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/dataset.h"

namespace corehours {

QString Dataset::formatJobId(Row run) const
{
    const QString number = QString::number(runs.idNumber[run]);
    const QString text = dictionaries->idText.text(runs.idText[run]);
    switch (runs.idKind[run]) {
    case IdKind::Plain:
        return number;
    case IdKind::ArrayTask:
        return number + '_' + QString::number(runs.idIndex[run]);
    case IdKind::PendingArrayTasks:
        return number + "_[" + text + (text.endsWith('+') ? "" : "]");
    case IdKind::Component:
        return number + '+' + QString::number(runs.idIndex[run]);
    case IdKind::None:
        break;
    }
    return isKnown(runs.rawId[run]) ? QString::number(runs.rawId[run]) : text;
}

bool Dataset::hasQualifiedNames() const
{
    QStringList names = clusters;
    if (!hosts.empty())
        names << dictionaries->cluster.text(hosts.front().cluster) << dictionaries->cluster.text(hosts.back().cluster);
    names.removeDuplicates();
    return names.size() > 1;
}

Coverage Dataset::computeTotalCoverage() const
{
    Coverage totalCoverage;
    for (const auto& [cluster, clusterCoverage] : coverage) {
        for (const TimeRange range : clusterCoverage.ranges())
            totalCoverage.add(range);
    }
    return totalCoverage;
}

bool Dataset::isLimitedToAccounts() const
{
    return std::ranges::any_of(sources, &SourceInfo::isLimitedToAccounts) &&
           std::ranges::all_of(
               sources, [](const SourceInfo& source) { return source.isLimitedToAccounts || source.runCount == 0; });
}

bool Dataset::includesAllUsers() const
{
    // An export that only duplicates runs of a database does not make the data incomplete.
    Coverage completeCoverage;
    for (const SourceInfo& source : sources) {
        if (source.includesAllUsers && source.window)
            completeCoverage.add(*source.window);
    }
    return !completeCoverage.isEmpty() && std::ranges::all_of(sources, [&](const SourceInfo& source) {
        return source.runCount == source.duplicateCount || source.includesAllUsers ||
               (clusters.size() == 1 && source.window && completeCoverage.covers(*source.window));
    });
}

Count getStepCpuCount(const Dataset& data, Row step)
{
    return valueOr(data.tres[toIndex(data.steps.allocTres[step])].cpuCount, data.steps.cpuCount[step]);
}

Bytes getStepPeakMemory(const Dataset& data, Row step)
{
    const StepColumns& steps = data.steps;
    if (const Bytes total = steps.totalMemory[step]; isKnown(total))
        return total;
    const Bytes maxTaskMemory = steps.maxRss[step];
    if (!isKnown(maxTaskMemory))
        return maxTaskMemory;
    if (const Count taskCount = steps.taskCount[step]; isKnown(taskCount) && taskCount > 0)
        return double(maxTaskMemory) * taskCount < 1e18 ? maxTaskMemory * taskCount : unknown<Bytes>;
    const Count cpuCount = valueOr(getStepCpuCount(data, step), data.runs.cpuCount[steps.run[step]]);
    return steps.id[step] < firstNumberedStep || cpuCount == 1 ? maxTaskMemory : unknown<Bytes>;
}

Micros getStepUsedCpu(const Dataset& data, Row step)
{
    const Micros total = data.steps.totalCpu[step];
    return isKnown(total) && total > 0 ? total : valueOr(data.steps.usageCpu[step], total);
}

} // namespace corehours
