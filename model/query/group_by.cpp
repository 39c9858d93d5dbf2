// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/group_by.h"

#include "model/query/cache/query_cache.h"
#include "model/query/cache/selection_key.h"
#include "model/query/capacity.h"
#include "model/query/execution/allocation.h"
#include "model/query/execution/charge_adjustments.h"
#include "model/query/execution/dense_key_map.h"
#include "model/query/execution/numeric_axes.h"
#include "model/query/execution/quantiles.h"
#include "model/support/errors.h"
#include "model/support/logging.h"

#include <map>
#include <numeric>

namespace corehours {
namespace {

using GroupedMeasureKind = Measure::Kind;

/// Values for a subset of the groups; all other groups have `defaultValue`.
struct SparseValues {
    std::shared_ptr<const GroupSums> groupSums;
    std::size_t amountIndex = 0;
    double defaultValue = 0;
};

/// Identifies one aggregate of a query.
struct AggregateKey {
    GroupedMeasureKind kind = GroupedMeasureKind::Sum; ///< Sum, Charge, Quantile or DistinctUsers
    QString key = {};                                  ///< of the amount or the column
    Timing timing = Timing::Once;
    double fraction = 0;

    static AggregateKey forSum(const Amount& amount) { return {GroupedMeasureKind::Sum, amount.key, amount.timing}; }
    static AggregateKey forQuantile(const QString& column, double fraction)
    {
        return {.kind = GroupedMeasureKind::Quantile, .key = column, .fraction = fraction};
    }

    bool operator<(const AggregateKey& other) const
    {
        return std::tie(kind, key, timing, fraction) < std::tie(other.kind, other.key, other.timing, other.fraction);
    }
};

const Field& getMeasureField(const QString& key)
{
    const Field& field = getField(key);
    if (!field.isMeasure())
        throw UsageError(QString("Field \"%1\" is not a measure").arg(key));
    return field;
}

class GroupQueryExecutor {
public:
    GroupQueryExecutor(const QueryContext& context, const GroupQuery& query);
    ResultTable buildTable() const;

private:
    void sumAmounts();
    void computeQuantiles();
    void countUsers(const Measure& measure);
    void collectGroups();
    void addUnusedNodeGroups();
    void addUnusedGpuTypeGroups();
    void addEmptyPeriodGroups();

    std::vector<double> getValues(const AggregateKey& key) const;
    std::vector<double> getSums(const Amount& amount) const;
    std::vector<double> computeMeasureValues(const Field& field) const;
    ResultColumn makeGroupColumn(const OutputColumn& output) const;

