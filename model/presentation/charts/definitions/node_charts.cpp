// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/resource_chart_info.h"
#include "model/presentation/charts/builders/shared_options.h"
#include "model/presentation/charts/definitions/capacity_charts.h"
#include "model/presentation/charts/definitions/definition_lists.h"
#include "model/query/capacity.h"
#include "model/query/filter_matcher.h"
#include "model/query/value_format.h"

#include <QRegularExpression>

#include <numeric>

namespace corehours {
namespace {

const ChartOption& getNormalizeOption()
{
    static const ChartOption option{"normalize", "Normalize %", {{"off", "Off"}, {"on", "On"}}};
    return option;
}

const ChartOption& getNodeOrderOption()
{
    static const ChartOption option{"node-order", "Order", {{"use", "Busiest"}, {"name", "Name"}}};
    return option;
}

/// Hours and capacity shares per node, in name order. Omits nodes that are known to lack the resource.
class NodeUsageTable {
public:
    NodeUsageTable(const QueryContext& context, const ResourceChartInfo& resourceInfo)
        : m_capacity(context.engine.capacity()), m_selection(resourceInfo.resource, context.view.filters)
    {
        requireFields(context, {"node", resourceInfo.hoursKey});
        const bool hasQualifiedNames = context.data().hasQualifiedNames();
        for (std::size_t index = 0; const Node& node : m_capacity.nodes())
            m_indexByName.insert(hasQualifiedNames ? FilterMatcher::qualifyName(node.cluster, node.name) : node.name,
                                 index++);

        m_table = groupBy(context, {{"node"},
                                    {resourceInfo.hoursKey, resourceInfo.allocationKey, resourceInfo.downShareKey,
                                     resourceInfo.plannedDownShareKey}});
        const std::vector<double>& hours = m_table[resourceInfo.hoursKey].numbers;
        m_table = filterRows([&](std::size_t row) {
            return m_indexByName.contains(getNodeName(row)) && (getCapacity(row) != 0 || hours[row] > 0);
        });
        if (m_table.rowCount() == 0)
            throw ChartUnavailableError(resourceInfo.resource == Resource::Gpu
                                            ? "None of these nodes has GPUs."
                                            : "No nodes are known for this range and these filters.");
    }

    const ResultTable& table() const { return m_table; }
    const QString& getNodeName(std::size_t row) const { return m_table.columns.front().texts[qsizetype(row)]; }
    std::size_t getNodeIndex(const QString& node) const { return m_indexByName.value(node); }
    double getCapacity(std::size_t row) const
    {
        return m_capacity.getSelectedSize(m_selection, getNodeIndex(getNodeName(row)));
    }

    template <class Predicate>
    ResultTable filterRows(Predicate predicate) const
    {
        std::vector<std::size_t> rows(m_table.rowCount());
        std::ranges::iota(rows, 0);
        std::erase_if(rows, std::not_fn(predicate));
        return m_table.selectRows(rows);
    }

