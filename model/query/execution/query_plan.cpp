// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/query_plan.h"

#include "model/query/cache/query_cache.h"
#include "model/query/calendar.h"
#include "model/query/execution/numeric_axes.h"
#include "model/query/filter_matcher.h"
#include "model/support/errors.h"

#include <ranges>

namespace corehours {
namespace {

/// A dimension that a query groups or filters by.
struct DimensionBinding {
    const Field* field = nullptr;
    std::shared_ptr<const DimensionIndex> dimensionIndex;
    FilterMatcher matcher;
    std::vector<OutputColumn> outputs;
};

std::uint64_t multiplyChecked(std::uint64_t a, std::uint64_t b)
{
    if (double(a) * double(b) > 4e18)
        throw UsageError(
            QString("Grouping has %1 key combinations, which exceeds the maximum of 4e+18; group by fewer keys")
                .arg(double(a) * double(b)));
    return a * std::max<std::uint64_t>(b, 1);
}

std::vector<bool> computeLabelMask(const Dataset& data, const DimensionBinding& binding)
{
    std::vector<bool> isIncluded;
    for (const DimensionIndex::Label& label : binding.dimensionIndex->labels) {
        const QString& name = binding.dimensionIndex->names[label.nameIndex];
        const bool isAccount = binding.field->tupleMember == &DimensionTuple::account && !binding.matcher.isEmpty();
        isIncluded.push_back(isAccount ? binding.matcher.matches(data.accounts.getAncestry(label.cluster, name))
                                       : binding.matcher.matches(label.cluster, name));
    }
    for (const OutputColumn& output : binding.outputs) {
        for (Count label = 0; output.bands && label < isIncluded.size(); ++label)
            isIncluded[label] = isIncluded[label] && output.getLabelRank(label) != Axis::droppedCode;
    }
    return isIncluded;
}

/// Returns the group mappings of each code of one DimensionSource. At most one of `bindings` may have several values
/// per code.
JaggedArray<GroupMapping> buildGroupMappings(const Dataset& data, const std::vector<DimensionBinding>& bindings,
                                             std::size_t codeCount)
{
    std::vector<std::vector<bool>> isIncluded;
    isIncluded.reserve(bindings.size());
    for (const DimensionBinding& binding : bindings)
        isIncluded.push_back(computeLabelMask(data, binding));

    JaggedArray<GroupMapping> allMappings;
    std::vector<GroupMapping> mappings;
    for (std::size_t code = 0; code < codeCount; ++code) {
        mappings.assign(1, {});
        for (std::size_t i = 0; i < bindings.size() && !mappings.empty(); ++i) {
            const GroupMapping baseMapping = mappings.front();
            mappings.clear();
            for (const DimensionIndex::LabelShare& labelShare : bindings[i].dimensionIndex->labelsByCode[code]) {
                if (!isIncluded[i][labelShare.labelIndex])
                    continue;
                GroupKey key = baseMapping.key;
                for (const OutputColumn& output : bindings[i].outputs)
                    key += output.getLabelRank(labelShare.labelIndex) * output.stride;
                if (mappings.empty() || mappings.back().key != key)
                    mappings.push_back({key, 0});
                mappings.back().share += baseMapping.share * labelShare.share;
            }
        }
        allMappings.appendList(mappings);
    }
    return allMappings;
}

QueryPlan::NodeAxis makeNodeAxis(const Dataset& data, const DimensionBinding& binding, std::size_t axisIndex)
{
    const std::vector<bool> isIncluded = computeLabelMask(data, binding);
    std::vector<GroupKey> keyByLabel(isIncluded.size(), unknown<GroupKey>);
    for (Count label = 0; label < isIncluded.size(); ++label) {
        if (!isIncluded[label])
            continue;
        keyByLabel[label] = 0;
        for (const OutputColumn& output : binding.outputs)
            keyByLabel[label] += output.getLabelRank(label) * output.stride;
    }
    return {axisIndex, binding.dimensionIndex, std::move(keyByLabel)};
}

/// Merges all codes that map to the same groups with the same shares into one compact code.
struct CodeCompaction {
    std::vector<Count> compactCodes;
    JaggedArray<GroupMapping> mappings;

