// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"
#include "app/invocation.h"
#include "model/analysis/job_lookup.h"
#include "model/analysis/seff_report.h"
#include "model/query/selection.h"
#include "model/support/errors.h"

#include <QRegularExpression>

namespace corehours {
namespace {

QStringList parseJobOption(const Invocation& invocation)
{
    static const QRegularExpression separator(R"([,\s](?![^\[]*\]))");
    const QStringList ids = invocation.values("job").join(u',').split(separator, Qt::SkipEmptyParts);
    if (invocation.hasOption("job") && ids.isEmpty())
        throw UsageError("--job is empty: expected at least one job id");
    for (const QString& id : ids) {
        if (!isJobId(id))
            throw UsageError("invalid --job value '" + id + "': expected a job id such as 123, 123_7 or 123+1");
    }
    return ids;
}

void runSeffCommand(const Invocation& invocation)
{
    const QStringList ids = parseJobOption(invocation);
    const Document document = invocation.loadDocument();
    const auto& engine = document.engine();
    const Dataset& data = engine->data();
    const ViewState view = invocation.makeView(document, Invocation::DefaultRange::Unbounded);
    const std::vector<Row> selectedRuns = selectRuns({*engine, view});

    bool isFirst = true;
    const auto printReports = [&](const std::vector<Row>& runs) {
        for (const Row run : runs)
            writeStdout((std::exchange(isFirst, false) ? "" : "\n") + formatSeffReportWithWarnings(data, run).toUtf8());
    };
    if (ids.isEmpty())
        printReports(selectedRuns);

    QStringList missingIds;
    std::vector<std::vector<Row>> runsPerId = findRuns(data, document.names().toDisplayJobIds(ids));
    for (qsizetype i = 0; i < ids.size(); ++i) {
        std::erase_if(runsPerId[i],
                      [&](Row run) { return !std::binary_search(selectedRuns.begin(), selectedRuns.end(), run); });
        printReports(runsPerId[i]);
        if (runsPerId[i].empty())
            missingIds.append(ids[i]);
    }
    flushStdout();
    if (!missingIds.isEmpty())
        throw InputError(
            "there is no job " + missingIds.join(", ") +
            (selectedRuns.size() == data.size() ? " in the data" : " in the range that passes the filters"));
}

QString formatSeffHelpDetails()
{
    return "A requeued or resized job gets a report for each run. What Slurm did not measure\n"
           "is printed as unknown, where seff prints zero.\n\n"
           "Examples:\n"
           "  corehours seff jobs.sacct --job 21541423\n"
           "  corehours seff jobs.sacct --job '4410_*' --where state=FAILED\n";
}

} // namespace

Command makeSeffCommand()
{
    return {.name = "seff",
            .summary = "Print seff's efficiency report.",
            .usage = "SOURCE... [--job ID,...]",
            .options = {{"job", "123, 123_7, 123_[1-5], 123_* for a whole array, or 123+1. Without it, every job.",
                         "ID,..."}},
            .formatDetails = formatSeffHelpDetails,
            .run = runSeffCommand};
}

} // namespace corehours
