// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"
#include "app/invocation.h"
#include "model/document/report_plan.h"
#include "model/support/errors.h"
#include "views/render/export/report_export.h"

namespace corehours {
namespace {

void runReportCommand(const Invocation& invocation)
{
    if (!invocation.hasOption("output"))
        throw UsageError("-o is required, such as -o report.pdf or -o slides.pptx");
    const QString path = invocation.value("output");
    ReportRequest request{getReportFormat(path), invocation.value("title"), {}, invocation.hasOption("findings")};
    for (const QString& chartId : invocation.getListValues("chart"))
        request.cards.push_back(makePinnedCard(chartId, {}));

    const Document document = invocation.loadDocument();
    const ReportPlan plan =
        planReports(document, invocation.makeRequestedView(document, Invocation::DefaultRange::Coverage), request, path,
                    invocation.hasOption("per-account"));
    std::ranges::for_each(plan.omittedCardMessages, printDiagnostic);
    for (const AccountReportFile& file : plan.files) {
        exportReport(plan.composeReport(file), file.path);
        printDiagnostic("Wrote " + file.path);
    }
}

QString formatReportHelpDetails()
{
    return "The cards are those of --chart, else those pinned in a workspace, else a\ndefault set.\n\n"
           "Examples:\n"
           "  corehours report --demo -o slides.pptx\n"
           "  corehours report cluster.corehours --from 2026-11-01 --to 2026-12-01 \\\n"
           "      --per-account -o november.pdf\n";
}

} // namespace

Command makeReportCommand()
{
    return {.name = "report",
            .summary = "Write a report as a PDF or a PowerPoint deck.",
            .usage = "SOURCE... -o FILE.pdf|pptx",
            .options =
                {
                    {QStringList{"o", "output"}, "The file to write; its suffix chooses the format.", "FILE"},
                    {"chart", "The charts after the headline figures; `corehours chart --list` names them.", "ID,..."},
                    {"title", "The report's title.", "TEXT"},
                    {"findings", "Add where the capacity went, and what would free it."},
                    {"per-account", "Write FILE-ACCOUNT for each account with runs."},
                },
            .formatDetails = formatReportHelpDetails,
            .runtime = Command::Runtime::Offscreen,
            .run = runReportCommand};
}

} // namespace corehours
