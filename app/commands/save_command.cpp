// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"
#include "app/invocation.h"
#include "model/document/workspace_save.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

void runSaveCommand(const Invocation& invocation)
{
    const QString path = invocation.value("output");
    if (!path.endsWith(".corehours", Qt::CaseInsensitive))
        throw UsageError("invalid -o value '" + path + "': expected a .corehours file, such as cluster.corehours");

    const Document document = invocation.loadDocument();
    const Dataset& data = document.originalEngine()->data();
    const SaveRequest request{path,
                              {invocation.applyViewOptions({.zone = data.zone}), document.anonymizationLevel()},
                              invocation.hasOption("force")};
    try {
        const SaveResult result = saveWorkspace(document, request);
        printDiagnostic(result.hasMergedChanges
                            ? QString("Saved %1 runs to %2, merged with the changes that it got meanwhile")
                                  .arg(result.runCount)
                                  .arg(path)
                            : QString("Saved %1 of %2 runs to %3").arg(result.runCount).arg(data.size()).arg(path));
        if (document.anonymizationLevel() != AnonymizationLevel::Off)
            printDiagnostic(describeAnonymization(document.anonymizationLevel()));
    } catch (const DataLossError& error) {
        throw InputError(
            error.message() +
            " Nothing was written. To add to a workspace, name it as the first source; to replace it, add --force.");
    }
}

QString formatSaveHelpDetails()
{
    return "With --where, --from or --to, the file holds only those runs, and only their\nusers and accounts.\n\n"
           "Examples:\n"
           "  corehours save jobs.sacct slurm.conf -o cluster.corehours\n"
           "  corehours save cluster.corehours november.sacct -o cluster.corehours\n"
           "  corehours save cluster.corehours --where account=physics -o physics.corehours\n";
}

} // namespace

Command makeSaveCommand()
{
    return {.name = "save",
            .summary = "Keep the data and its settings in one workspace file.",
            .usage = "SOURCE... -o FILE.corehours",
            .options = {{QStringList{"o", "output"}, "The workspace to write.", "FILE"},
                        {"force", "Replace the file even if it holds runs, views or settings that the new one lacks."}},
            .formatDetails = formatSaveHelpDetails,
            .run = runSaveCommand};
}

} // namespace corehours
