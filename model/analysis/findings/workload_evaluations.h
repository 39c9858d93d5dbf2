// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/right_sizing.h"
#include "model/analysis/findings/rules.h"

namespace corehours {

/// A run that violates a rule, with the values that a finding reports.
struct Violation {
    Row runIndex = 0;                   ///< index into the workload's runs
    Count parentJobId = unknown<Count>; ///< the id of the array or heterogeneous job that the run belongs to
    double wastedResources = 0, allocated = 0, used = 0;
    double indicatorValue = 0; ///< the value of the rule's `indicatorField`
    double duration = 0;
    float elapsed = 0, cpus = 0;
    Code state = Code::None;
};

/// The view-independent rule and right-sizing results for one workload.
struct WorkloadEvaluation {
    WorkloadHistory workload;
    std::vector<Violation> violations; ///< sorted by rule, then by start time
    std::array<Row, maxRuleCount + 1> violationOffsets = {};
    std::span<const std::uint8_t> evaluatedRuleMasks; ///< for each run, one bit per rule that applies to it
    std::unique_ptr<const RightSizer> sizer;          ///< null if the workload cannot be right-sized

    std::span<const Violation> getViolations(std::size_t ruleIndex) const
    {
        return std::span(violations)
            .subspan(violationOffsets[ruleIndex], violationOffsets[ruleIndex + 1] - violationOffsets[ruleIndex]);
    }
};

/// The evaluations of all workloads. A view only filters and weights them.
class WorkloadEvaluations {
public:
    /// Returns the instance from the engine's cache, creating it if necessary.
    static std::shared_ptr<const WorkloadEvaluations> getOrCreate(const QueryContext& context);

    const WorkloadHistories& histories() const { return m_histories; }
    const std::vector<std::vector<WorkloadEvaluation>>& byUser() const { return m_byUser; }

    /// Reports zero cost to the cache: an engine has one instance, whose real size would evict all other entries.
    static std::size_t byteCount() { return 0; }

private:
    explicit WorkloadEvaluations(const QueryContext& context);

    WorkloadHistories m_histories;
    std::vector<std::uint8_t> m_evaluatedRuleMasks;
    std::vector<std::vector<WorkloadEvaluation>> m_byUser;
};

} // namespace corehours
