// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"

#include "model/analysis/findings/workload_evaluations.h"
#include "model/query/applications.h"
#include "model/query/cache/query_cache.h"
#include "model/query/selection.h"
#include "model/query/value_format.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <absl/container/flat_hash_set.h>

#include <cmath>

namespace corehours {
namespace {

/// The fraction of each run in the workload histories that a query context selects.
struct HistoryShares {
    std::vector<float> shares;

    HistoryShares(const QueryContext& context, const WorkloadHistories& histories)
        : shares(histories.runCount(), unknown<float>)
    {
        visitShares(context, [&](std::span<const Row> rows, std::span<const double> runShares) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                if (const Row runIndex = histories.runIndexByRow()[rows[i]]; isKnown(runIndex))
                    shares[runIndex] = float(runShares[i]);
            }
        });
    }

    std::size_t byteCount() const { return shares.size() * sizeof(float); }
};

struct HistorySharesKey {
    using Value = HistoryShares;

    SharedKey<SelectionKey> selection;

    bool operator==(const HistorySharesKey&) const = default;
    friend auto tieMembers(const HistorySharesKey& key) { return std::tie(key.selection); }
};

/// A workload with the view's filters applied.
struct FilteredWorkload {
    FilteredWorkload(const WorkloadEvaluation& workloadEvaluation, RunShares residualShares,
                     std::span<const Count> tuples, std::span<const std::uint8_t> tupleMask);

    bool isEvaluated(Row runIndex, std::size_t ruleIndex) const
    {
        return isKnown(shares[runIndex]) && evaluation.evaluatedRuleMasks[runIndex] >> ruleIndex & 1;
    }

    const WorkloadEvaluation& evaluation;
    std::vector<float> shares;
    std::size_t selectedCount = 0;
    std::array<std::size_t, maxRuleCount> evaluatedCounts = {}; ///< indexed by rule
};

FilteredWorkload::FilteredWorkload(const WorkloadEvaluation& workloadEvaluation, RunShares residualShares,
                                   std::span<const Count> tuples, std::span<const std::uint8_t> tupleMask)
    : evaluation(workloadEvaluation), shares(residualShares.size())
{
    // Counting runs by their mask of evaluated rules avoids a loop over the rules for each run.
    std::array<Row, 1 << maxRuleCount> runCountByMask = {};
    for (std::size_t runIndex = 0; runIndex < shares.size(); ++runIndex) {
        const float choices[] = {unknown<float>, residualShares[runIndex]};
        shares[runIndex] = choices[tupleMask[tuples[runIndex]]];
        runCountByMask[evaluation.evaluatedRuleMasks[runIndex]] += isKnown(shares[runIndex]) ? 1 : 0;
    }
    for (std::size_t runIndex = 0; runIndex < shares.size() && runIndex < runCountByMask.size(); ++runIndex) {
        const std::size_t ruleMask =
            shares.size() < runCountByMask.size() ? evaluation.evaluatedRuleMasks[runIndex] : runIndex;
        const Row count = std::exchange(runCountByMask[ruleMask], 0);
        selectedCount += count;
        for (std::size_t ruleIndex = 0; ruleIndex < maxRuleCount; ++ruleIndex)
            evaluatedCounts[ruleIndex] += (ruleMask >> ruleIndex & 1) * count;
    }
}

/// Accumulates one rule's violations for one workload, or for a user's workloads with fewer than `minRunCount` runs.
class FindingAccumulator {
public:
    FindingAccumulator(const QueryContext& context, std::size_t ruleIndex)
        : m_context(context), m_ruleIndex(ruleIndex), m_rule(getAllRules()[ruleIndex])
    {
    }

    void addWorkload(const FilteredWorkload& workload);
    bool meetsThresholds(const Thresholds& thresholds) const;
    Finding buildFinding(Code user);

private:
    void countSubmission(const FilteredWorkload& workload, const Violation& violation);
    QString formatSubject(const Finding& finding) const;
    void addRangeBrush(DrillDown& drillDown, const Field& field, double Violation::* member) const;
    Filter makeStateFilter() const;
    DrillDown makeDrillDown(const Finding& finding) const;

    const QueryContext& m_context;
    std::size_t m_ruleIndex;
    const Rule& m_rule;
    std::vector<const Violation*> m_violations;
    Evidence m_evidence;
    std::vector<Code> m_applications;
    std::size_t m_evaluatedCount = 0;
    absl::flat_hash_set<Count> m_parentJobIds;
    std::size_t m_submissionCount = 0, m_streak = 0, m_longestStreak = 0;
};

