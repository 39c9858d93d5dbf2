// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/run_metrics.h"
#include "model/data/thresholds.h"

namespace corehours {

/// The thresholds and workload-level values that a run is evaluated against.
struct RuleContext {
    Thresholds thresholds;
    double maxTimeoutSeconds = 0; ///< the longest elapsed time of a run of the same workload that timed out
    double maxOutOfMemoryMebibytes =
        0; ///< the largest memory per node of a run of the same workload that ran out of memory
};

/// The result of evaluating one rule on one run.
struct RuleResult {
    bool isViolation = false;
    double wastedResources = 0; ///< CPUs or GPUs, over the run's elapsed time
    double allocated = 0;       ///< `allocated` and `used` are in a rule-specific unit
    double used = 0;
};

/// The runs of one workload that violate a rule.
struct Evidence {
    std::vector<const RunMetrics*> runs; ///< sorted by start time
    std::vector<double> allocated, used;
    double hours = 0;
};

struct Rule {
    QString name; ///< the identifier on the command line
    QString title;
    QString descriptionTemplate; ///< with `{key}` placeholders for thresholds
    QString hoursLabel;          ///< the unit of the wasted hours, such as "CPU hours"
    QStringList requiredFields;  ///< field keys
    QString indicatorField; ///< optional: the numeric field that distinguishes violating runs from the workload's other
                            ///< runs

    /// Returns nullopt if the rule does not apply to the run or its inputs are unknown.
    std::optional<RuleResult> (*evaluate)(const RunMetrics&, const RuleContext&);

    /// Returns the text that follows a subject such as "12 of 20 runs of fit by ada".
    QString (*describeEvidence)(const Evidence&);

    bool evaluatesCpuUsage = false; ///< if true, GPU jobs are skipped, because their CPUs only supply data to the GPUs
    bool countsSubmissions =
        false; ///< if true, counts the separate submissions of one workload, and a streak is sufficient
};

/// Each rule has one bit in an 8-bit mask.
inline constexpr std::size_t maxRuleCount = 8;

const std::vector<Rule>& getAllRules();

/// Returns the description of `rule`, with the thresholds of `site`.
QString describeRule(const Rule& rule, const Site& site);

/// Describes the conditions that apply to every rule.
QString describeCommonRuleConditions(const Site& site);

/// Returns the sacct fields that `rule` requires and the data lacks.
QStringList findMissingInputs(const QueryEngine& engine, const Rule& rule);

} // namespace corehours
