// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/run_tables.h"

#include "model/analysis/node_shares.h"
#include "model/data/run_gpus.h"
#include "model/query/value_format.h"

#include <map>

namespace corehours {
namespace {

/// Builds a table column by column, from functions of the row index.
class ResultTableBuilder {
public:
    explicit ResultTableBuilder(std::size_t rowCount) : m_rowCount(rowCount) {}

    template <class TextGetter>
    void addTextColumn(const char* key, const char* title, TextGetter getText)
    {
        ResultColumn column{key, title};
        for (std::size_t i = 0; i < m_rowCount; ++i)
            column.texts.append(getText(i));
        if (std::any_of(column.texts.begin(), column.texts.end(), [](const QString& text) { return !text.isEmpty(); }))
            m_table.columns.push_back(std::move(column));
    }

    template <class NumberGetter>
    void addNumberColumn(const char* key, const char* title, Unit unit, NumberGetter getNumber)
    {
        ResultColumn column{key, title, unit};
        for (std::size_t i = 0; i < m_rowCount; ++i)
            column.numbers.push_back(getNumber(i));
        if (std::any_of(column.numbers.begin(), column.numbers.end(), isKnown<double>))
            m_table.columns.push_back(std::move(column));
    }

    ResultTable takeTable() && { return std::move(m_table); }

private:
    std::size_t m_rowCount;
    ResultTable m_table;
};

QString getExactnessLabel(std::initializer_list<NodeValue> values)
{
    const auto isSplit = [](const NodeValue& nodeValue) { return isKnown(nodeValue.value) && !nodeValue.isExact; };
    return std::any_of(values.begin(), values.end(), isSplit) ? "equal split" : "exact";
}

QString formatTresMemory(double mebibytes)
{
    return formatValue(mebibytes * bytesPerMebibyte, Unit::Bytes, FormatStyle::Table);
}

/// Returns the formatted values of the TRES `list` by name, overridden by the known `cpus`, `memory`, `nodes` and
/// `gpus`.
std::map<QString, QString> formatTresValues(std::string_view list, Count cpus, Mebibytes memory, Count nodes,
                                            Count gpus)
{
    std::map<QString, QString> valuesByName;
    forEachTresItem(
        list, [&](std::string_view name, std::string_view value) { valuesByName[toQString(name)] = toQString(value); });
    for (const auto& [name, count] : {std::pair("cpu", cpus), std::pair("node", nodes), std::pair("gres/gpu", gpus)}) {
        if (isKnown(count) && count > 0)
            valuesByName[name] = formatValue(count, Unit::Count, FormatStyle::Table);
    }
    if (isKnown(memory))
        valuesByName["mem"] = formatTresMemory(memory);
    return valuesByName;
}

} // namespace

ResultTable buildStepTable(const Dataset& data, Row run)
{
    const StepColumns& steps = data.steps;
    const Dictionaries& dictionaries = *data.dictionaries;
    const Row first = data.stepRange(run).first;
    const auto makeTextGetter = [&](const Column<Code>& codes, const Dictionary& dictionary) {
        return [first, &codes, &dictionary](Row i) { return dictionary.text(codes[first + i]); };
    };
    const auto makeNumberGetter = [&](const auto& column) {
        return [first, &column](Row i) { return toDoubleOrNan(column[first + i]); };
    };
    const auto getStepCpuTime = [&](Row i) { return toDoubleOrNan(getStepUsedCpu(data, first + i)) / microsPerSecond; };

    ResultTableBuilder builder(data.stepRange(run).second - first);
    builder.addTextColumn("step", "Step", [&](Row i) {
        const Count component = steps.component[first + i];
        const QString id =
            isKnown(steps.id[first + i]) ? QString::fromStdString(formatStepId(steps.id[first + i])) : "?";
        return isKnown(component) ? id + u'+' + QString::number(component) : id;
    });
    builder.addTextColumn("step_name", "Name", makeTextGetter(steps.stepName, dictionaries.stepName));
    builder.addTextColumn("step_state", "State", makeTextGetter(steps.state, dictionaries.state));
    builder.addNumberColumn("step_elapsed", "Elapsed", Unit::Seconds, makeNumberGetter(steps.elapsed));
    builder.addNumberColumn("tasks", "Tasks", Unit::Count, makeNumberGetter(steps.taskCount));
    const auto getCpuCount = [&](Row i) { return toDoubleOrNan(getStepCpuCount(data, first + i)); };
    builder.addNumberColumn("step_cpus", "CPUs", Unit::Count, getCpuCount);
    builder.addNumberColumn("step_cpu_time", "CPU time", Unit::Seconds, getStepCpuTime);
    builder.addNumberColumn("step_cpu_efficiency", "CPU efficiency", Unit::Ratio, [&](Row i) {
        return divideOrUnknown(getStepCpuTime(i), makeNumberGetter(steps.elapsed)(i) * getCpuCount(i));
    });
    builder.addNumberColumn("step_peak_memory", "Peak memory", Unit::Bytes,
                            [&](Row i) { return toDoubleOrNan(getStepPeakMemory(data, first + i)); });
    builder.addNumberColumn("step_max_rss", "Largest task", Unit::Bytes, makeNumberGetter(steps.maxRss));
    if (data.runs.gpuCount[run] > 0 && data.derived.gpuUsageDefect[run] == GpuUsageDefect::None)
        builder.addNumberColumn("step_gpu_memory", "GPU memory", Unit::Bytes, makeNumberGetter(steps.gpuMemory));
    builder.addNumberColumn("disk_read", "Read", Unit::Bytes, makeNumberGetter(steps.totalDiskRead));
    builder.addNumberColumn("disk_write", "Written", Unit::Bytes, makeNumberGetter(steps.totalDiskWrite));
    builder.addTextColumn("step_nodes", "Nodes", makeTextGetter(steps.nodeList, dictionaries.nodeList));
    builder.addTextColumn("busiest_node", "Busiest task on",
                          makeTextGetter(steps.maxTaskCpuNode, dictionaries.nodeList));
    builder.addTextColumn("idlest_node", "Idlest task on", makeTextGetter(steps.minTaskCpuNode, dictionaries.nodeList));
    builder.addTextColumn("step_exit_code", "Exit code",
                          [&](Row i) { return toQString(formatExitCode(steps.exitCode[first + i])); });
    builder.addNumberColumn("step_start", "Start", Unit::Time, makeNumberGetter(steps.start));
    return std::move(builder).takeTable();
}

ResultTable buildNodeShareTable(const Dataset& data, Row run)
{
    const std::vector<NodeShare> nodes = computeNodeShares(data, run);
    const double elapsed = toDoubleOrNan(data.runs.elapsed[run]);
    const double allocatedHours =
        isKnown(elapsed) ? toDoubleOrNan(data.derived.wallTime[run]) / secondsPerHour : unknown<double>;
    const bool isMeasured = isKnown(data.derived.usedCpu[run]);

    ResultTableBuilder builder(nodes.size());
    builder.addTextColumn("node", "Node", [&](Row i) { return nodes[i].node; });
    builder.addNumberColumn("node_cpus", "CPUs", Unit::Count, [&](Row i) { return nodes[i].cpus.value; });
    builder.addNumberColumn("node_cpu_hours", "CPU hours", Unit::Hours,
                            [&](Row i) { return nodes[i].cpus.value * elapsed / secondsPerHour; });
    if (getGpuCount(data, run) != 0)
        builder.addNumberColumn("node_gpu_hours", "GPU hours", Unit::Hours,
                                [&](Row i) { return nodes[i].gpus.value * allocatedHours; });
    builder.addNumberColumn("node_mem_gb_hours", "GiB hours", Unit::Hours,
                            [&](Row i) { return nodes[i].mebibytes.value / 1024 * allocatedHours; });
    builder.addTextColumn("allocation_is", "Allocation", [&](Row i) {
        return isKnown(nodes[i].cpus.value * elapsed)
                   ? getExactnessLabel({nodes[i].cpus, nodes[i].gpus, nodes[i].mebibytes})
                   : QString();
    });
    builder.addNumberColumn("node_cpu_time", "CPU time used", Unit::Seconds,
                            [&](Row i) { return nodes[i].usedCpuSeconds.value; });
    builder.addTextColumn("usage_is", "Measurement", [&](Row i) {
        const NodeValue& used = nodes[i].usedCpuSeconds;
        if (used.isExact && data.derived.cpuSource[run] == UsageSource::Jobstats)
            return QStringLiteral("Jobstats");
        return isKnown(used.value) ? getExactnessLabel({used}) : isMeasured ? "not measured" : QString();
    });
    // The ratio of an exact value to an equal split would look exact without being so.
    builder.addNumberColumn("node_cpu_efficiency", "CPU efficiency", Unit::Ratio, [&](Row i) {
        const NodeShare& node = nodes[i];
        const bool areExact = node.usedCpuSeconds.isExact && node.cpus.isExact;
        return areExact ? divideOrUnknown(node.usedCpuSeconds.value, node.cpus.value * elapsed) : unknown<double>;
    });
    const auto addJobstatsColumn = [&](const char* key, const char* title, Unit unit, auto metric, double divisor) {
        builder.addNumberColumn(key, title, unit, [&](Row i) {
            return toDoubleOrNan(nodes[i].jobstats.value_or(JobstatsNode()).*metric) / divisor;
        });
    };
    addJobstatsColumn("node_peak_memory", "Peak memory", Unit::Bytes, &JobstatsNode::peakMemory, 1);
    addJobstatsColumn("node_gpu_use", "Mean GPU use", Unit::Ratio, &JobstatsNode::meanGpuUtilization, partsPerMillion);
    addJobstatsColumn("node_gpu_memory", "GPU memory", Unit::Bytes, &JobstatsNode::gpuMemory, 1);
    builder.addTextColumn("extreme_task", "Task", [&](Row i) {
        const NodeShare& node = nodes[i];
        if (nodes.size() == 1)
            return "";
        return node.hasBusiestTask  ? (node.hasIdlestTask ? "busiest and idlest" : "busiest")
               : node.hasIdlestTask ? "idlest"
                                    : "";
    });
    ResultTable table = std::move(builder).takeTable();
    // With Jobstats' columns the table is wider than the dialog, so the measurements come first.
    if (!nodes.empty() && nodes.front().jobstats)
        std::ranges::stable_partition(table.columns, [](const ResultColumn& column) {
            return column.key == u"node" || (column.unit != Unit::Hours && column.unit != Unit::Text);
        });
    return table;
}

ResultTable buildTresTable(const Dataset& data, Row run)
{
    const RunColumns& runs = data.runs;
    const Dictionary& tresLists = data.dictionaries->tres;
    auto requested = formatTresValues(tresLists[runs.reqTres[run]], runs.reqCpuCount[run], data.derived.reqMemory[run],
                                      runs.reqNodeCount[run], runs.reqGpuCount[run]);
    auto allocated =
        formatTresValues(tresLists[runs.allocTres[run]], runs.cpuCount[run],
                         data.tres[toIndex(runs.allocTres[run])].memory, runs.nodeCount[run], runs.gpuCount[run]);

    QStringList names = {"cpu", "mem", "node"};
    for (const auto* tresValues : {&requested, &allocated}) {
        for (const auto& [name, text] : *tresValues)
            names.append(name);
    }
    names.removeDuplicates();
    names.removeIf([&](const QString& name) { return !requested.contains(name) && !allocated.contains(name); });

    ResultTableBuilder builder(names.size());
    builder.addTextColumn("tres", "TRES", [&](Row i) { return names[i]; });
    builder.addTextColumn("requested", "Requested", [&](Row i) { return requested[names[i]]; });
    builder.addTextColumn("allocated", "Allocated", [&](Row i) { return allocated[names[i]]; });
    return std::move(builder).takeTable();
}

ResultTable buildDiskTable(const Dataset& data, Row run)
{
    const StepColumns& steps = data.steps;
    const auto reduceSteps = [&](const Column<Bytes>& column, Bytes (*combine)(Bytes, Bytes)) {
        Bytes result = unknown<Bytes>;
        for (Row step = data.stepRange(run).first; step < data.stepRange(run).second; ++step)
            result = combine(result, column[step]);
        return toDoubleOrNan(result);
    };
    ResultTableBuilder builder(2);
    builder.addTextColumn("direction", "Disk", [](Row i) { return i == 0 ? "Read" : "Written"; });
    builder.addNumberColumn("all_tasks", "All tasks", Unit::Bytes, [&](Row i) {
        return reduceSteps(i == 0 ? steps.totalDiskRead : steps.totalDiskWrite, sumKnown<Bytes>);
    });
    builder.addNumberColumn("one_task", "Most by one task", Unit::Bytes, [&](Row i) {
        return reduceSteps(i == 0 ? steps.maxDiskRead : steps.maxDiskWrite, maxKnown<Bytes>);
    });
    ResultTable disk = std::move(builder).takeTable();
    return disk.columns.size() > 1 ? disk : ResultTable();
}

} // namespace corehours
