// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/help.h"
#include "app/table_output.h"
#include "model/presentation/tables/run_table_source.h"
#include "model/query/selection.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

void runJobsCommand(const Invocation& invocation)
{
    const QStringList columns =
        invocation.hasOption("columns") ? invocation.getListValues("columns") : getDefaultRunColumns();
    if (columns.isEmpty())
        throw UsageError("--columns is empty: expected at least one column key");
    for (const QString& key : columns)
        getRunColumn(key);
    validateDistinctKeys(columns);
    const TableOutput output(invocation);

    const Document document = invocation.loadDocument();
    const auto& engine = document.engine();
    const ViewState view = invocation.makeView(document, Invocation::DefaultRange::Unbounded);
    for (const QString& key : invocation.getListValues("columns"))
        warnAboutMissingInputs(*engine, getRunColumn(key));
    printUsageSourceCaveats({*engine, view}, columns);
    warnAboutFallbacks({*engine, view}, columns);
    const auto rows = std::make_shared<const std::vector<Row>>(selectRuns({*engine, view}));
    output.write(makeRunTableSource(engine, view, rows, columns));
}

QString formatJobsHelpDetails()
{
    return formatKeyList("Columns", &Field::isColumn) +
           "Examples:\n"
           "  corehours jobs jobs.sacct --where user=ada --where state!=COMPLETED\n"
           "  corehours jobs --demo --columns job_id,user,cpu_efficiency -o jobs.xlsx\n";
}

} // namespace

Command makeJobsCommand()
{
    const QCommandLineOption columnsOption("columns", "Default: " + getDefaultRunColumns().join(", ") + '.', "KEY,...");
    return {.name = "jobs",
            .summary = "Print a row for each run.",
            .usage = "SOURCE... [--columns KEY,...]",
            .options = QList{columnsOption} + TableOutput::options(),
            .formatDetails = formatJobsHelpDetails,
            .run = runJobsCommand};
}

} // namespace corehours