void FindingAccumulator::addWorkload(const FilteredWorkload& workload)
{
    const std::size_t previousCount = m_violations.size();
    m_evaluatedCount += workload.evaluatedCounts[m_ruleIndex];
    for (const Violation& violation : workload.evaluation.getViolations(m_ruleIndex)) {
        if (!isKnown(workload.shares[violation.runIndex]))
            continue;
        if (m_rule.countsSubmissions)
            countSubmission(workload, violation);
        m_violations.push_back(&violation);
        m_evidence.runs.push_back(&workload.evaluation.workload.runs[violation.runIndex]);
        m_evidence.hours +=
            violation.wastedResources * computeSelectedHours(violation.elapsed, workload.shares[violation.runIndex]);
    }
    if (m_violations.size() > previousCount)
        m_applications.push_back(workload.evaluation.workload.application);
}

void FindingAccumulator::countSubmission(const FilteredWorkload& workload, const Violation& violation)
{
    // An evaluated run since the last violation passed the rule, which resets the streak.
    for (Row runIndex = m_violations.empty() ? violation.runIndex : m_violations.back()->runIndex + 1;
         runIndex < violation.runIndex && m_streak > 0; ++runIndex) {
        if (workload.isEvaluated(runIndex, m_ruleIndex))
            m_streak = 0;
    }
    // A failed array counts as one submission, regardless of its task count.
    if (!isKnown(violation.parentJobId) || m_parentJobIds.insert(violation.parentJobId).second) {
        ++m_submissionCount;
        m_longestStreak = std::max(m_longestStreak, ++m_streak);
    }
}

bool FindingAccumulator::meetsThresholds(const Thresholds& thresholds) const
{
    const auto violationCount = double(m_violations.size());
    const bool isRecurring = violationCount * 100 >= thresholds.minViolationPercent * double(m_evaluatedCount) ||
                             double(m_longestStreak) >= thresholds.failureStreak;
    return isRecurring &&
           (m_rule.countsSubmissions ? double(m_submissionCount) : violationCount) >= thresholds.minRunCount &&
           m_evidence.hours >= thresholds.minWastedHours;
}

/// Returns text such as `12 of 20 runs of fit by ada`.
QString FindingAccumulator::formatSubject(const Finding& finding) const
{
    const auto formatRunCount = [](auto count) { return formatValue(double(count), Unit::Count, FormatStyle::Table); };
    QString text = finding.runCount == m_evaluatedCount
                       ? formatRunCount(m_evaluatedCount)
                       : formatRunCount(finding.runCount) + " of " + formatRunCount(m_evaluatedCount);
    text += " runs";
    if (finding.applications.size() > 1)
        text += QString(" of %1 different jobs").arg(formatRunCount(finding.applications.size()));
    else if (!finding.applications.front().isEmpty())
        text += " of " + finding.applications.front();
    return finding.user.isEmpty() ? text : text + " by " + finding.user;
}

/// Adds a brush that spans the violations' values of `field`, and so stays within any existing filter on that key.
void FindingAccumulator::addRangeBrush(DrillDown& drillDown, const Field& field, double Violation::* member) const
{
    double low = m_violations.front()->*member, high = low;
    for (const Violation* violation : m_violations) {
        if (!isKnown(violation->*member))
            return;
        low = std::min(low, violation->*member);
        high = std::max(high, violation->*member);
    }
    drillDown.brushes.push_back(
        {field.key, low, field.unit == Unit::Ratio ? std::nextafter(high, high + 1) : high + 1});
}

Filter FindingAccumulator::makeStateFilter() const
{
    const Dictionary& states = m_context.data().dictionaries->state;
    Filter filter{"state"};
    std::vector<bool> isListed(states.size());
    for (const Violation* violation : m_violations) {
        if (!isListed[toIndex(violation->state)]) {
            isListed[toIndex(violation->state)] = true;
            filter.values << states.text(violation->state);
        }
    }
    return filter;
}

