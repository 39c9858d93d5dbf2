// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace corehours {

struct Dataset;

/// The accounts for which a subset's user and account filters omitted no usage. Stored as a number.
enum class AccountCompleteness { AllAccounts, BelowRoot, NoAccount };

/// The properties of a dataset that measures depend on and that cannot be derived from a subset of its runs. Contains
/// no names.
struct SubsetOrigin {
    TimeRange bounds;   ///< of the dataset's extent and coverage, clipped to the subset's range
    Time extentEnd = 0; ///< clipped likewise; pending jobs wait until this time
    bool hasRunTimes = false;
    QStringList availableMeasures; ///< the keys of the measures whose inputs the dataset has
    AccountCompleteness accountCompleteness = AccountCompleteness::AllAccounts;
};

/// Extends `data.extent` and `data.hasRunTimes` by the origins of its sources.
void applySubsetOrigins(Dataset& data);

/// Returns the lowest completeness among the origins of the sources of `data`.
AccountCompleteness getAccountCompleteness(const Dataset& data);

void visitJsonFields(auto visit, SubsetOrigin& origin)
{
    visit("from", origin.bounds.from);
    visit("to", origin.bounds.to);
    visit("extentEnd", origin.extentEnd);
    visit("hasRunTimes", origin.hasRunTimes);
    visit("availableMeasures", origin.availableMeasures);
    visit("accountCompleteness", origin.accountCompleteness);
}

/// Visits `origin` as the JSON member `subsetOrigin`, a list of at most one element.
void visitSubsetOriginField(auto visit, std::optional<SubsetOrigin>& origin)
{
    std::vector<SubsetOrigin> list(origin ? 1 : 0, origin.value_or(SubsetOrigin()));
    visit("subsetOrigin", list);
    origin = list.empty() ? std::nullopt : std::optional(list.front());
}

} // namespace corehours