    ResultTable filterKnownRows(const QString& key) const
    {
        const std::vector<double>& values = m_table[key].numbers;
        return filterRows([&values](std::size_t row) { return isKnown(values[row]); });
    }

private:
    const Capacity& m_capacity;
    ResourceSelection m_selection;
    QHash<QString, std::size_t> m_indexByName;
    ResultTable m_table;
};

/// Throws ChartUnavailableError if `nodesWithCapacity` is empty. Cluster totals do not give a node's capacity.
void requireNodeCapacities(const ResultTable& nodesWithCapacity)
{
    if (nodesWithCapacity.rowCount() == 0)
        throw ChartUnavailableError(
            "The capacity of these nodes is unknown: open slurm.conf or the output of scontrol show "
            "node, or estimate it on the Nodes page.");
}

void addOmittedNodesCaveat(ChartSpec& spec, const QueryContext& context, std::size_t omittedCount)
{
    if (omittedCount > 0)
        spec.addCaveat(formatCountWithNoun(double(omittedCount), "node") + " of unknown capacity left out");
    addCapacityCaveat(spec, context, CapacityLevel::Node);
}

QString summarizeNodeUsage(const ChartSpec& spec, const QueryContext& context, const std::vector<double>& values,
                           const QString& unitNoun)
{
    double nodeCount = 0;
    double unusedCount = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        nodeCount += spec.categories[i].isDimmed ? 0 : 1;
        unusedCount += !spec.categories[i].isDimmed && values[i] == 0 ? 1 : 0;
    }
    const QString noJobsText = context.includesFullLoad() ? "nothing" : "none of these jobs";
    const std::size_t peakIndex = findPeakCategory(spec, values);
    if (unusedCount == nodeCount)
        return formatCountWithNoun(nodeCount, "node") + " ran " + noJobsText + u'.';
    if (nodeCount == 1)
        return QStringLiteral("Jobs on %1 held %2 %3.")
            .arg(spec.categories[peakIndex].name, formatCompact(values[peakIndex], spec.unit), unitNoun);
    return QStringLiteral("The busiest of %1 is %2, with %3 %4")
               .arg(formatCountWithNoun(nodeCount, "node"), spec.categories[peakIndex].name,
                    formatCompact(values[peakIndex], spec.unit), unitNoun) +
           (unusedCount > 0 ? QStringLiteral("; %1 ran %2.").arg(formatCompact(unusedCount, Unit::Count), noJobsText)
                            : QStringLiteral("."));
}

ChartSpec makeNodeUsageChart(const ChartContext& context)
{
    const ResourceChartInfo& resourceInfo = getSelectedResourceInfo(context);
    const bool isNormalized = getNormalizeOption().getValue(context.view) == u"on";
    const QString& key = isNormalized ? resourceInfo.allocationKey : resourceInfo.hoursKey;
    const NodeUsageTable nodes(makeAxisContext(context, "node"), resourceInfo);
    ResultTable table = isNormalized ? nodes.filterKnownRows(key) : nodes.table();
    requireNodeCapacities(table);
    if (getNodeOrderOption().getValue(context.view) == u"use")
        table = table.sortedDescendingBy(key);

    const ChartAxis axis = makeDimensionAxis(context, "node", table["node"].texts);
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::Columns, table[key].unit);
    spec.series = {
        {isNormalized ? getLoadLabel(context) : resourceInfo.title, table[key].numbers, resourceInfo.color, {}, key}};
    if (!isNormalized)
        requirePositiveValue(spec, resourceInfo.emptyMessage);
    spec.summary =
        summarizeNodeUsage(spec, context, table[key].numbers, isNormalized ? "of its capacity" : resourceInfo.noun);
    splitSeriesByHours(spec, axis, resourceInfo.hoursKey, context.view.colorBy);
    spec.subtitle = (isNormalized ? resourceInfo.name + ": " + getLoadShareLabel(context).toLower()
                                  : "Allocated " + resourceInfo.noun) +
                    describeGrouping(axis, context.view.colorBy);
    if (isNormalized) {
        addDownSeries(spec, resourceInfo.downShareKey, table[resourceInfo.downShareKey].numbers);
        addPlannedDownSeries(spec, resourceInfo.plannedDownShareKey, table[resourceInfo.plannedDownShareKey].numbers);
        addOmittedNodesCaveat(spec, context, nodes.table().rowCount() - table.rowCount());
    }
    fillChartData(spec, axis.nameColumn);
    return spec;
}

/// Groups the sorted `names` into at most 48 rows. Prefixes such as `cn` and `gpu` get separate rows, unless there are
/// more than 16.
std::vector<QStringList> groupAdjacentNodes(const QStringList& names)
{
    constexpr qsizetype maxRowCount = 48;
    constexpr qsizetype maxPrefixCount = 16;
    static const QRegularExpression numericSuffix(QStringLiteral("[0-9].*"));
    QStringList prefixes = QStringList(names).replaceInStrings(numericSuffix, {});
    if (QSet<QString>(prefixes.begin(), prefixes.end()).size() > maxPrefixCount)
        prefixes.fill({});
    const qsizetype nodesPerRow =
        names.size() <= maxRowCount ? 1 : (names.size() - 1) / (maxRowCount - maxPrefixCount) + 1;

    std::vector<QStringList> rows;
    for (qsizetype i = 0; i < names.size(); ++i) {
        if (i == 0 || rows.back().size() == nodesPerRow || prefixes[i] != prefixes[i - 1])
            rows.emplace_back();
        rows.back() << names[i];
    }
    return rows;
}