DrillDown FindingAccumulator::makeDrillDown(const Finding& finding) const
{
    DrillDown drillDown;
    if (!m_context.data().runs.user.isAllUnknown())
        drillDown.filters.push_back({"user", {finding.user}});
    if (finding.applications != QStringList{QString()} || !m_context.data().runs.jobName.isAllUnknown())
        drillDown.filters.push_back({"application", finding.applications});
    if (!m_context.data().runs.state.isAllUnknown())
        drillDown.filters.push_back(makeStateFilter());
    if (!m_rule.indicatorField.isEmpty())
        addRangeBrush(drillDown, getField(m_rule.indicatorField), &Violation::indicatorValue);
    if (m_rule.evaluatesCpuUsage) {
        const auto [minCpuViolation, maxCpuViolation] = std::ranges::minmax(m_violations, {}, &Violation::cpus);
        drillDown.brushes.push_back({"alloc_cpus", minCpuViolation->cpus, maxCpuViolation->cpus + 1.0});
        if (isInputAvailable(m_context.engine, Input::Gpus)) // the upper bound also excludes fractions of a GPU
            drillDown.brushes.push_back({"alloc_gpus", 0, std::numeric_limits<double>::min()});
    }
    addRangeBrush(drillDown, getField("duration"), &Violation::duration);
    return drillDown;
}

Finding FindingAccumulator::buildFinding(Code user)
{
    m_evidence.allocated.resize(m_violations.size());
    m_evidence.used.resize(m_violations.size());
    std::ranges::transform(m_violations, m_evidence.allocated.begin(), &Violation::allocated);
    std::ranges::transform(m_violations, m_evidence.used.begin(), &Violation::used);
    Finding finding{
        &m_rule, m_context.data().dictionaries->user.text(user), {}, m_evidence.hours, m_evidence.runs.size()};
    for (const Code application : m_applications)
        finding.applications << m_context.engine.applications().names().text(application);
    finding.description = QString("%1 %2: %3 %4 at stake.")
                              .arg(formatSubject(finding), m_rule.describeEvidence(m_evidence),
                                   formatValue(finding.hours, Unit::Hours, FormatStyle::Compact), m_rule.hoursLabel);
    finding.drillDown = makeDrillDown(finding);
    return finding;
}

struct CachedUserAdvice {
    Advice advice;

    std::size_t byteCount() const
    {
        constexpr std::size_t bytesPerItem = 2048, bytesPerName = 128;
        std::size_t total = (1 + advice.findings.size() + advice.proposals.size()) * bytesPerItem;
        for (const Finding& finding : advice.findings)
            total += std::size_t(finding.applications.size()) * bytesPerName;
        return total;
    }
};

struct UserAdviceKey {
    using Value = CachedUserAdvice;

    SharedKey<SelectionKey> residualSelection;
    std::size_t userIndex = 0;
    QByteArray tupleMask; ///< one byte for each of the user's dimension tuples

    bool operator==(const UserAdviceKey&) const = default;
    friend auto tieMembers(const UserAdviceKey& key)
    {
        return std::tie(key.residualSelection, key.userIndex, key.tupleMask);
    }
};

/// Computes the advice for one view from the workload evaluations.
class AdviceBuilder {
public:
    explicit AdviceBuilder(const QueryContext& context)
        : m_context(context), m_splitContext(context), m_thresholds(Thresholds::fromSite(context.engine.site())),
          m_evaluations(WorkloadEvaluations::getOrCreate(context)),
          m_residualShares(context.engine.cache().getOrCreate(
              HistorySharesKey{m_splitContext.residualKey},
              [this] { return HistoryShares(m_splitContext.residual, m_evaluations->histories()); })),
          m_tupleMaskByUser(context.data().dictionaries->user.size())
    {
        for (std::size_t tuple = 0; tuple < m_splitContext.tupleMask.size(); ++tuple)
            m_tupleMaskByUser[toIndex(context.data().tuples[tuple].user)] += char(m_splitContext.tupleMask[tuple]);
    }

    std::size_t userCount() const { return m_evaluations->byUser().size(); }

    /// Cached, because most filter changes do not affect most users' runs.
    Advice getUserAdvice(std::size_t userIndex) const
    {
        const std::vector<WorkloadEvaluation>& evaluations = m_evaluations->byUser()[userIndex];
        const UserAdviceKey key = {m_splitContext.residualKey, userIndex,
                                   m_tupleMaskByUser[toIndex(evaluations.front().workload.user)]};
        return m_context.engine.cache()
            .getOrCreate(key, [&] { return CachedUserAdvice{buildUserAdvice(evaluations)}; })
            ->advice;
    }

private:
    Advice buildUserAdvice(const std::vector<WorkloadEvaluation>& evaluations) const;