    explicit CodeCompaction(const JaggedArray<GroupMapping>& sourceMappings)
    {
        absl::flat_hash_map<std::string_view, Count> codeByMappings;
        for (std::size_t code = 0; code < sourceMappings.size(); ++code) {
            const std::span<const GroupMapping> codeMappings = sourceMappings[code];
            const std::string_view bytes(reinterpret_cast<const char*>(codeMappings.data()), codeMappings.size_bytes());
            const Count compactCode = codeMappings.empty()
                                          ? Axis::droppedCode
                                          : codeByMappings.try_emplace(bytes, Count(mappings.size())).first->second;
            if (compactCode == mappings.size())
                mappings.appendList(codeMappings);
            compactCodes.push_back(compactCode);
        }
    }

    std::size_t byteCount() const { return mappings.byteCount() + compactCodes.size() * sizeof(Count); }
};

struct CodeCompactionKey {
    using Value = CodeCompaction;

    DimensionAxisKey axis;
    std::vector<GroupKey> strides; ///< affect the keys of the mappings, but not the codes

    bool operator==(const CodeCompactionKey&) const = default;
    friend auto tieMembers(const CodeCompactionKey& key) { return std::tie(key.axis, key.strides); }
};

CodeCompactionKey makeCodeCompactionKey(DimensionSource dimensionSource, const std::vector<DimensionBinding>& bindings)
{
    CodeCompactionKey key = {{dimensionSource}};
    for (const DimensionBinding& binding : bindings) {
        key.axis.filters.append_range(binding.matcher.filters());
        for (const OutputColumn& output : binding.outputs) {
            key.axis.outputs.push_back({output.field, output.isClusterQualified,
                                        output.bands ? output.bands->members : std::vector<QStringList>()});
            key.strides.push_back(output.stride);
        }
    }
    return key;
}

void groupIntoBands(OutputColumn& nodeOutput, const std::vector<QStringList>& members)
{
    NodeBands bands = {members};
    QHash<QString, Count> bandByNode;
    for (Count band = 0; band < members.size(); ++band) {
        for (const QString& node : members[band])
            bandByNode.insert(node, band);
    }
    for (Count label = 0; label < nodeOutput.dimensionIndex->labels.size(); ++label)
        bands.bandByLabel.push_back(
            bandByNode.value(nodeOutput.getLabel(nodeOutput.getLabelRank(label)), Axis::droppedCode));
    nodeOutput.size = members.size();
    nodeOutput.bands = std::make_shared<const NodeBands>(std::move(bands));
}

class Planner {
public:
    Planner(const QueryContext& context, const GroupQuery& query, const PlanRefinement& refinement);
    QueryPlan takePlan() && { return std::move(m_plan); }

private:
    void sliceTime(const QStringList& keys, const Coverage* coverageLimit);
    DimensionBinding& bindDimension(const Field& dimension);
    void defineOutputs(const QStringList& dimensions, const GroupQuery& query, const Field* magnitudeColumn);
    void addTimeAxis(const Coverage* coverageLimit);
    void addSourceAxis(DimensionSource dimensionSource);

