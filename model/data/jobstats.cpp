// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/jobstats.h"

#include "model/data/column_tasks.h"
#include "model/support/parallel_chunks.h"

#include <charconv>
#include <cmath>

namespace corehours {
namespace {

template <class Node, class Visit>
void forEachJobstatsMetric(Node& node, Visit visit)
{
    visit(node.cpuCount);
    visit(node.usedCpu);
    visit(node.memoryLimit);
    visit(node.peakMemory);
    visit(node.measuredGpuCount);
    visit(node.meanGpuUtilization);
    visit(node.gpuMemory);
    visit(node.gpuMemoryCapacity);
}

JobstatsRecord getJobstatsRecord(const Dataset& data, Row run)
{
    return parseJobstatsRecord(data.dictionaries->jobstats[data.runs.jobstats[run]]);
}

/// Jobstats stores its record by job id, so every run of a requeued job can have the record of one of them.
bool isRecordOfRun(const JobstatsRecord& record, const Dataset& data, Row run)
{
    constexpr double toleranceSeconds = 10;
    const double difference = toDoubleOrNan(record.duration) - toDoubleOrNan(data.derived.wallTime[run]);
    return hasRunToEnd(data, run) && !(std::abs(difference) > toleranceSeconds);
}

/// The sums over a record's nodes.
struct JobstatsTotals {
    Micros usedCpu = unknown<Micros>;
    Bytes peakMemory = unknown<Bytes>;
    Bytes gpuMemory = unknown<Bytes>;
    Bytes gpuMemoryCapacity = unknown<Bytes>;
    Count meanGpuUtilization = unknown<Count>;
    bool isOfAnotherRun = false;
};

/// Unknown unless every one of `nodes` has a value.
std::uint64_t sumOverAllNodes(const std::vector<JobstatsNode>& nodes, std::uint64_t JobstatsNode::* metric)
{
    std::uint64_t sum = 0;
    for (const JobstatsNode& node : nodes)
        sum += std::min(node.*metric, unknown<std::uint64_t> - sum);
    return nodes.empty() ? unknown<std::uint64_t> : sum;
}

JobstatsTotals computeJobstatsTotals(const Dataset& data, Row run)
{
    JobstatsRecord record = getJobstatsRecord(data, run);
    if (record.nodes.empty() || !isRecordOfRun(record, data, run))
        return {.isOfAnotherRun = !record.nodes.empty()};

    JobstatsTotals totals;
    // CPU time and memory are compared with the entire allocation, so they need every node.
    const std::size_t hostCount = data.placements[data.derived.placement[run]].hostIndexes.size();
    const Count nodeCount = valueOr(data.runs.nodeCount[run], Count(hostCount));
    if (nodeCount == 0 || nodeCount == record.nodes.size()) {
        totals.usedCpu = sumOverAllNodes(record.nodes, &JobstatsNode::usedCpu);
        totals.peakMemory = sumOverAllNodes(record.nodes, &JobstatsNode::peakMemory);
    }

    double utilizationSum = 0, gpuCount = 0;
    for (const JobstatsNode& node : record.nodes) {
        if (isKnown(node.measuredGpuCount) && node.meanGpuUtilization <= partsPerMillion) {
            utilizationSum += double(node.meanGpuUtilization) * node.measuredGpuCount;
            gpuCount += node.measuredGpuCount;
        }
    }
    if (gpuCount > 0)
        totals.meanGpuUtilization = Count(std::lround(utilizationSum / gpuCount));

    std::erase_if(record.nodes, [](const JobstatsNode& node) { return !isKnown(node.gpuMemory); });
    totals.gpuMemory = sumOverAllNodes(record.nodes, &JobstatsNode::gpuMemory);
    totals.gpuMemoryCapacity = sumOverAllNodes(record.nodes, &JobstatsNode::gpuMemoryCapacity);
    return totals;
}

} // namespace

std::string formatJobstatsRecord(const JobstatsRecord& record)
{
    std::string text;
    text.reserve(96 * record.nodes.size());
    const auto appendNumber = [&text](auto value) {
        char digits[20];
        if (isKnown(value))
            text.append(digits, std::to_chars(digits, std::end(digits), value).ptr);
        text += ',';
    };
    appendNumber(record.duration);
    for (const JobstatsNode& node : record.nodes) {
        text.append(node.name) += ',';
        forEachJobstatsMetric(node, appendNumber);
    }
    return text;
}

JobstatsRecord parseJobstatsRecord(std::string_view text)
{
    const auto takeItem = [&text] {
        const std::string_view item = text.substr(0, text.find(','));
        text.remove_prefix(std::min(text.size(), item.size() + 1));
        return item;
    };
    const auto takeNumber = [&](auto& value) {
        const std::string_view item = takeItem();
        std::from_chars(item.data(), item.data() + item.size(), value);
    };
    JobstatsRecord record;
    takeNumber(record.duration);
    while (!text.empty())
        forEachJobstatsMetric(record.nodes.emplace_back(std::string(takeItem())), takeNumber);
    return record;
}

void discardInvalidJobstats(Dataset& data)
{
    const std::pair<std::string_view, QString> reasons[] = {
        {damagedJobstatsMarker, QStringLiteral("The Jobstats record is cut or damaged: Slurm's figures are used")},
        {oversizedJobstatsMarker, QStringLiteral("The Jobstats record expands to more than %1 MiB: Slurm's figures "
                                                 "are used")
                                      .arg(maxJobstatsJsonSize / bytesPerMebibyte)}};
    for (const auto& [marker, reason] : reasons) {
        const Code markerCode = data.dictionaries->jobstats.find(marker);
        for (Row row = 0; isKnown(markerCode) && row < data.size(); ++row) {
            if (data.runs.jobstats[row] != markerCode)
                continue;
            data.runs.jobstats.set(row, Code::None);
            data.sources[data.runs.source[row]].addNote(ImportNote::Severity::Warning, reason,
                                                        "job " + data.formatJobId(row));
        }
    }
}

void applyJobstats(Dataset& data)
{
    if (data.runs.jobstats.isAllUnknown())
        return;
    std::vector<JobstatsTotals> totals(data.size());
    parallelForChunks({}, data.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row)
            totals[row] = computeJobstatsTotals(data, Row(row));
    });

    DerivedColumns& derived = data.derived;
    Tasks tasks;
    const auto overrideColumn = [&](Column<std::uint64_t>& column, Column<UsageSource>& sources,
                                    std::uint64_t JobstatsTotals::* metric) {
        tasks.push_back(
            makeColumnTask(data, column, [&, metric](Row row) { return valueOr(totals[row].*metric, column[row]); }));
        tasks.push_back(makeColumnTask(data, sources, [&, metric](Row row) {
            return isKnown(totals[row].*metric) ? UsageSource::Jobstats : sources[row];
        }));
    };
    overrideColumn(derived.usedCpu, derived.cpuSource, &JobstatsTotals::usedCpu);
    overrideColumn(derived.peakMemory, derived.memorySource, &JobstatsTotals::peakMemory);
    overrideColumn(derived.gpuMemory, derived.gpuMemorySource, &JobstatsTotals::gpuMemory);
    tasks.push_back(makeColumnTask(data, derived.gpuMemoryCapacity, [&](Row row) {
        return isKnown(totals[row].gpuMemory) ? totals[row].gpuMemoryCapacity : derived.gpuMemoryCapacity[row];
    }));
    tasks.push_back(
        makeColumnTask(data, derived.meanGpuUtilization, [&](Row row) { return totals[row].meanGpuUtilization; }));
    runInParallel(tasks);

    for (Row row = 0; row < data.size(); ++row) {
        if (totals[row].isOfAnotherRun) {
            data.sources[data.runs.source[row]].addNote(
                ImportNote::Severity::Notice,
                QStringLiteral("The Jobstats record is of another length than the run, as after a requeue: Slurm's "
                               "figures are used"),
                "job " + data.formatJobId(row));
        }
    }
}

std::vector<JobstatsNode> getJobstatsByHost(const Dataset& data, Row run)
{
    JobstatsRecord record = getJobstatsRecord(data, run);
    const std::vector<Count>& hostIndexes = data.placements[data.derived.placement[run]].hostIndexes;
    if (record.nodes.size() != hostIndexes.size() || !isRecordOfRun(record, data, run))
        return {};
    if (hostIndexes.size() == 1)
        return std::move(record.nodes);

    std::ranges::sort(record.nodes, {}, &JobstatsNode::name);
    std::vector<JobstatsNode> nodes;
    for (const Count hostIndex : hostIndexes) {
        const std::string name = data.hosts[hostIndex].name.toStdString();
        const auto found = std::ranges::lower_bound(record.nodes, name, {}, &JobstatsNode::name);
        if (found == record.nodes.end() || found->name != name)
            return {};
        nodes.push_back(*found);
    }
    return nodes;
}

} // namespace corehours
