// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/right_sizing.h"
#include "model/analysis/findings/rules.h"

namespace corehours {

struct Finding {
    const Rule* rule = nullptr;
    QString user;
    QStringList
        applications; ///< one application, or all of the user's that have too few runs to be evaluated separately
    double hours = 0; ///< wasted hours within the query context
    std::size_t runCount = 0;
    QString description;
    DrillDown drillDown;
};

struct Advice {
    std::vector<Finding> findings;   ///< in descending order of hours
    std::vector<Proposal> proposals; ///< in descending order of saved CPU hours, then memory, then time
};

Advice computeAdvice(const QueryContext& context);

/// One row per finding, with the columns `rule`, `user`, `hours` and `sentence`.
ResultTable buildFindingsTable(const std::vector<Finding>& findings);

/// Computes and tabulates the ranked findings of `context`.
inline ResultTable buildFindingsTable(const QueryContext& context)
{
    return buildFindingsTable(computeAdvice(context).findings);
}

/// Lists the rules that cannot be evaluated on this data, with their missing inputs. Empty if there are none.
QString describeUncheckedRules(const QueryEngine& engine);

/// The keys of the fields that right-sizing requires.
inline const QStringList rightSizingRequiredFields = {"user", "application", "state"};

} // namespace corehours