/// Returns a series that is zero in each period in which one of `nodeNames` had capacity of `resource` (or, without
/// `resource`, that the data covers), and unknown in the others.
ChartSeries makeEmptyHeatMapRow(const ChartAxis& axis, const NodeUsageTable& nodes, const QStringList& nodeNames,
                                std::optional<Resource> resource)
{
    const QString label = nodeNames.size() == 1 ? nodeNames.front() : nodeNames.front() + " – " + nodeNames.back();
    ChartSeries row = {label, {}, SeriesColor::Blue, {{{"node", nodeNames}}}};
    for (std::size_t i = 0; i < axis.categories.size(); ++i) {
        const auto hasCapacity = [&](const QString& node) {
            const TimeRange period = axis.categories[i].drillDown.range.value_or(TimeRange());
            return axis.context.engine.capacity()
                       .computeNodeTotals(*resource, period, nodes.getNodeIndex(node))
                       .capacity > 0;
        };
        const bool isAvailable = resource ? std::ranges::any_of(nodeNames, hasCapacity) : axis.hasData[i];
        row.values.push_back(isAvailable ? 0 : unknown<double>);
    }
    return row;
}

ChartSpec makeNodeHeatMap(const ChartContext& context)
{
    const ResourceChartInfo& resourceInfo = getSelectedResourceInfo(context);
    const NodeUsageTable nodes(context, resourceInfo);
    const ResultTable nodesWithCapacity = nodes.filterKnownRows(resourceInfo.allocationKey);
    const bool showsShares = nodesWithCapacity.rowCount() > 0;
    const ResultTable& displayedNodes = showsShares ? nodesWithCapacity : nodes.table();
    const ChartAxis axis = makePeriodAxis(context);
    const std::vector<QStringList> bands = groupAdjacentNodes(displayedNodes["node"].texts);

    const QString& key = showsShares ? resourceInfo.allocationKey : resourceInfo.hoursKey;
    const ResultTable cells =
        groupBy(context, {.dimensions = {axis.dimension, "node"}, .measures = {key}, .nodeBands = bands});
    ChartSpec spec = axis.makeEmptySpec(ChartSpec::Kind::HeatMap, cells[key].unit);
    QHash<QString, std::size_t> bandIndexByFirstNode;
    qsizetype maxNodesPerRow = 1;
    for (const QStringList& nodeNames : bands) {
        bandIndexByFirstNode.insert(nodeNames.front(), spec.series.size());
        spec.series.push_back(makeEmptyHeatMapRow(axis, nodes, nodeNames,
                                                  showsShares ? std::optional(resourceInfo.resource) : std::nullopt));
        maxNodesPerRow = std::max(maxNodesPerRow, nodeNames.size());
    }
    const std::vector<int> categoryIndexes = axis.getCategoryIndexes(cells);
    const QStringList& firstNodes = cells["node"].texts;
    const std::vector<double>& numbers = cells[key].numbers;
    for (std::size_t row = 0; row < categoryIndexes.size(); ++row) {
        const std::size_t bandIndex = bandIndexByFirstNode.value(firstNodes[qsizetype(row)]);
        if (categoryIndexes[row] >= 0)
            spec.series[bandIndex].values[std::size_t(categoryIndexes[row])] +=
                valueOr(numbers[row], 0) / (showsShares ? 1 : double(bands[bandIndex].size()));
    }
    requirePositiveValue(spec, resourceInfo.emptyMessage);

    spec.valueTitle = showsShares ? getLoadLabel(context) : resourceInfo.title + " per node";
    spec.subtitle = (showsShares ? resourceInfo.name + ": " + getLoadShareLabel(context).toLower()
                                 : "Allocated " + resourceInfo.noun + " of a node") +
                    describeGrouping(axis, {});
    if (maxNodesPerRow > 1)
        spec.subtitle +=
            QStringLiteral("; a row averages up to %1").arg(formatCountWithNoun(double(maxNodesPerRow), "node"));
    ChartSpec perNodeSpec =
        makeDimensionAxis(context, "node", displayedNodes["node"].texts).makeEmptySpec({}, spec.unit);
    spec.summary = summarizeNodeUsage(perNodeSpec, context, displayedNodes[key].numbers,
                                      showsShares ? "of its capacity" : resourceInfo.noun);
    if (showsShares)
        addOmittedNodesCaveat(spec, context, nodes.table().rowCount() - nodesWithCapacity.rowCount());
    fillChartData(spec, axis.nameColumn);
    return spec;
}

ChartSpec makeNodeTableChart(const ChartContext& context, ResultTable table)
{
    ChartSpec spec =
        makeDimensionAxis(context, "node", table["node"].texts).makeEmptySpec(ChartSpec::Kind::Table, Unit::Hours);
    spec.rowLimit = 8;
    spec.data = std::move(table);
    return spec;
}

