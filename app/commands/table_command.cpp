// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"
#include "app/help.h"
#include "app/table_output.h"
#include "model/analysis/account_table.h"
#include "model/analysis/utilization_table.h"
#include "model/query/caveats.h"
#include "model/query/group_by.h"
#include "model/query/stranded_gpus.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

GroupQuery parseTableQuery(const Invocation& invocation)
{
    GroupQuery query{invocation.getListValues("by"), invocation.getListValues("measures")};
    if (query.measures.isEmpty())
        throw UsageError("--measures is required, such as --measures jobs,cpu_hours");
    if (invocation.hasOption("tree") && invocation.hasOption("by"))
        throw UsageError("--tree and --by are mutually exclusive: --tree groups by account and user");
    for (const QString& key : query.dimensions)
        getFieldWithRole(key, &Field::isDimension, "a dimension, which --by requires");
    for (const QString& key : query.measures)
        getFieldWithRole(key, &Field::isMeasure, "a measure, which --measures requires");
    validateDistinctKeys(query.dimensions + query.measures);
    return query;
}

void warnAboutEstimatedCapacity(const QueryContext& context, const GroupQuery& query)
{
    const auto isShareOfCapacity = [](const QString& key) {
        return std::ranges::contains(getField(key).requiredInputs, Input::Capacity);
    };
    if (std::ranges::none_of(query.measures, isShareOfCapacity))
        return;
    const bool needsNodeCapacity = query.dimensions.contains("node") || query.dimensions.contains("partition");
    const QString caveat = getCapacityCaveat(context, needsNodeCapacity ? CapacityLevel::Node : CapacityLevel::Cluster);
    if (!caveat.isEmpty())
        printDiagnostic(caveat + u'.');
}

void warnAboutUnknownGpus(const QueryContext& context, const GroupQuery& query)
{
    const bool isByHardwareOrTime =
        selectsOnlyHardwareOrTime(context.view) &&
        std::ranges::all_of(query.dimensions, [](const QString& key) { return isHardwareOrTimeField(getField(key)); });
    bool needsGpuCounts = false;
    for (const QString& key : query.measures) {
        const Field& field = getField(key);
        const bool hasGpuInput = std::ranges::contains(field.requiredInputs, Input::Gpus);
        needsGpuCounts = needsGpuCounts || hasGpuInput;
        if (hasGpuInput && field.measure->describesHardware() && !isByHardwareOrTime)
            printDiagnostic(key + " is unknown: it needs all the jobs of a node, so group and filter only by cluster, "
                                  "partition, node, gpu_type or period.");
        else if (hasGpuInput && field.measure->describesHardware() && !context.engine.includesAllUsers())
            printDiagnostic(key + " is a lower bound if the data lacks some users' jobs.");
    }
    if (const QString caveat = needsGpuCounts ? getGpuCountCaveat(context) : QString(); !caveat.isEmpty())
        printDiagnostic(caveat + u'.');
}

void runTableCommand(const Invocation& invocation)
{
    const GroupQuery query = parseTableQuery(invocation);
    const TableOutput output(invocation);
    const Document document = invocation.loadDocument();
    const auto& engine = document.engine();
    const QueryContext context{*engine, invocation.makeView(document, Invocation::DefaultRange::Unbounded)};
    for (const QString& key : query.dimensions + query.measures)
        warnAboutMissingInputs(*engine, getField(key));
    warnAboutEstimatedCapacity(context, query);
    warnAboutUnknownGpus(context, query);
    printUsageSourceCaveats(context, query.measures);
    if (const QString caveat = query.measures.contains("jobs") ? getJobCountCaveat(context) : QString();
        !caveat.isEmpty())
        printDiagnostic(caveat + u'.');
    for (const QString& caveat :
         query.measures.contains("cpu_charged_hours") ? listReservationCaveats(context) : QStringList())
        printDiagnostic(caveat + u'.');
    warnAboutFallbacks(context, query.measures);
    ResultTable table =
        invocation.hasOption("tree") ? buildAccountTable(context, query.measures).metrics : groupBy(context, query);
    output.write(TableSource::fromTable(std::move(table), context.view.zone));
}

QString formatTableHelpDetails()
{
    return formatKeyList("Dimensions", &Field::isDimension) + formatKeyList("Measures", &Field::isMeasure) +
           "Examples:\n"
           "  corehours table jobs.sacct --by account,user --measures cpu_hours,gpu_hours\n"
           "  corehours table --demo --by month --measures jobs,wait_median --format text\n";
}

} // namespace

Command makeTableCommand()
{
    const QList<QCommandLineOption> options = {
        {"by", "The dimensions to group by. Without it there is one row.", "KEY,..."},
        {"measures", "The figures for each group.", "KEY,..."},
        {"tree",
         "Group by the account tree, as sreport does: each account with all that is below it, then its members."},
    };
    return {.name = "table",
            .summary = "Print figures for groups of jobs.",
            .usage = "SOURCE... [--by KEY,...] --measures KEY,...",
            .options = options + TableOutput::options(),
            .formatDetails = formatTableHelpDetails,
            .run = runTableCommand};
}

} // namespace corehours
