// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/workload_evaluations.h"

#include "model/query/cache/query_cache.h"
#include "model/query/field.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

namespace corehours {
namespace {

struct WorkloadEvaluationsKey {
    using Value = WorkloadEvaluations;

    bool operator==(const WorkloadEvaluationsKey&) const = default;
};

RuleContext makeRuleContext(const WorkloadHistory& workload, const Thresholds& thresholds)
{
    RuleContext ruleContext{thresholds};
    for (const RunMetrics& run : workload.runs) {
        if (run.outcome == RunOutcome::TimedOut)
            ruleContext.maxTimeoutSeconds = std::max(ruleContext.maxTimeoutSeconds, double(run.elapsed));
        if (run.outcome == RunOutcome::OutOfMemory)
            ruleContext.maxOutOfMemoryMebibytes =
                maxKnown(ruleContext.maxOutOfMemoryMebibytes, double(run.memory) / valueOr(run.nodes, 1));
    }
    return ruleContext;
}

/// Builds workload evaluations. Not thread-safe: use one instance per thread.
class RuleEvaluator {
public:
    explicit RuleEvaluator(const QueryEngine& engine)
        : m_engine(engine), m_thresholds(Thresholds::fromSite(engine.site()))
    {
    }

    WorkloadEvaluation evaluateWorkload(const WorkloadHistory& workload, std::span<std::uint8_t> evaluatedRuleMasks)
    {
        WorkloadEvaluation evaluation{.workload = workload,
                                      .evaluatedRuleMasks = evaluatedRuleMasks,
                                      .sizer = RightSizer::create(m_engine, workload, m_thresholds)};
        const RuleContext ruleContext = makeRuleContext(workload, m_thresholds);
        m_violations.clear();
        for (std::size_t ruleIndex = 0; ruleIndex < getAllRules().size(); ++ruleIndex) {
            const Rule& rule = getAllRules()[ruleIndex];
            m_rows.clear();
            for (Row runIndex = 0; runIndex < workload.runs.size(); ++runIndex) {
                if (evaluateRule(rule, workload.runs[runIndex], runIndex, ruleContext))
                    evaluatedRuleMasks[runIndex] |= std::uint8_t(1 << ruleIndex);
            }
            populateNewViolations(rule);
            evaluation.violationOffsets.at(ruleIndex + 1) = Row(m_violations.size());
        }
        evaluation.violations = m_violations;
        return evaluation;
    }

private:
    /// Evaluates `rule` on `run`. Returns false if the rule does not apply.
    bool evaluateRule(const Rule& rule, const RunMetrics& run, Row runIndex, const RuleContext& ruleContext)
    {
        if (run.elapsed < m_thresholds.minElapsedSeconds() || (rule.evaluatesCpuUsage && run.isGpuRun))
            return false;
        const std::optional<RuleResult> result = rule.evaluate(run, ruleContext);
        if (result && result->isViolation) {
            m_violations.push_back({.runIndex = runIndex,
                                    .wastedResources = result->wastedResources,
                                    .allocated = result->allocated,
                                    .used = result->used,
                                    .elapsed = run.elapsed,
                                    .cpus = run.cpus,
                                    .state = m_engine.data().runs.state[run.row]});
            m_rows.push_back(run.row);
        }
        return result.has_value();
    }

    void populateNewViolations(const Rule& rule)
    {
        if (m_rows.empty())
            return;
        const std::span<Violation> violations = std::span(m_violations).last(m_rows.size());
        const RunColumns& runs = m_engine.data().runs;
        const auto readField = [&](const Field& field, double Violation::* member) {
            m_numbers.resize(m_rows.size());
            field.readNumbers(m_engine, m_rows, m_numbers.data());
            for (std::size_t i = 0; i < violations.size(); ++i)
                violations[i].*member = m_numbers[i];
        };
        if (!rule.indicatorField.isEmpty())
            readField(getField(rule.indicatorField), &Violation::indicatorValue);
        readField(m_durationField, &Violation::duration);
        for (std::size_t i = 0; i < violations.size() && rule.countsSubmissions; ++i) {
            if (const IdKind kind = runs.idKind[m_rows[i]]; kind == IdKind::ArrayTask || kind == IdKind::Component)
                violations[i].parentJobId = runs.idNumber[m_rows[i]];
        }
    }

    const QueryEngine& m_engine;
    const Thresholds m_thresholds;
    const Field& m_durationField = getField("duration");
    std::vector<Violation> m_violations;
    std::vector<Row> m_rows; ///< the dataset rows of the current rule's violations
    std::vector<double> m_numbers;
};

} // namespace

std::shared_ptr<const WorkloadEvaluations> WorkloadEvaluations::getOrCreate(const QueryContext& context)
{
    return context.engine.cache().getOrCreate(WorkloadEvaluationsKey(), [&] { return WorkloadEvaluations(context); });
}

WorkloadEvaluations::WorkloadEvaluations(const QueryContext& context)
    : m_histories(context), m_evaluatedRuleMasks(m_histories.runCount()), m_byUser(m_histories.byUser().size())
{
    parallelFor(m_byUser.size(), [&](std::size_t userIndex) {
        RuleEvaluator evaluator(context.engine);
        m_byUser[userIndex].reserve(m_histories.byUser()[userIndex].size());
        for (const WorkloadHistory& workload : m_histories.byUser()[userIndex]) {
            throwIfStopped(context.stop);
            m_byUser[userIndex].push_back(evaluator.evaluateWorkload(
                workload,
                std::span(m_evaluatedRuleMasks).subspan(m_histories.getFirstRunIndex(workload), workload.runs.size())));
        }
    });
}

} // namespace corehours