ChartSpec makeLeastUsedNodesChart(const ChartContext& context)
{
    const ResourceChartInfo& resourceInfo = getSelectedResourceInfo(context);
    const NodeUsageTable nodes(context, resourceInfo);
    ResultTable table = nodes.filterKnownRows(resourceInfo.allocationKey);
    requireNodeCapacities(table);

    ResultColumn allocated = table[resourceInfo.allocationKey];
    ResultColumn down = table[resourceInfo.downShareKey];
    ResultColumn plannedDown = table[resourceInfo.plannedDownShareKey];
    const bool isDowntimeKnown = std::ranges::any_of(down.numbers, isKnown<double>);
    // Waiting jobs belong to no node, so Planned cannot be told from Idle.
    const QString remainingLabel = !context.includesFullLoad() ? "Other or free"
                                   : isDowntimeKnown           ? "Free"
                                                               : "Free or down";
    ResultColumn remaining{"rest", remainingLabel, Unit::Ratio};
    allocated.title = getLoadLabel(context);
    down.title = "Down";
    plannedDown.title = "Planned down";
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        remaining.numbers.push_back(
            std::max(0.0, 1 - allocated.numbers[row] - valueOr(down.numbers[row] + plannedDown.numbers[row], 0)));
    std::vector<std::size_t> order(table.rowCount());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, {}, [&allocated](std::size_t row) { return allocated.numbers[row]; });
    table.columns = {table["node"], allocated, down, remaining};
    if (std::ranges::any_of(plannedDown.numbers, [](double share) { return share > 0; }))
        table.columns.insert(table.columns.end() - 1, plannedDown);

    ChartSpec spec = makeNodeTableChart(context, table.selectRows(order));
    spec.subtitle = resourceInfo.name + ": share of each node's capacity";
    const auto underusedCount = std::ranges::count_if(allocated.numbers, [](double share) { return share < 0.1; });
    spec.summary = underusedCount == 0 ? QStringLiteral("%1 held at least 10% of every node.")
                                             .arg(context.includesFullLoad() ? "Jobs" : "These jobs")
                                       : QStringLiteral("%1 held less than 10% of the capacity of %2 of %3.")
                                             .arg(context.includesFullLoad() ? "Jobs" : "These jobs",
                                                  formatCompact(double(underusedCount), Unit::Count),
                                                  formatCountWithNoun(double(order.size()), "node"));
    addOmittedNodesCaveat(spec, context, nodes.table().rowCount() - order.size());
    return spec;
}

ChartSpec makeUnknownCapacityNodesChart(const ChartContext& context)
{
    const ResourceChartInfo& resourceInfo = getSelectedResourceInfo(context);
    const NodeUsageTable nodes(context, resourceInfo);
    ResultTable table = nodes.filterRows([&nodes](std::size_t row) { return !isKnown(nodes.getCapacity(row)); })
                            .sortedDescendingBy(resourceInfo.hoursKey);
    if (table.rowCount() == 0)
        throw ChartUnavailableError("The capacity of every node is known.");
    table.columns.resize(2);
    ChartSpec spec = makeNodeTableChart(context, table);
    spec.subtitle = "Allocated " + resourceInfo.noun + " on nodes that no node list gives a size";
    spec.summary =
        QStringLiteral("The capacity of %1 is unknown.").arg(formatCountWithNoun(double(table.rowCount()), "node"));
    return spec;
}

} // namespace

std::vector<ChartDefinition> defineNodeCharts()
{
    const QString splitNote = QStringLiteral("A job on several nodes is split equally over them. ");
    const QString shareNote =
        QStringLiteral("A share is hours over capacity × the hours that the data covers, and is not capped.");
    return {
        {"node-usage",
         "Usage per node",
         "Allocated hours on each node, unused ones included. " + splitNote + shareNote,
         {"node", "cpu_hours"},
         {getResourceOption(), getNodeOrderOption(), getNormalizeOption()},
         makeNodeUsageChart},
        {"node-heat-map",
         "Nodes over time",
         "Each node's use in each period; with many nodes, neighbours by name share a row. " + splitNote + shareNote,
         {"node", "cpu_hours"},
         {getResourceOption()},
         makeNodeHeatMap},
        {"least-used-nodes",
         "Least used nodes",
         "Down is told from free where slurmdbd's node events are known. Planned down is maintenance, or a node that "
         "was switched off to save power. " +
             shareNote,
         {"node", "cpu_hours"},
         {getResourceOption()},
         makeLeastUsedNodesChart},
        {"unknown-capacity-nodes",
         "Nodes of unknown capacity",
         "Nodes that no node list gives a size. They are left out wherever a node's own capacity is needed.",
         {"node", "cpu_hours"},
         {getResourceOption()},
         makeUnknownCapacityNodesChart},
    };
}

} // namespace corehours