    const QueryContext& m_context;
    bool m_hasBands;
    QueryPlan m_plan;
    std::map<DimensionSource, std::vector<DimensionBinding>> m_bindings;
};

Planner::Planner(const QueryContext& context, const GroupQuery& query, const PlanRefinement& refinement)
    : m_context(context), m_hasBands(!query.nodeBands.empty())
{
    QStringList filterKeys;
    for (const Filter& filter : context.view.filters)
        filterKeys.append(filter.key);
    filterKeys.removeDuplicates();
    sliceTime(query.dimensions + filterKeys, refinement.coverageLimit);

    for (const QString& key : filterKeys) {
        if (const Field& field = getField(key); field.isDimension())
            bindDimension(field);
        else
            m_plan.axes.push_back(makeColumnFilterAxis(context, field));
    }
    for (const Brush& brush : context.view.brushes)
        m_plan.axes.push_back(makeBrushAxis(context.engine, brush));

    defineOutputs(query.dimensions, query, refinement.userField ? refinement.userField : refinement.magnitudeColumn);
    for (std::size_t i = 0; i < query.bins.size(); ++i)
        m_plan.axes.push_back(makeBinAxis(context.engine, query.bins[i],
                                          m_plan.outputs[std::size_t(query.dimensions.size()) + i].stride));
    if (refinement.magnitudeColumn)
        m_plan.axes.push_back(makeMagnitudeAxis(context.engine, *refinement.magnitudeColumn));

    addTimeAxis(refinement.coverageLimit);
    for (const auto& [dimensionSource, bindings] : m_bindings) {
        if (dimensionSource != DimensionSource::Time && dimensionSource != DimensionSource::Tuple)
            addSourceAxis(dimensionSource);
    }
    addSourceAxis(DimensionSource::Tuple);
}

void Planner::sliceTime(const QStringList& keys, const Coverage* coverageLimit)
{
    std::optional<Period> period;
    for (const QString& key : keys) {
        if (const auto keyPeriod = parsePeriodKey(key))
            period = period && period != keyPeriod ? Period::Day : keyPeriod;
    }
    const TimeRange boundedRange = m_context.boundedRange();
    m_plan.includesUndated = m_context.view.range.isUnbounded();
    if (!period)
        m_plan.slices = {m_context.view.range};
    else if (!boundedRange.isUnbounded())
        m_plan.slices = splitIntoPeriods(boundedRange, *period, m_context.view.zone);
    std::erase_if(m_plan.slices, [](TimeRange slice) { return slice.isEmpty(); });
    if (!coverageLimit || m_plan.slices.empty())
        return;

    const TimeRange totalRange = {m_plan.slices.front().from, m_plan.slices.back().to};
    std::vector<Time> edges = {totalRange.to};
    for (const TimeRange slice : m_plan.slices)
        edges.push_back(slice.from);
    for (const TimeRange covered : coverageLimit->ranges())
        edges.insert(edges.end(), {std::clamp(covered.from, totalRange.from, totalRange.to),
                                   std::clamp(covered.to, totalRange.from, totalRange.to)});
    std::ranges::sort(edges);
    m_plan.slices.clear();
    for (std::size_t i = 1; i < edges.size(); ++i) {
        if (edges[i] > edges[i - 1])
            m_plan.slices.push_back({edges[i - 1], edges[i]});
    }
}

DimensionBinding& Planner::bindDimension(const Field& dimension)
{
    if (!dimension.isDimension())
        throw UsageError(QString("Cannot group by \"%1\": the field is not a dimension").arg(dimension.key));
    std::vector<DimensionBinding>& bindings = m_bindings[dimension.dimensionSource];
    if (const auto found = std::ranges::find(bindings, &dimension, &DimensionBinding::field); found != bindings.end())
        return *found;
    auto dimensionIndex = dimension.dimensionSource == DimensionSource::Time
                              ? std::make_shared<const DimensionIndex>(buildPeriodIndex(
                                    m_plan.slices, *parsePeriodKey(dimension.key), m_context.view.zone))
                              : getDimensionIndex(m_context.engine, dimension);
    return bindings.emplace_back(
        DimensionBinding{&dimension, std::move(dimensionIndex), {m_context.view.filters, dimension.key}});
}

void Planner::defineOutputs(const QStringList& dimensions, const GroupQuery& query, const Field* refinementField)
{
    const bool needsCluster = m_context.data().hasQualifiedNames() && !dimensions.contains("cluster");
    const auto addDimension = [&](const Field& field) {
        OutputColumn output = {&field, bindDimension(field).dimensionIndex};
        output.isClusterQualified = needsCluster && (field.dimensionSource == DimensionSource::Node ||
                                                     field.tupleMember == &DimensionTuple::partition);
        output.size = output.isClusterQualified ? output.dimensionIndex->labels.size()
                                                : std::size_t(output.dimensionIndex->names.size());
        output.size = std::max<std::size_t>(output.size, 1);
        if (field.dimensionSource == DimensionSource::Node && !query.nodeBands.empty())
            groupIntoBands(output, query.nodeBands);
        m_plan.outputs.push_back(output);
    };
    for (const QString& key : dimensions)
        addDimension(getField(key));
    for (const Bins& bins : query.bins)
        m_plan.outputs.push_back(
            {&getField(bins.key), nullptr, false, std::max<std::size_t>(bins.edges.size(), 2) - 1});
    if (refinementField && refinementField->isDimension())
        addDimension(*refinementField);
    else if (refinementField)
        m_plan.outputs.push_back({refinementField, nullptr, false, magnitudeBucketCount});

    for (OutputColumn& output : m_plan.outputs | std::views::reverse) {
        output.stride = m_plan.keyCount;
        m_plan.keyCount = multiplyChecked(m_plan.keyCount, output.size);
        if (output.dimensionIndex)
            bindDimension(*output.field).outputs.push_back(output);
    }
}

void Planner::addTimeAxis(const Coverage* coverageLimit)
{
    const std::vector<TimeRange>& slices = m_plan.slices;
    const JaggedArray<GroupMapping> allMappings =
        buildGroupMappings(m_context.data(), m_bindings[DimensionSource::Time], slices.size() + 1);
    JaggedArray<GroupMapping> includedMappings;
    for (std::size_t code = 0; code < allMappings.size(); ++code) {
        const bool isExcluded = coverageLimit && (code == slices.size() || !coverageLimit->covers(slices[code]));
        includedMappings.appendList(isExcluded ? std::span<const GroupMapping>() : allMappings[code]);
    }
    m_plan.timeAxis = {{}, {}, std::make_shared<const JaggedArray<GroupMapping>>(std::move(includedMappings))};
}

void Planner::addSourceAxis(DimensionSource dimensionSource)
{
    const std::vector<DimensionBinding>& bindings = m_bindings[dimensionSource];
    const CodeCompactionKey compactionKey = makeCodeCompactionKey(dimensionSource, bindings);
    const auto compaction = m_context.engine.cache().getOrCreate(compactionKey, [&] {
        const Dataset& data = m_context.data();
        return CodeCompaction(buildGroupMappings(
            data, bindings,
            bindings.empty() ? data.tuples.size() : bindings.front().dimensionIndex->labelsByCode.size()));
    });
    const auto read = [compaction,
                       readSourceCodes = makeSourceCodeReader(m_context.engine, dimensionSource, m_context.view.zone)](
                          std::span<const Row> rows, Count* codes) {
        readSourceCodes(rows, codes);
        const Count* const compactCodes = compaction->compactCodes.data();
        for (std::size_t i = 0; i < rows.size(); ++i)
            codes[i] = compactCodes[codes[i]];
    };
    const QByteArray zoneId = m_context.view.zone.id();
    Axis axis = {SharedKey(AxisKey{compactionKey.axis, zoneId}), read, {compaction, &compaction->mappings}};
    const bool hasBands = dimensionSource == DimensionSource::Node && m_hasBands;
    if (const std::vector<Filter>& filters = compactionKey.axis.filters; !filters.empty())
        axis.rowFilter = {hasBands ? axis.key : SharedKey(AxisKey{DimensionAxisKey{dimensionSource, filters}, zoneId}),
                          read};
    if (dimensionSource != DimensionSource::Tuple && !m_context.data().metadata.reservations.empty())
        axis.runlessCode = compaction->compactCodes[getRunlessSourceCode(m_context.data(), dimensionSource)];
    if (axis.size <= 1 && !hasBands)
        axis.read = {};
    if (dimensionSource == DimensionSource::Node && !m_context.data().runs.jobstats.isAllUnknown())
        m_plan.nodeAxis = makeNodeAxis(m_context.data(), bindings.front(), m_plan.axes.size());
    m_plan.axes.push_back(std::move(axis));
    if (dimensionSource == DimensionSource::Tuple)
        m_plan.tupleCodes = compaction->compactCodes;
}

} // namespace

QString OutputColumn::getLabel(Count rank) const
{
    if (bands)
        return bands->members[rank].value(0);
    if (!isClusterQualified)
        return dimensionIndex->names[rank];
    const DimensionIndex::Label& label = dimensionIndex->labels[rank];
    return FilterMatcher::qualifyName(label.cluster, dimensionIndex->names[label.nameIndex]);
}

std::uint64_t QueryPlan::cellCount() const
{
    std::uint64_t count = timeAxis.size;
    for (const Axis& axis : axes)
        count = multiplyChecked(count, axis.size);
    return count;
}

QueryPlan QueryPlan::withoutTupleAxis() const
{
    QueryPlan plan = *this;
    plan.axes.pop_back();
    plan.tupleCodes = {};
    return plan;
}

SharedKey<PlanKey> QueryPlan::makeKey() const
{
    PlanKey key = {slices, includesUndated};
    for (const Axis& axis : axes)
        key.axes.push_back(axis.key);
    return SharedKey(std::move(key));
}

LocalPlan::LocalPlan(const QueryPlan& fullPlan, TimeRange timeRange) : plan(fullPlan)
{
    if (timeRange.isUnbounded())
        return;
    const auto first = std::ranges::upper_bound(fullPlan.slices, timeRange.from, {}, &TimeRange::to);
    firstCell = std::uint64_t(first - fullPlan.slices.begin()) * (fullPlan.cellCount() / fullPlan.timeAxis.size);
    plan.slices.clear();
    for (auto slice = first; slice != fullPlan.slices.end() && slice->from < timeRange.to; ++slice)
        plan.slices.push_back(slice->intersected(timeRange));
    plan.includesUndated = false;
    plan.timeAxis = {.size = plan.slices.size() + 1};
}

QueryPlan makePlan(const QueryContext& context, const GroupQuery& query, const PlanRefinement& refinement)
{
    return Planner(context, query, refinement).takePlan();
}

} // namespace corehours