    const QueryContext& m_context;
    const GroupQuery& m_query;
    QueryPlan m_plan;
    std::vector<const Field*> m_measures;
    std::map<AggregateKey, SparseValues> m_values;
    std::vector<GroupKey> m_groups;
    DenseKeyMap m_rowByGroup{0, 0};
    bool m_areValuesUnknown = false;
};

GroupQueryExecutor::GroupQueryExecutor(const QueryContext& context, const GroupQuery& query)
    : m_context(context), m_query(query), m_plan(makePlan(context, query))
{
    for (const QString& key : query.measures)
        m_measures.push_back(&getMeasureField(key));
    sumAmounts();
    computeQuantiles();
    for (const Field* field : m_measures) {
        if (field->measure->kind == GroupedMeasureKind::DistinctUsers)
            countUsers(*field->measure);
        if (field->measure->kind == GroupedMeasureKind::Charge)
            m_values[{GroupedMeasureKind::Charge}] = {
                std::make_shared<const GroupSums>(sumChargeAdjustments(context, m_plan))};
    }
    collectGroups();
    m_areValuesUnknown = context.isOutsideCoverage() && std::ranges::all_of(m_values, [](const auto& entry) {
                             return entry.second.groupSums->keys.empty();
                         });
}

void GroupQueryExecutor::sumAmounts()
{
    std::map<Timing, std::map<QString, const Amount*>> byTiming;
    for (const Field* field : m_measures) {
        const Measure& measure = *field->measure;
        if (measure.kind == GroupedMeasureKind::Quantile || measure.kind == GroupedMeasureKind::DistinctUsers)
            continue;
        const bool hasInputs = findMissingInputs(m_context.engine, *field).isEmpty();
        for (const Amount* amount : {&measure.amount, &measure.divisor}) {
            if (amount->read && hasInputs)
                byTiming[amount->timing][amount->key] = amount;
            else if (amount->read)
                byTiming.try_emplace(amount->timing);
        }
    }
    const auto describesHardware = [](const Field* field) { return field->measure->describesHardware(); };
    if (byTiming.empty() && m_query.quantiles.empty() && std::ranges::all_of(m_measures, describesHardware))
        byTiming.try_emplace(Timing::EveryPeriod);

    for (const auto& [timing, byKey] : byTiming) {
        std::vector<const Amount*> amounts;
        for (const auto& [key, amount] : byKey)
            amounts.push_back(amount);
        // Summing any amount identifies the groups that have runs.
        const Amount runCountAmount = makeRunCountAmount(timing);
        if (amounts.empty())
            amounts.push_back(&runCountAmount);
        const auto sums = std::make_shared<const GroupSums>(sumByGroup(m_context, m_plan, amounts));
        for (std::size_t index = 0; index < amounts.size(); ++index)
            m_values[AggregateKey::forSum(*amounts[index])] = {sums, index};
    }
}

void GroupQueryExecutor::computeQuantiles()
{
    std::map<QString, std::vector<double>> fractionsByColumn;
    for (const Quantiles& quantiles : m_query.quantiles)
        fractionsByColumn[quantiles.key].append_range(quantiles.fractions);
    for (const Field* field : m_measures) {
        if (field->measure->kind == GroupedMeasureKind::Quantile)
            fractionsByColumn[field->measure->amount.key].push_back(field->measure->quantile);
    }
    for (const auto& [key, fractions] : fractionsByColumn) {
        const Field& column = getNumericColumn(key);
        const auto quantileValues = std::make_shared<const GroupSums>(
            computeQuantilesByGroup(m_context, m_query, column, column.quantileTiming, fractions));
        for (std::size_t index = 0; index < fractions.size(); ++index)
            m_values[AggregateKey::forQuantile(key, fractions[index])] = {quantileValues, index, unknown<double>};
    }
}

void GroupQueryExecutor::countUsers(const Measure& measure)
{
    const QueryPlan perUserPlan = makePlan(m_context, m_query, {.userField = &getField("user")});
    const OutputColumn& userOutput = perUserPlan.outputs.back();
    const Count unknownUserRank = userOutput.dimensionIndex->names.value(0).isEmpty() ? 0 : unknown<Count>;
    GroupSums perUserSums = sumByGroup(m_context, perUserPlan, {&measure.amount});
    for (std::size_t i = 0; i < perUserSums.keys.size(); ++i) {
        perUserSums.sums.front()[i] = perUserSums.keys[i] % userOutput.size == unknownUserRank ? unknown<double> : 1;
        perUserSums.keys[i] /= userOutput.size;
    }
    SumAccumulator userCounts(m_plan.keyCount, perUserSums.keys.size(), 1);
    userCounts.add(perUserSums);
    m_values[{GroupedMeasureKind::DistinctUsers}] = {
        std::make_shared<const GroupSums>(std::move(userCounts).takeResult())};
}

void GroupQueryExecutor::addUnusedNodeGroups()
{
    const auto makeSourcePredicate = [](DimensionSource dimensionSource) {
        return [dimensionSource](const OutputColumn& output) {
            return output.dimensionIndex && output.field->dimensionSource == dimensionSource;
        };
    };
    const auto nodeOutput = std::ranges::find_if(m_plan.outputs, makeSourcePredicate(DimensionSource::Node));
    const auto clusterOutput = std::ranges::find_if(m_plan.outputs, [](const OutputColumn& output) {
        return output.field->tupleMember == &DimensionTuple::cluster;
    });
    const std::size_t expectedOutputCount = clusterOutput == m_plan.outputs.end() ? 1 : 2;
    if (nodeOutput == m_plan.outputs.end() || nodeOutput->bands || m_plan.outputs.size() != expectedOutputCount)
        return;

    // The labels are the hosts in order, with the empty label for unknown nodes at an arbitrary position.
    const std::vector<bool> isNodeSelected = m_context.engine.capacity().computeNodeMask(m_context.view.filters);
    const DimensionIndex& dimensionIndex = *nodeOutput->dimensionIndex;
    for (Count label = 0, host = 0; label < dimensionIndex.labels.size(); ++label) {
        if (dimensionIndex.names[dimensionIndex.labels[label].nameIndex].isEmpty() || !isNodeSelected[host++])
            continue;
        const qsizetype clusterRank =
            expectedOutputCount == 1
                ? 0
                : clusterOutput->dimensionIndex->names.indexOf(dimensionIndex.labels[label].cluster);
        if (clusterRank >= 0)
            m_groups.push_back(nodeOutput->getLabelRank(label) * nodeOutput->stride +
                               (expectedOutputCount == 1 ? 0 : GroupKey(clusterRank) * clusterOutput->stride));
    }
}

void GroupQueryExecutor::addUnusedGpuTypeGroups()
{
    const bool hasGpuCapacityMeasure =
        std::ranges::any_of(m_measures, [](const Field* field) { return field->measure->resource == Resource::Gpu; });
    const auto isTypeClusterOrPeriod = [](const OutputColumn& output) {
        const DimensionSource source = output.field->dimensionSource;
        return source == DimensionSource::GpuType || source == DimensionSource::Time ||
               output.field->tupleMember == &DimensionTuple::cluster;
    };
    // Combinations of several periods are mostly empty.
    const auto periodCount = std::ranges::count(m_plan.outputs, DimensionSource::Time, [](const OutputColumn& output) {
        return output.field->dimensionSource;
    });
    if (!hasGpuCapacityMeasure || !m_query.dimensions.contains("gpu_type") || periodCount > 1 ||
        m_context.data().size() == 0 || !std::ranges::all_of(m_plan.outputs, isTypeClusterOrPeriod))
        return;
    std::vector<GroupKey> groups(m_plan.keyCount);
    std::ranges::iota(groups, 0);
    const std::vector<CapacityTotals> totals = computeGroupCapacities(m_context, m_plan, groups, Resource::Gpu);
    std::ranges::copy_if(groups, std::back_inserter(m_groups),
                         [&](GroupKey group) { return totals[group].capacity > 0; });
}

void GroupQueryExecutor::addEmptyPeriodGroups()
{
    if (!std::ranges::all_of(m_plan.outputs, [](const OutputColumn& output) {
            return output.dimensionIndex && output.field->dimensionSource == DimensionSource::Time;
        }))
        return;
    const Coverage coverage = m_context.coverage();
    for (std::size_t slice = 0; slice < m_plan.slices.size(); ++slice) {
        for (const GroupMapping& mapping : (*m_plan.timeAxis.mappings)[slice]) {
            if (coverage.countCoveredSeconds(m_plan.slices[slice]) > 0)
                m_groups.push_back(mapping.key);
        }
    }
}

void GroupQueryExecutor::collectGroups()
{
    if (m_plan.outputs.empty())
        m_groups = {0};
    addUnusedNodeGroups();
    addUnusedGpuTypeGroups();
    addEmptyPeriodGroups();
    for (const auto& [key, values] : m_values) {
        if (values.amountIndex == 0)
            m_groups.append_range(values.groupSums->keys);
    }
    std::ranges::sort(m_groups);
    m_groups.erase(std::unique(m_groups.begin(), m_groups.end()), m_groups.end());
    m_rowByGroup = DenseKeyMap(m_plan.keyCount, m_groups.size());
    for (const GroupKey group : m_groups)
        m_rowByGroup(group);
}

std::vector<double> GroupQueryExecutor::getValues(const AggregateKey& key) const
{
    const SparseValues& sparse = m_values.at(key);
    std::vector<double> values(m_groups.size(), sparse.defaultValue);
    for (std::size_t i = 0; i < sparse.groupSums->keys.size(); ++i)
        values[m_rowByGroup.find(sparse.groupSums->keys[i])] = sparse.groupSums->sums[sparse.amountIndex][i] + 0.0;
    return values;
}

std::vector<double> GroupQueryExecutor::getSums(const Amount& amount) const
{
    return getValues(AggregateKey::forSum(amount));
}

std::vector<double> GroupQueryExecutor::computeMeasureValues(const Field& field) const
{
    const Measure& measure = *field.measure;
    if (m_areValuesUnknown || !findMissingInputs(m_context.engine, field).isEmpty())
        return std::vector<double>(m_groups.size(), unknown<double>);

    std::vector<double> divisors(m_groups.size(), 1);
    switch (measure.kind) {
    case GroupedMeasureKind::Quantile:
        return getValues(AggregateKey::forQuantile(measure.amount.key, measure.quantile));
    case GroupedMeasureKind::DistinctUsers:
        return getValues({GroupedMeasureKind::DistinctUsers});
    case GroupedMeasureKind::Allocation:
    case GroupedMeasureKind::Downtime:
    case GroupedMeasureKind::PlannedDowntime:
        return computeCapacityShares(m_context, m_query, m_plan, m_groups, measure);
    case GroupedMeasureKind::StrandedGpuShare:
    case GroupedMeasureKind::StrandedGpuHours:
        return computeStrandedGpuValues(m_context, m_plan, m_groups, measure);
    case GroupedMeasureKind::Ratio:
    case GroupedMeasureKind::Share:
        divisors = getSums(measure.divisor);
        break;
    case GroupedMeasureKind::PerSecond:
        divisors = computeCoveredDurations(m_context, m_plan, m_groups);
        break;
    case GroupedMeasureKind::Sum:
    case GroupedMeasureKind::Charge:
        break;
    }
    std::vector<double> values =
        measure.kind == GroupedMeasureKind::PerSecond && !isRangeCoveredOnAllClusters(m_context)
            ? sumWithinCoverage(m_context, m_query, m_plan, m_groups, measure.amount)
            : getSums(measure.amount);
    if (measure.kind == GroupedMeasureKind::Charge)
        std::ranges::transform(values, getValues({GroupedMeasureKind::Charge}), values.begin(), std::plus());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double sum = measure.kind == GroupedMeasureKind::Share ? valueOr(values[i], 0) : values[i];
        values[i] = divideOrUnknown(sum, divisors[i] * measure.unitDivisor);
    }
    return values;
}

ResultColumn GroupQueryExecutor::makeGroupColumn(const OutputColumn& output) const
{
    const Field& field = *output.field;
    ResultColumn column = {field.key, field.title};
    if (!output.dimensionIndex) {
        column = {field.key + "@bin", field.title, Unit::Identifier};
        for (const GroupKey group : m_groups)
            column.numbers.push_back(output.extractRank(group));
        return column;
    }
    std::vector<double> periodStarts(field.dimensionSource == DimensionSource::Time ? output.size : 0, unknown<double>);
    for (std::size_t slice = m_plan.slices.size(); slice-- > 0 && !periodStarts.empty();)
        periodStarts[output.getLabelRank(output.dimensionIndex->labelsByCode[slice].front().labelIndex)] =
            m_plan.slices[slice].from;
    for (const GroupKey group : m_groups) {
        column.texts.append(output.getLabel(output.extractRank(group)));
        if (!periodStarts.empty())
            column.numbers.push_back(periodStarts[output.extractRank(group)]);
    }
    return column;
}

ResultTable GroupQueryExecutor::buildTable() const
{
    ResultTable table;
    for (const OutputColumn& output : m_plan.outputs)
        table.columns.push_back(makeGroupColumn(output));
    for (const Field* field : m_measures)
        table.columns.push_back({field->key, field->title, field->unit, computeMeasureValues(*field)});
    for (const Quantiles& quantiles : m_query.quantiles) {
        const Field& field = getField(quantiles.key);
        for (const double fraction : quantiles.fractions) {
            const QString key = makeQuantileKey(field.key, fraction);
            const QString title = fraction == 0.5 ? "median" : QString("P%1").arg(100 * fraction);
            table.columns.push_back({key, field.title + ", " + title, field.unit,
                                     getValues(AggregateKey::forQuantile(field.key, fraction))});
        }
    }
    return table;
}

/// Results are cached because the cards of a page often issue identical queries.
struct CachedResult {
    ResultTable table;

    std::size_t byteCount() const { return table.rowCount() * table.columns.size() * sizeof(QString); }
};

struct GroupQueryKey {
    using Value = CachedResult;

    SelectionKey selection;
    GroupQuery query;

    bool operator==(const GroupQueryKey&) const = default;
    friend auto tieMembers(const GroupQueryKey& key) { return std::tie(key.selection, key.query); }
};

} // namespace

QString makeQuantileKey(const QString& key, double fraction)
{
    return key + '@' + QString::number(fraction);
}

ResultTable groupBy(const QueryContext& context, const GroupQuery& query)
{
    return context.engine.cache()
        .getOrCreate(GroupQueryKey{SelectionKey::fromView(context.view), query},
                     [&] {
                         const ScopedLogTimer logTimer(logQuery(), [&] {
                             return "computed measures=" + query.measures.join(u',') +
                                    " by=" + query.dimensions.join(u',');
                         });
                         return CachedResult{GroupQueryExecutor(context, query).buildTable()};
                     })
        ->table;
}

} // namespace corehours
