// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/subset_origin.h"

#include "model/data/dataset.h"

namespace corehours {

void applySubsetOrigins(Dataset& data)
{
    for (const SourceInfo& source : data.sources) {
        if (!source.subsetOrigin)
            continue;
        data.extent.to = std::max(data.extent.to, valueOr(source.subsetOrigin->extentEnd, 0));
        data.hasRunTimes = data.hasRunTimes || source.subsetOrigin->hasRunTimes;
    }
}

AccountCompleteness getAccountCompleteness(const Dataset& data)
{
    AccountCompleteness completeness = AccountCompleteness::AllAccounts;
    for (const SourceInfo& source : data.sources) {
        if (source.subsetOrigin)
            completeness = std::max(completeness, source.subsetOrigin->accountCompleteness);
    }
    return completeness;
}

} // namespace corehours
