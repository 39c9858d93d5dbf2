// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/query/reference_measures.h"

#include <cmath>
#include <numeric>
#include <set>

namespace corehours::test {
namespace {

using ReferenceLabels = std::map<QString, QString>;

const double referenceNan = std::nan("");

struct ReferenceDay {
    qint64 from = 0;
    qint64 to = 0;
    ReferenceLabels labels;

    double computeOverlap(qint64 start, qint64 end) const
    {
        return double(std::max<qint64>(0, std::min(end, to) - std::max(start, from)));
    }
    bool contains(qint64 timestamp) const { return timestamp >= from && timestamp < to; }
};

std::vector<ReferenceDay> splitIntoReferenceDays(const ViewState& view)
{
    std::vector<ReferenceDay> days;
    for (QDate date = QDateTime::fromSecsSinceEpoch(view.range.from, view.zone).date();; date = date.addDays(1)) {
        ReferenceDay day = {std::max<qint64>(view.range.from, date.startOfDay(view.zone).toSecsSinceEpoch()),
                            std::min<qint64>(view.range.to, date.addDays(1).startOfDay(view.zone).toSecsSinceEpoch())};
        if (day.from >= view.range.to)
            return days;
        const QDate thursday = date.addDays(4 - date.dayOfWeek());
        day.labels = {
            {"day", date.toString("yyyy-MM-dd")},
            {"week", QString("%1-W%2").arg(thursday.year()).arg((thursday.dayOfYear() + 6) / 7, 2, 10, QChar('0'))},
            {"month", date.toString("yyyy-MM")},
            {"quarter", QString("%1-Q%2").arg(date.year()).arg((date.month() - 1) / 3 + 1)},
            {"year", date.toString("yyyy")}};
        days.push_back(day);
    }
}

bool matchesReferenceFilters(const ViewState& view, const ReferenceLabels& labels)
{
    return std::ranges::all_of(view.filters, [&](const Filter& filter) {
        const auto label = labels.find(filter.key);
        if (label == labels.end())
            return true;
        const bool isSubaccount =
            filter.key == "account" && label->second == "lasers" && filter.values.contains("optics");
        return (filter.values.contains(label->second) || isSubaccount) != filter.exclude;
    });
}

QStringList makeReferenceGroupKey(const QStringList& dimensions, const ReferenceLabels& labels)
{
    QStringList group;
    for (const QString& key : dimensions) {
        const QString label = labels.contains(key) ? labels.at(key) : "*";
        const bool isQualified =
            (key == "node" || key == "partition") && !dimensions.contains("cluster") && !label.isEmpty();
        group.append(isQualified ? labels.at("cluster") + '/' + label : label);
    }
    return group;
}

/// Returns the share of `run` in each group that it belongs to on `day`.
std::map<QStringList, double> computeReferenceShares(const ReferenceRun& run, const ReferenceDay& day,
                                                     const ViewState& view, const QStringList& dimensions)
{
    const QDateTime submitTime = QDateTime::fromSecsSinceEpoch(run.jobSubmit, view.zone);
    ReferenceLabels labels = {{"cluster", run.cluster},
                              {"account", run.account},
                              {"user", run.user},
                              {"group", run.group},
                              {"partition", run.partition},
                              {"qos", run.qos},
                              {"state", run.state},
                              {"reservation", ""},
                              {"reason", ""},
                              {"wckey", run.wckey},
                              {"application", run.application},
                              {"weekday", QString::number(submitTime.date().dayOfWeek())},
                              {"hour", submitTime.toString("HH")}};
    labels.insert(day.labels.begin(), day.labels.end());
    const QStringList nodes = run.nodes.isEmpty() ? QStringList{""} : run.nodes;
    const bool hasGpus = run.start != 0 && !run.gpuCountsByType.isEmpty();
    std::map<QStringList, double> shares;
    for (const QString& node : nodes) {
        for (const QString& type : hasGpus ? run.gpuCountsByType.keys() : QStringList{""}) {
            labels["node"] = node;
            labels["gpu_type"] = type;
            if (matchesReferenceFilters(view, labels))
                shares[makeReferenceGroupKey(dimensions, labels)] +=
                    (hasGpus ? double(run.gpuCountsByType[type]) / run.gpuCount() : 1) / double(nodes.size());
        }
    }
    return shares;
}

struct ReferenceTotals {
    ReferenceValues sums;
    std::set<QString> users;
    std::vector<double> waits, durations;
};

/// Returns the amounts of `run` over its entire duration. Unknown amounts are NaN.
ReferenceValues computeReferenceAmounts(const ReferenceRun& run)
{
    const double spanSeconds = run.elapsed + run.suspended;
    const double cpuSeconds = double(run.cpuCount) * run.elapsed;
    const double gpuSeconds = run.gpuCount() * spanSeconds;
    const double gibibyteSeconds = run.allocatedMebibytes / 1024.0 * spanSeconds;
    const double usedCpuSeconds = run.usedCpuSeconds > 0 ? run.usedCpuSeconds : referenceNan;
    const double meteredJoules =
        run.joules * double(run.cpuCount) / double(RandomCluster::cpusPerNode * run.nodes.size());
    ReferenceValues amounts = {
        {"cpu", cpuSeconds},
        {"gpu", gpuSeconds},
        {"mem", gibibyteSeconds},
        {"billing", run.billing * spanSeconds},
        {"node", double(run.nodes.size()) * spanSeconds},
        {"used", usedCpuSeconds},
        {"metered", meteredJoules},
        {"joules",
         run.joules > 0 ? meteredJoules : 1.67 * (usedCpuSeconds * 10 + gpuSeconds * 250 + gibibyteSeconds * 0.3725)},
        {"cost", (cpuSeconds * (run.partition == "long" ? 0.01 : 0.02) + gibibyteSeconds * 0.001 +
                  (run.gpuCountsByType.value("a100") * 2 + run.gpuCountsByType.value("v100") * 0.5) * spanSeconds) /
                     3600}};
    const auto addEfficiencyAmounts = [&](const QString& name, bool isMeasured, double fraction, double weight) {
        amounts[name + " used"] = isMeasured ? std::min(fraction, 1.0) * weight : 0;
        amounts[name + " measured"] = isMeasured ? weight : 0;
    };
    addEfficiencyAmounts("cpu", run.usedCpuSeconds > 0, usedCpuSeconds / cpuSeconds, cpuSeconds);
    addEfficiencyAmounts("mem", run.peakMebibytes > 0, double(run.peakMebibytes) / run.allocatedMebibytes,
                         gibibyteSeconds);
    const double peakGpuUse = run.gpuPercent / 100.0 / run.gpuCount();
    addEfficiencyAmounts("gpu peak", run.gpuPercent >= 0, peakGpuUse, gpuSeconds);
    addEfficiencyAmounts("gpu mean", run.meanGpuPercent >= 0, run.meanGpuPercent / 100.0, gpuSeconds);
    addEfficiencyAmounts("gpu", run.meanGpuPercent >= 0 || run.gpuPercent >= 0,
                         run.meanGpuPercent >= 0 ? run.meanGpuPercent / 100.0 : peakGpuUse, gpuSeconds);
    addEfficiencyAmounts("gpu memory", run.gpuMemoryPercent >= 0, run.gpuMemoryPercent / 100.0,
                         double(run.nodes.size()) * spanSeconds);
    amounts["cpu jobstats"] = amounts["cpu measured"] * run.hasJobstats;
    amounts["mem jobstats"] = amounts["mem measured"] * run.hasJobstats;
    amounts["mem lower bound"] = amounts["mem measured"] * run.isMemoryLowerBound;
    addEfficiencyAmounts("time", run.isFinished() && run.timeLimit > 0, double(run.elapsed) / run.timeLimit,
                         run.timeLimit);

    const bool hasEndedEarly =
        QStringList{"FAILED", "TIMEOUT", "OUT_OF_MEMORY", "NODE_FAIL", "PREEMPTED", "REQUEUED"}.contains(run.state);
    const QString primaryResource = run.gpuCount() > 0 ? "gpu" : "cpu";
    const std::map<QString, QString> splitResources = {
        {"cpu", "cpu"}, {"gpu", "gpu"}, {"mem", "mem"}, {"cost", primaryResource}, {"joules", primaryResource}};
    for (const auto& [name, resource] : splitResources) {
        const double totalAmount = amounts[name];
        const bool hasEfficiency = !hasEndedEarly && amounts[resource + " measured"] > 0;
        const double fraction = hasEfficiency ? amounts[resource + " used"] / amounts[resource + " measured"] : 0;
        amounts[name + " failed"] = totalAmount * hasEndedEarly;
        amounts[name + " productive"] = totalAmount * fraction;
        amounts[name + " unused"] = totalAmount * (hasEfficiency - fraction);
        amounts[name + " unmeasured"] = totalAmount * (!hasEndedEarly && !hasEfficiency);
    }
    return amounts;
}

void accumulateReferenceRun(ReferenceTotals& totals, const ReferenceRun& run, const ReferenceDay& day, double share,
                            const RandomCluster& cluster, const ViewState& view)
{
    const qint64 spanSeconds = run.elapsed + run.suspended;
    const qint64 anchorTime = run.start != 0 ? run.start : run.submit;
    const bool isActive = day.contains(anchorTime) || day.computeOverlap(anchorTime, anchorTime + spanSeconds) > 0;
    if (day.contains(run.jobSubmit))
        totals.sums["jobs"] += run.jobCount;
    if (isActive)
        totals.users.insert(run.user);
    if (isActive && day.contains(std::max<qint64>(anchorTime, view.range.from))) {
        totals.sums["runs"] += 1;
        if (run.start != 0 && run.isFinished())
            totals.durations.push_back(run.elapsed);
    }
    if (day.contains(run.start)) {
        totals.sums["started_runs"] += 1;
        if (!run.isResized)
            totals.waits.push_back(double(run.start - run.submit));
    }
    const qint64 queueExitTime = run.start != 0 ? run.start : run.end != 0 ? run.end : cluster.data->extent.to;
    const double queuedSeconds = share *
                                 day.computeOverlap(std::max<qint64>(run.submit, cluster.window.from),
                                                    std::min<qint64>(queueExitTime, cluster.window.to)) *
                                 std::max(run.jobCount, 1);
    totals.sums["cpu queued"] += queuedSeconds * run.cpuCount;
    totals.sums["gpu queued"] += queuedSeconds * run.gpuCount();
    if (!isActive || run.start == 0)
        return;

    const double dayFraction =
        share * (spanSeconds == 0 ? 1 : day.computeOverlap(run.start, run.start + spanSeconds) / double(spanSeconds));
    const double coveredSeconds = day.computeOverlap(std::max<qint64>(run.start, cluster.window.from),
                                                     std::min<qint64>(run.start + spanSeconds, cluster.window.to));
    for (const auto& [name, amount] : computeReferenceAmounts(run)) {
        totals.sums[name + (std::isnan(amount) ? " unknown" : " known")] += 1;
        totals.sums[name] += std::isnan(amount) ? 0 : amount * dayFraction;
        if (spanSeconds == 0 ? !cluster.window.contains(Time(run.start)) : coveredSeconds == 0)
            continue;
        totals.sums[name + (std::isnan(amount) ? " covered unknown" : " covered known")] += 1;
        totals.sums[name + " covered"] +=
            spanSeconds == 0 || std::isnan(amount) ? 0 : amount * share * coveredSeconds / double(spanSeconds);
    }
}

/// Adds to `sums` the covered seconds of `group`, and the capacity and downtime of its nodes.
void accumulateReferenceCapacity(ReferenceValues& sums, const QStringList& group, const QStringList& dimensions,
                                 const ViewState& view, const RandomCluster& cluster,
                                 const std::vector<ReferenceDay>& days)
{
    const auto isInGroup = [&](const ReferenceLabels& labels) {
        const QStringList groupKey = makeReferenceGroupKey(dimensions, labels);
        return matchesReferenceFilters(view, labels) &&
               std::ranges::equal(groupKey, group,
                                  [](const QString& a, const QString& b) { return a.endsWith('*') || a == b; });
    };
    for (const ReferenceDay& day : days) {
        ReferenceLabels labels = day.labels;
        bool isDayInGroup = matchesReferenceFilters(view, labels);
        for (qsizetype i = 0; i < dimensions.size(); ++i)
            isDayInGroup = isDayInGroup && (!labels.contains(dimensions[i]) || labels[dimensions[i]] == group[i]);
        sums["seconds"] += isDayInGroup ? day.computeOverlap(cluster.window.from, cluster.window.to) : 0;
        for (int nodeIndex = 0; nodeIndex < 2 * RandomCluster::nodeCount && isDayInGroup; ++nodeIndex) {
            const int node = 1 + nodeIndex / 2;
            labels["cluster"] = nodeIndex % 2 == 0 ? "east" : "west";
            labels["node"] = QString("n%1").arg(node);
            labels["partition"] = RandomCluster::getPartitionName(node);
            if (!isInGroup(labels))
                continue;
            ReferenceValues sizes = {{"cpu", RandomCluster::cpusPerNode},
                                     {"mem", RandomCluster::mebibytesPerNode / 1024.0}};
            for (const GpuCount& gpus : RandomCluster::getNodeGpuTypes(node)) {
                ReferenceLabels typeLabels = labels;
                typeLabels["gpu_type"] = QString::fromStdString(gpus.type);
                sizes["gpu"] += isInGroup(typeLabels) ? gpus.count : 0;
            }
            for (const auto& [name, size] : sizes) {
                sums[name + " capacity"] += size * day.computeOverlap(cluster.window.from, cluster.window.to);
                if (node == 2)
                    sums[name + (labels["cluster"] == "east" ? " down" : " planned down")] +=
                        size * day.computeOverlap(cluster.outage.from, cluster.outage.to);
            }
        }
    }
}

double computeReferenceQuantile(std::vector<double> values, int percent)
{
    std::ranges::sort(values);
    return values.empty() ? referenceNan : values[(values.size() * std::size_t(percent) + 99) / 100 - 1];
}

ReferenceValues deriveReferenceMeasures(ReferenceTotals& totals)
{
    ReferenceValues& sums = totals.sums;
    const auto getKnownSum = [&](const QString& name) {
        return sums[name + " unknown"] > 0 && sums[name + " known"] == 0 ? referenceNan : sums[name];
    };
    const auto divideOrNan = [](double numerator, double denominator) {
        return denominator > 0 ? numerator / denominator : referenceNan;
    };
    ReferenceValues measures = {
        {"jobs", sums["jobs"]},
        {"runs", sums["runs"]},
        {"started_runs", sums["started_runs"]},
        {"users", double(totals.users.size())},
        {"cpu_hours", sums["cpu"] / 3600},
        {"cpu_charged_hours", sums["cpu"] / 3600},
        {"gpu_hours", sums["gpu"] / 3600},
        {"mem_gb_hours", sums["mem"] / 3600},
        {"billing_hours", sums["billing"] / 3600},
        {"node_hours", sums["node"] / 3600},
        {"cpu_used_hours", getKnownSum("used") / 3600},
        {"cpu_efficiency", divideOrNan(sums["cpu used"], sums["cpu measured"])},
        {"mem_efficiency", divideOrNan(sums["mem used"], sums["mem measured"])},
        {"time_efficiency", divideOrNan(sums["time used"], sums["time measured"])},
        {"gpu_utilization", divideOrNan(sums["gpu peak used"], sums["gpu peak measured"])},
        {"gpu_utilization_mean", divideOrNan(sums["gpu mean used"], sums["gpu mean measured"])},
        {"gpu_mem_efficiency", divideOrNan(sums["gpu memory used"], sums["gpu memory measured"])},
        {"gpu_mean_measured_share", divideOrNan(sums["gpu mean measured"], sums["gpu"])},
        {"gpu_mem_measured_share", divideOrNan(sums["gpu mean measured"], sums["gpu"])},
        {"cpu_jobstats_share", divideOrNan(sums["cpu jobstats"], sums["cpu measured"])},
        {"mem_jobstats_share", divideOrNan(sums["mem jobstats"], sums["mem measured"])},
        {"gpu_mem_jobstats_share", divideOrNan(sums["gpu memory measured"], sums["gpu memory measured"])},
        {"mem_lower_bound_share", divideOrNan(sums["mem lower bound"], sums["mem measured"])},
        {"wait_mean",
         divideOrNan(std::accumulate(totals.waits.begin(), totals.waits.end(), 0.0), double(totals.waits.size()))},
        {"wait_median", computeReferenceQuantile(totals.waits, 50)},
        {"wait_p95", computeReferenceQuantile(totals.waits, 95)},
        {"duration_median", computeReferenceQuantile(totals.durations, 50)},
        {"cost", sums["cost"]},
        {"energy_kwh", getKnownSum("joules") / 3.6e6},
        {"co2_kg", getKnownSum("joules") / 3.6e6 * 0.467},
        {"power_w", divideOrNan(getKnownSum("joules covered"), sums["seconds"])},
        {"energy_measured_share", divideOrNan(sums["metered"], getKnownSum("joules"))}};
    for (const QString category : {"failed", "productive", "unused", "unmeasured"}) {
        measures["cpu_" + category + "_hours"] = sums["cpu " + category] / 3600;
        measures["gpu_" + category + "_hours"] = sums["gpu " + category] / 3600;
        measures["mem_" + category + "_gb_hours"] = sums["mem " + category] / 3600;
        measures["cost_" + category] = sums["cost " + category];
        measures["co2_" + category + "_kg"] = getKnownSum("joules " + category) / 3.6e6 * 0.467;
    }
    for (const QString name : {"cpu", "gpu", "mem"}) {
        measures[name + "_measured_share"] =
            divideOrNan(sums[name + (name == "gpu" ? " peak measured" : " measured")], sums[name]);
        measures[name + "_allocation"] = divideOrNan(sums[name + " covered"], sums[name + " capacity"]);
        measures[name + "_down_share"] = divideOrNan(sums[name + " down"], sums[name + " capacity"]);
        measures[name + "_planned_down_share"] = divideOrNan(sums[name + " planned down"], sums[name + " capacity"]);
        measures[name + "s_running"] = divideOrNan(sums[name + " covered"], sums["seconds"]);
        measures[name + "s_queued"] = divideOrNan(sums[name + " queued"], sums["seconds"]);
    }
    return measures;
}

} // namespace

std::map<QStringList, ReferenceValues> computeReferenceMeasures(const RandomCluster& cluster, const ViewState& view,
                                                                const QStringList& dimensions)
{
    const std::vector<ReferenceDay> days = splitIntoReferenceDays(view);
    std::map<QStringList, ReferenceTotals> totals;
    for (const ReferenceRun& run : cluster.runs) {
        const bool matchesBrushes = std::ranges::all_of(view.brushes, [&](const Brush& cpuBrush) {
            return run.start != 0 && run.cpuCount >= cpuBrush.low && run.cpuCount < cpuBrush.high;
        });
        const qint64 lastTimestamp = run.start != 0 ? run.start + run.elapsed + run.suspended
                                     : run.end != 0 ? run.end
                                                    : view.range.to;
        for (const ReferenceDay& day : days) {
            if (!matchesBrushes || day.to <= run.jobSubmit || day.from > lastTimestamp)
                continue;
            for (const auto& [group, share] : computeReferenceShares(run, day, view, dimensions))
                accumulateReferenceRun(totals[group], run, day, share, cluster, view);
        }
    }
    std::map<QStringList, ReferenceValues> measures;
    for (auto& [group, groupTotals] : totals) {
        accumulateReferenceCapacity(groupTotals.sums, group, dimensions, view, cluster, days);
        measures[group] = deriveReferenceMeasures(groupTotals);
    }
    return measures;
}

} // namespace corehours::test
