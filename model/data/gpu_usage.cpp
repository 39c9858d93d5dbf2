// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/gpu_usage.h"

#include "model/data/column_tasks.h"
#include "model/data/release_index.h"
#include "model/support/parallel_chunks.h"

#include <QRegularExpression>
#include <QVersionNumber>

#include <cmath>
#include <map>

namespace corehours {
namespace {

// Before the first, the totals over a step's tasks were wrong; before the second, only a task's last GPU counted.
const QVersionNumber firstWithValidTotals(23, 2, 3);
const QVersionNumber firstWithAllNvidiaGpus(24, 5, 1);

/// What the type names of some GPUs say about them.
struct GpuTraits {
    bool isTyped = false;
    bool hasMigSlice = false;
    bool isAmd = false;                  ///< all of them
    Bytes memoryPerGpu = unknown<Bytes>; ///< if it is the same for all of them

    void add(const GpuTraits& other)
    {
        if (!other.isTyped)
            return;
        if (!isTyped)
            *this = other;
        hasMigSlice = hasMigSlice || other.hasMigSlice;
        isAmd = isAmd && other.isAmd;
        memoryPerGpu = memoryPerGpu == other.memoryPerGpu ? memoryPerGpu : unknown<Bytes>;
    }
};

GpuTraits parseGpuTraits(const QString& type)
{
    constexpr auto options = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression migPattern(R"(\dg[._]\d+gb)", options);
    static const QRegularExpression amdPattern(R"(amd|instinct|radeon|gfx\d|(?<![a-z])mi[-_]?\d{2,3})", options);
    // The `gb` of a name such as `a100_80gb` is a GiB.
    static const QRegularExpression memoryPattern(R"((?<!\d)(\d{1,3})gb(?![a-z\d]))", options);
    return {!type.isEmpty(), type.contains(migPattern), type.contains(amdPattern),
            zeroToUnknown(Bytes(memoryPattern.match(type).captured(1).toUInt()) << 30)};
}

/// Takes the GPU types from a run's AllocTRES or, where that has none, from its nodes.
class GpuTraitsIndex {
public:
    explicit GpuTraitsIndex(const Dataset& data) : m_data(data), m_byTres(data.tres.size())
    {
        std::map<std::pair<QString, QString>, GpuTraits> traitsByNode;
        for (const Node& node : data.metadata.nodes)
            traitsByNode[{node.cluster, node.name}].add(combineTraits(node.gpuTypes));
        std::vector<GpuTraits> traitsByHost;
        traitsByHost.reserve(data.hosts.size());
        for (const Host& host : data.hosts)
            traitsByHost.push_back(traitsByNode[{data.dictionaries->cluster.text(host.cluster), host.name}]);
        for (const Placement& placement : data.placements) {
            GpuTraits& traits = m_byPlacement.emplace_back();
            for (const Count hostIndex : placement.hostIndexes)
                traits.add(traitsByHost[hostIndex]);
        }
        for (std::size_t code = 0; code < data.tres.size(); ++code)
            m_byTres[code] = combineTraits(data.tres[code].gpuTypes);
    }

    GpuTraits get(Row run, bool hasZeroUsage) const
    {
        if (const GpuTraits& traits = m_byTres[toIndex(m_data.runs.allocTres[run])]; traits.isTyped)
            return traits;
        GpuTraits traits = m_byPlacement[m_data.derived.placement[run]];
        // A node may have entire GPUs beside its slices, and only those give a value above zero.
        traits.hasMigSlice = traits.hasMigSlice && hasZeroUsage;
        return traits;
    }

private:
    GpuTraits combineTraits(const std::vector<GpuCount>& gpus)
    {
        GpuTraits traits;
        for (const GpuCount& gpu : gpus) {
            const auto [entry, isNew] = m_byType.try_emplace(gpu.type);
            if (isNew)
                entry->second = parseGpuTraits(toQString(gpu.type));
            traits.add(entry->second);
        }
        return traits;
    }

