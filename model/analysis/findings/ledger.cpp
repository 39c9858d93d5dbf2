// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/ledger.h"

#include "model/query/capacity.h"
#include "model/query/group_by.h"

#include <cmath>

namespace corehours {
namespace {

void addCapacityToLedger(Ledger& ledger, const QueryContext& context, const Field& allocation)
{
    const Resource resource = allocation.measure.value_or(Measure()).resource;
    const double share = groupBy(context, {{}, {allocation.key}})[allocation.key].numbers.front();
    if (!isKnown(share) || !isKnown(ledger.allocated))
        return;
    const double unitsPerHour = resource == Resource::Memory ? 1024.0 * secondsPerHour : secondsPerHour;
    const TimeRange range = context.boundedRange();
    ledger.capacity =
        context.engine.capacity().computeTotals(resource, range, context.view.filters).capacity / unitsPerHour;
    ledger.unallocated = splitCapacity(context, resource, {&range, 1}, {&share, 1}).front();
    double excess = ledger.allocated - ledger.capacity;
    for (double& hours : ledger.unallocated.values) {
        hours *= ledger.capacity;
        excess += valueOr(hours, 0);
    }
    // A difference below 0.5 seconds is rounding error.
    ledger.excessAllocation = std::abs(excess) * secondsPerHour < 0.5 ? 0 : excess;
}

} // namespace

QStringList makeLedgerKeys(const QString& totalKey)
{
    QStringList keys;
    for (const LedgerCategory category : allLedgerCategories)
        keys << makeLedgerKey(totalKey, category);
    return keys;
}

Ledger computeRunLedger(const QueryContext& context, const QString& totalKey)
{
    const QStringList keys = makeLedgerKeys(totalKey);
    const ResultTable totals = groupBy(context, {{}, keys + QStringList{totalKey}});
    Ledger ledger;
    ledger.allocated = totals[totalKey].numbers.front();
    std::ranges::transform(keys, ledger.categories.begin(),
                           [&](const QString& key) { return totals[key].numbers.front(); });
    return ledger;
}

Ledger computeLedger(const QueryContext& context, const QString& totalKey)
{
    Ledger ledger = computeRunLedger(context, totalKey);
    if (const Field* allocation = findLedgerAllocationField(totalKey))
        addCapacityToLedger(ledger, context, *allocation);
    return ledger;
}

} // namespace corehours