    const QueryContext& m_context;
    SplitQueryContext m_splitContext;
    Thresholds m_thresholds;
    std::shared_ptr<const WorkloadEvaluations> m_evaluations;
    std::shared_ptr<const HistoryShares> m_residualShares;
    std::vector<QByteArray>
        m_tupleMaskByUser; ///< indexed by user code: which of the user's dimension tuples pass the filters
};

Advice AdviceBuilder::buildUserAdvice(const std::vector<WorkloadEvaluation>& evaluations) const
{
    Advice advice;
    const auto emitFinding = [&](FindingAccumulator& accumulator) {
        if (accumulator.meetsThresholds(m_thresholds))
            advice.findings.push_back(accumulator.buildFinding(evaluations.front().workload.user));
    };
    // Rare workloads are accumulated together, so that a user who names every job differently still gets findings.
    std::vector<FindingAccumulator> rareAccumulators;
    rareAccumulators.reserve(getAllRules().size());
    for (std::size_t ruleIndex = 0; ruleIndex < getAllRules().size(); ++ruleIndex)
        rareAccumulators.emplace_back(m_context, ruleIndex);

    for (const WorkloadEvaluation& evaluation : evaluations) {
        throwIfStopped(m_context.stop);
        const WorkloadHistories& histories = m_evaluations->histories();
        const std::size_t first = histories.getFirstRunIndex(evaluation.workload);
        const FilteredWorkload workload(
            evaluation, std::span(m_residualShares->shares).subspan(first, evaluation.workload.runs.size()),
            histories.tuples().subspan(first), m_splitContext.tupleMask);
        const bool isRare = double(workload.selectedCount) < m_thresholds.minRunCount;
        for (std::size_t ruleIndex = 0; ruleIndex < getAllRules().size() && workload.selectedCount > 0; ++ruleIndex) {
            if (getAllRules()[ruleIndex].countsSubmissions && (isRare || evaluation.workload.application == Code::None))
                continue;
            FindingAccumulator workloadAccumulator(m_context, ruleIndex);
            (isRare ? rareAccumulators[ruleIndex] : workloadAccumulator).addWorkload(workload);
            emitFinding(workloadAccumulator);
        }
        if (isRare || !evaluation.sizer)
            continue;
        if (std::optional<Proposal> proposal = evaluation.sizer->makeProposal(workload.shares))
            advice.proposals.push_back(std::move(*proposal));
    }
    std::ranges::for_each(rareAccumulators, emitFinding);
    return advice;
}

} // namespace

Advice computeAdvice(const QueryContext& context)
{
    const AdviceBuilder builder(context);
    std::vector<Advice> byUser(builder.userCount());
    parallelFor(byUser.size(), [&](std::size_t userIndex) { byUser[userIndex] = builder.getUserAdvice(userIndex); });

    Advice combined;
    for (Advice& advice : byUser) {
        std::ranges::move(advice.findings, std::back_inserter(combined.findings));
        std::ranges::move(advice.proposals, std::back_inserter(combined.proposals));
    }
    std::ranges::stable_sort(combined.findings, std::greater(), &Finding::hours);
    std::ranges::stable_sort(combined.proposals, std::greater(), [](const Proposal& proposal) {
        const BackTestResult& backTest = proposal.backTest;
        return std::tuple(valueOr(backTest.savedCpuHours, 0), valueOr(backTest.savedGibibyteHours, 0),
                          valueOr(backTest.savedLimitHours, 0));
    });
    return combined;
}

ResultTable buildFindingsTable(const std::vector<Finding>& findings)
{
    ResultTable table{
        {{"rule", "Rule"}, {"user", "User"}, {"hours", "Hours at stake", Unit::Hours}, {"sentence", "Finding"}}};
    for (const Finding& finding : findings) {
        table.columns[0].texts << finding.rule->name;
        table.columns[1].texts << finding.user;
        table.columns[2].numbers.push_back(finding.hours);
        table.columns[3].texts << finding.description;
    }
    return table;
}

QString describeUncheckedRules(const QueryEngine& engine)
{
    QStringList notes;
    for (const Rule& rule : getAllRules()) {
        if (const QStringList missing = findMissingInputs(engine, rule); !missing.isEmpty())
            notes << QString("%1 (needs %2)").arg(rule.title, missing.join(", "));
    }
    return notes.isEmpty() ? QString() : "Not checked with this data: " + notes.join("; ") + u'.';
}

} // namespace corehours
