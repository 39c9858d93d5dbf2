// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"
#include "app/option_values.h"
#include "app/table_output.h"
#include "model/analysis/findings/findings.h"
#include "model/analysis/findings/period_changes.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

void validateFindingsOptions(const Invocation& invocation)
{
    if (invocation.hasOption("right-size") && invocation.hasOption("changed"))
        throw UsageError("--right-size and --changed are mutually exclusive");
    if (invocation.hasOption("by") && !invocation.hasOption("changed"))
        throw UsageError("--by requires --changed");
    if (invocation.hasOption("changed"))
        getFieldWithRole(invocation.value("changed"), isAdditive, "an additive measure, which --changed requires");
    validateGroupKey("by", invocation.value("by"));
}

ResultTable queryRequestedChanges(const Invocation& invocation, const QueryContext& context)
{
    const std::optional<TimeRange> previous = findComparablePreviousRange(context);
    if (!previous)
        throw InputError("the data does not cover both the range and the period before it: choose a shorter or later "
                         "range with --from and --to");
    warnAboutMissingInputs(context.engine, getField(invocation.value("changed")));
    return computeChangesSince(*previous, context, invocation.value("changed"), invocation.value("by"));
}

void runFindingsCommand(const Invocation& invocation)
{
    validateFindingsOptions(invocation);
    const TableOutput output(invocation);
    const Document document = invocation.loadDocument();
    const auto& engine = document.engine();
    const QueryContext context{*engine, invocation.makeView(document, Invocation::DefaultRange::Unbounded)};
    warnAboutFallbacks(context, invocation.hasOption("changed") ? invocation.values("changed")
                                                                : QStringList{"cpu_hours", "gpu_hours"});
    const auto writeResult = [&](ResultTable table, const QString& emptyMessage) {
        output.write(TableSource::fromTable(std::move(table), context.view.zone), emptyMessage);
    };
    if (invocation.hasOption("changed")) {
        writeResult(queryRequestedChanges(invocation, context), "No run lies in either period and passes the filters.");
    } else if (invocation.hasOption("right-size")) {
        const QStringList missing = findMissingInputs(*engine, rightSizingRequiredFields);
        writeResult(buildProposalsTable(computeAdvice(context).proposals),
                    missing.isEmpty() ? "No recurring job can safely ask for much less."
                                      : "Right-sizing needs " + missing.join(", ") + ", which this data lacks.");
    } else {
        if (const QString note = describeUncheckedRules(*engine); !note.isEmpty())
            printDiagnostic(note);
        writeResult(buildFindingsTable(context), "No findings for this range and these filters.");
    }
}

QString formatFindingsHelpDetails()
{
    QString text = "Rules:\n";
    for (const Rule& rule : getAllRules())
        text += "  " + rule.name.leftJustified(18) + rule.title + u'\n';
    return text +
           "\nExamples:\n"
           "  corehours findings --demo --format text\n"
           "  corehours findings jobs.sacct --right-size --where user=ada\n"
           "  corehours findings jobs.sacct --changed cpu_hours --by account --from 2026-11-01 --to 2026-12-01\n";
}

} // namespace

Command makeFindingsCommand()
{
    const QList<QCommandLineOption> options = {
        {"right-size", "Print back-tested sbatch options for each recurring job instead."},
        {"changed", "Print instead how a measure that adds up changed from the period before the range.", "KEY"},
        {"by", "The dimension that --changed attributes the change to.", "KEY", "user"},
    };
    return {.name = "findings",
            .summary = "Say which jobs waste the most, and what to change.",
            .usage = "SOURCE... [--right-size | --changed KEY [--by KEY]]",
            .options = options + TableOutput::options(),
            .formatDetails = formatFindingsHelpDetails,
            .run = runFindingsCommand};
}

} // namespace corehours
