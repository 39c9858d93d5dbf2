// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/unknown_value_caveats.h"

#include "model/presentation/charts/builders/query_totals.h"
#include "model/query/caveats.h"
#include "model/query/value_format.h"

namespace corehours {
namespace {

void addOmittedRunsCaveat(ChartSpec& spec, const QueryContext& context, const QString& key, const QString& reason)
{
    const double omittedCount = queryTotal(context, "runs") - countRunsWithKnownValue(context, key);
    if (omittedCount > 0)
        spec.addCaveat(QStringLiteral("Leaves out %1 %2").arg(formatCountWithNoun(omittedCount, "run"), reason));
}

} // namespace

void addUnknownEnergyCaveat(ChartSpec& spec, const QueryContext& context)
{
    addOmittedRunsCaveat(spec, context, "energy_kwh", "whose energy is neither measured nor can be estimated");
}

void addJobCountCaveat(ChartSpec& spec, const QueryContext& context)
{
    if (const QString caveat = getJobCountCaveat(context); !caveat.isEmpty())
        spec.addCaveat(caveat);
}

void addUnknownCostCaveat(ChartSpec& spec, const QueryContext& context)
{
    addOmittedRunsCaveat(spec, context, "cost", "whose cost is unknown");
}

} // namespace corehours
