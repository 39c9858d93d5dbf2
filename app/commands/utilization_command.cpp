// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"
#include "app/table_output.h"
#include "model/analysis/utilization_table.h"
#include "model/query/calendar.h"
#include "model/query/caveats.h"
#include "model/query/filter_matcher.h"
#include "model/support/errors.h"
#include "model/support/nearest_name.h"

namespace corehours {
namespace {

Period parseUtilizationPeriod(const Invocation& invocation)
{
    if (!invocation.hasOption("by"))
        return Period::Automatic;
    const Period period = parsePeriodKey(invocation.value("by").toLower()).value_or(Period::Automatic);
    if (period == Period::Automatic)
        throw UsageError("--by '" + invocation.value("by") + "' is not day, week, month, quarter or year" +
                         suggestNearestName(invocation.value("by"), {"day", "week", "month", "quarter", "year"}));
    return period;
}

void warnAboutUtilizationInputs(const QueryContext& context, Period period)
{
    QStringList caveats = listUtilizationCaveats(context);
    if (!context.includesFullLoad())
        caveats << "Idle and planned include any jobs that the exports or the filters leave out";
    if (!isInputAvailable(context.engine, Input::NodeEvents))
        caveats << "Without node events, idle and planned include the time that nodes were down";
    if (hasSmallUncoveredMargins(context, period))
        caveats << "The days at the edges of the range are taken as days without submissions";
    if (std::ranges::any_of(context.data().tres,
                            [](const Tres& tres) { return tres.shardCount > 0 || tres.mpsCount > 0; }))
        caveats << "As in sreport, GPUs that jobs held as shards or MPS count as idle; gpu_allocation includes them";
    if (!FilterMatcher(context.view.filters, "partition").isEmpty() ||
        !FilterMatcher(context.view.filters, "node").isEmpty())
        caveats << "Planned counts only the jobs of these nodes, so more is idle than in the whole cluster's figures";
    caveats << getCapacityCaveat(context, CapacityLevel::Cluster);
    caveats.removeAll(QString());
    for (const QString& caveat : std::as_const(caveats))
        printDiagnostic(caveat + u'.');
}

void runUtilizationCommand(const Invocation& invocation)
{
    const Period period = parseUtilizationPeriod(invocation);
    const TableOutput output(invocation);
    const Document document = invocation.loadDocument();
    const QueryContext context{*document.engine(), invocation.makeView(document, Invocation::DefaultRange::Unbounded)};
    if (!isInputAvailable(context.engine, Input::Capacity))
        throw InputError("The cluster's capacity is unknown. Add the output of sacctmgr show event, a database, or a "
                         "node list such as slurm.conf.");
    ResultTable table = buildUtilizationTable(context, period);
    warnAboutUtilizationInputs(context, period);
    warnAboutFallbacks(context, {"cpu_hours", "gpu_hours"});
    output.write(TableSource::fromTable(std::move(table), context.view.zone),
                 "The data covers no node of known capacity in this range and these filters. A filter on partitions or "
                 "nodes needs a node list, such as slurm.conf.");
}

QString formatUtilizationHelpDetails()
{
    return "Figures are hours, and GiB-hours for mem. Allocated includes reservations, used or not. Planned was\n"
           "idle while jobs waited. --where takes cluster, partition, node and gpu_type.\n\n"
           "Examples:\n"
           "  corehours utilization slurm_acct_db.sql.gz --from 2026-10-01 --to 2026-11-01\n"
           "  corehours utilization --demo --by month --format text\n";
}

} // namespace

Command makeUtilizationCommand()
{
    const QList<QCommandLineOption> options = {
        {"by", "Give rows for each day, week, month, quarter or year.", "PERIOD"},
    };
    return {.name = "utilization",
            .summary = "Print how the capacity was used, as sreport cluster utilization does.",
            .usage = "SOURCE... [--by PERIOD]",
            .options = options + TableOutput::options(),
            .formatDetails = formatUtilizationHelpDetails,
            .run = runUtilizationCommand};
}

} // namespace corehours
