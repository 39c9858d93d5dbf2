// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/job_report.h"

#include "model/analysis/job_lookup.h"
#include "model/analysis/run_tables.h"
#include "model/analysis/seff_report.h"
#include "model/presentation/tables/table_text_writer.h"
#include "model/query/selection.h"

namespace corehours {
namespace {

ResultTable buildRunPropertyTable(const QueryContext& context, Row run)
{
    ResultTable properties = buildRunTable(context, {&run, 1},
                                           {"submit",
                                            "eligible",
                                            "start",
                                            "end",
                                            "wait",
                                            "elapsed",
                                            "timelimit",
                                            "time_efficiency",
                                            "gpu_utilization",
                                            "gpu_utilization_mean",
                                            "peak_gpu_mem",
                                            "cpu_hours",
                                            "gpu_hours",
                                            "cost",
                                            "energy_kwh",
                                            "account",
                                            "partition",
                                            "qos",
                                            "wckey",
                                            "exit_code",
                                            "application",
                                            "node_list",
                                            "work_dir",
                                            "submit_line",
                                            "comment"});
    std::erase_if(properties.columns, [](const ResultColumn& column) {
        return !findCellText(column, 0) && (column.unit == Unit::Text || !isKnown(column.numbers[0]));
    });
    for (ResultColumn& column : properties.columns) {
        if (column.key == "energy_kwh" && !(toDoubleOrNan(context.data().runs.energy[run]) > 0))
            column.title += " (estimate)";
    }
    return properties;
}

} // namespace

JobReport buildRunReport(const QueryContext& context, Row run)
{
    const Dataset& data = context.data();
    JobReport report{run,
                     findRunsOfSameJob(data, run),
                     formatSeffReport(data, run),
                     getRunWarnings(data, run),
                     buildRunPropertyTable(context, run),
                     buildTresTable(data, run),
                     buildDiskTable(data, run),
                     buildNodeShareTable(data, run),
                     buildStepTable(data, run)};
    report.arrayRuns = std::make_shared<const std::vector<Row>>(findRunsOfSameArray(data, run));
    report.arraySummary = summarizeArray(context.engine, *report.arrayRuns);
    return report;
}

JobReport buildJobReport(const QueryContext& context, const QString& id)
{
    if (!isJobId(id))
        throw JobNotFoundError(QString("“%1” is not a job id such as 123, 123_7 or 123+1.").arg(id.trimmed()));
    const RunColumns& runs = context.data().runs;
    std::vector<Row> matchingRuns = findRuns(context.data(), {id}).front();
    if (matchingRuns.empty())
        throw JobNotFoundError(QString("There is no job %1 in the data.").arg(id.trimmed()));

    // The other tasks of an array are in its summary.
    std::erase_if(matchingRuns, [&, first = matchingRuns.front()](Row run) {
        return runs.cluster[run] == runs.cluster[first] && runs.idNumber[run] == runs.idNumber[first] &&
               runs.idIndex[run] != runs.idIndex[first] && runs.idKind[run] != IdKind::Component;
    });
    JobReport report = buildRunReport(context, matchingRuns.back());
    if (matchingRuns.size() > report.runsWithId.size())
        report.runsWithId = matchingRuns;
    return report;
}

} // namespace corehours