    const Dataset& m_data;
    std::map<std::string, GpuTraits> m_byType;
    std::vector<GpuTraits> m_byTres, m_byPlacement;
};

/// Returns the highest sum of `column` over steps of `run` that ran at the same time.
template <class T>
T computeConcurrentPeak(const Dataset& data, Row run, const Column<T>& column)
{
    const StepColumns& steps = data.steps;
    T maxValue = unknown<T>;
    int positiveCount = 0;
    for (auto [step, last] = data.stepRange(run); step < last; ++step) {
        maxValue = maxKnown(maxValue, column[step]);
        positiveCount += valueOr(column[step], 0) > 0 ? 1 : 0;
    }
    if (positiveCount < 2)
        return maxValue;

    std::vector<std::pair<Time, double>> changes;
    // Even without timestamps, the steps that last for more than half of the run must overlap in its middle.
    double sumAtMidpoint = 0;
    for (auto [step, last] = data.stepRange(run); step < last; ++step) {
        const auto value = double(valueOr(column[step], 0));
        const Time start = steps.start[step];
        const Time end = valueOr(steps.end[step], narrowOrUnknown<Time>(std::uint64_t(start) + steps.elapsed[step]));
        if (isKnown(end) && start < end)
            changes.insert(changes.end(), {{start, value}, {end, -value}});
        else if (2 * toDoubleOrNan(steps.elapsed[step]) > toDoubleOrNan(data.derived.wallTime[run]))
            sumAtMidpoint += value;
    }
    std::ranges::sort(changes);
    double peak = std::max(double(maxValue), sumAtMidpoint), sum = 0;
    for (const auto& [time, change] : changes)
        peak = std::max(peak, sum += change);
    return peak < double(unknown<T>) ? T(peak) : unknown<T>;
}

struct RunGpuUsage {
    Bytes memory = unknown<Bytes>;
    Bytes memoryCapacity = unknown<Bytes>;
    Count utilization = unknown<Count>;
    GpuUsageDefect defect = GpuUsageDefect::None;
};

RunGpuUsage computeRunGpuUsage(const Dataset& data, Row run, const GpuTraitsIndex& traitsIndex,
                               const ReleaseIndex& releases)
{
    if (!hasRunToEnd(data, run))
        return {};
    RunGpuUsage usage = {.memory = computeConcurrentPeak(data, run, data.steps.gpuMemory),
                         .utilization = computeConcurrentPeak(data, run, data.steps.gpuUtilization)};
    const Count gpuCount = valueOr(data.runs.gpuCount[run], 0);
    const bool hasZeroUsage = valueOr(usage.utilization, 0) == 0 && valueOr(usage.memory, 0) == 0;
    if (hasZeroUsage && (gpuCount == 0 || (!isKnown(usage.utilization) && !isKnown(usage.memory))))
        return {.utilization = usage.utilization};

    const GpuTraits traits = traitsIndex.get(run, hasZeroUsage);
    const double gpusPerNode = double(gpuCount) / std::max<Count>(valueOr(data.runs.nodeCount[run], 1), 1);
    if (traits.hasMigSlice)
        return {.defect = GpuUsageDefect::MigSlice};
    const QVersionNumber* const release = releases.findRelease(data.runs.cluster[run], data.runs.start[run]);
    if (release && *release < (gpusPerNode > 1 && !traits.isAmd ? firstWithAllNvidiaGpus : firstWithValidTotals))
        return {.defect = GpuUsageDefect::SlurmRelease};
    // AMD's library gives each task one percentage of all the job's GPUs on its node.
    if (traits.isAmd && gpuCount > 0 && isKnown(usage.utilization))
        usage.utilization = narrowOrUnknown<Count>(std::uint64_t(std::round(usage.utilization * gpusPerNode)));
    if (isKnown(usage.memory) && isKnown(traits.memoryPerGpu))
        usage.memoryCapacity = zeroToUnknown(traits.memoryPerGpu * gpuCount);
    return usage;
}

} // namespace

void deriveGpuUsage(Dataset& data)
{
    if (data.steps.gpuUtilization.isAllUnknown() && data.steps.gpuMemory.isAllUnknown())
        return;
    const GpuTraitsIndex traitsIndex(data);
    const ReleaseIndex releases(data);
    DerivedColumns& derived = data.derived;
    // In batches, since a RunGpuUsage is far larger than its packed columns.
    std::vector<RunGpuUsage> usages;
    for (std::size_t batchStart = 0; batchStart < data.size(); batchStart += usages.size()) {
        usages.resize(std::min<std::size_t>(getThreadCount() * parallelChunkSize, data.size() - batchStart));
        parallelForChunks({}, usages.size(), [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end; ++index)
                usages[index] = computeRunGpuUsage(data, Row(batchStart + index), traitsIndex, releases);
        });
        const auto appendMember = [&]<class T>(Column<T>& column, T RunGpuUsage::* member) {
            if (batchStart == 0)
                column = {};
            column.appendUnbuffered(usages.size(), [&](std::size_t index) { return usages[index].*member; });
        };
        appendMember(derived.gpuUtilization, &RunGpuUsage::utilization);
        appendMember(derived.gpuMemory, &RunGpuUsage::memory);
        appendMember(derived.gpuMemoryCapacity, &RunGpuUsage::memoryCapacity);
        appendMember(derived.gpuUsageDefect, &RunGpuUsage::defect);
    }
}

} // namespace corehours
