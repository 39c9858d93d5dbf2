// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/calendar.h"
#include "model/query/fields/field_lists.h"
#include "model/query/fields/measure_builders.h"
#include "model/query/usage_sources.h"

namespace corehours {
namespace {

template <class ValueGetter>
Field makeNumberField(Field field, ValueGetter getValue)
{
    field.readNumbers = makeRunReader(getValue);
    return field;
}

template <class T>
Field makeStoredField(Field field, Column<T> RunFields<Column>::* column)
{
    field.storedColumn = getRunColumnDescriptor(column);
    return makeNumberField(std::move(field),
                           [column](const Dataset& data, Row row) { return toDoubleOrNan((data.runs.*column)[row]); });
}

Field makeStepPeakField(Field field, Column<Bytes> StepColumns::* column)
{
    return makeNumberField(std::move(field),
                           [column](const Dataset& data, Row row) { return getMaxOverSteps(data, row, column); });
}

/// A wait belongs to the period in which its run started.
template <class ValueGetter>
Field makeWaitField(Field field, ValueGetter getValue)
{
    field.quantileTiming = Timing::AtStart;
    return makeNumberField(std::move(field), getValue);
}

Field attachTextGetter(Field field, std::function<QString(const QueryContext&, Row)> getText)
{
    field.getText = std::move(getText);
    return field;
}

Field makeUsageSourceField(Field field, Column<std::uint64_t> DerivedColumns::* values,
                           Column<UsageSource> DerivedColumns::* sources)
{
    return attachTextGetter(std::move(field), [values, sources](const QueryContext& context, Row row) {
        const DerivedColumns& derived = context.data().derived;
        return isKnown((derived.*values)[row]) ? getUsageSourceName((derived.*sources)[row]) : QString();
    });
}

QString describeGpuUseSource(const QueryContext& context, Row row)
{
    const Dataset& data = context.data();
    return getMeanGpuUsage(data, row).isMeasured()   ? QStringLiteral("Jobstats (mean)")
           : getPeakGpuUsage(data, row).isMeasured() ? QStringLiteral("Slurm (peak)")
                                                     : describeGpuUsageDefect(data.derived.gpuUsageDefect[row]);
}

QString formatRunExitCode(const QueryContext& context, Row row)
{
    return toQString(formatExitCode(context.data().runs.exitCode[row]));
}

QString getTimeLimitKeyword(const QueryContext& context, Row row)
{
    const Seconds limit = context.data().runs.timeLimit[row];
    return limit == unlimitedTime ? "UNLIMITED" : limit == partitionTimeLimit ? "Partition_Limit" : QString();
}

QString formatRunSubmitMonth(const QueryContext& context, Row row)
{
    const Time submit = context.data().runs.submit[row];
    return isKnown(submit) ? formatPeriodLabel(submit, Period::Month, context.view.zone) : QString();
}

double getRequestedBytes(const Dataset& data, Row row)
{
    return toDoubleOrNan(data.derived.reqMemory[row]) * bytesPerMebibyte;
}

double getRequestedBytesPerNode(const Dataset& data, Row row)
{
    return divideOrUnknown(getRequestedBytes(data, row),
                           toDoubleOrNan(valueOr(data.runs.nodeCount[row], data.runs.reqNodeCount[row])));
}

double getRequestedBytesPerCpu(const Dataset& data, Row row)
{
    if (data.runs.memoryBasis[row] == MemoryBasis::PerCpu)
        return toDoubleOrNan(data.runs.reqMemoryPerUnit[row]) * bytesPerMebibyte;
    return divideOrUnknown(getRequestedBytes(data, row),
                           toDoubleOrNan(valueOr(data.runs.reqCpuCount[row], data.runs.cpuCount[row])));
}

std::vector<Field> makeIdentityColumns()
{
    constexpr Unit text = Unit::Text;
    return {
        attachTextGetter({.key = "job_id",
                          .title = "Job ID",
                          .definition = "As sacct prints it: 123, 123_7 or 123+1.",
                          .requiredInputs = {Input::JobId},
                          .storedColumn = &RunSchema::idText},
                         [](const QueryContext& context, Row row) { return context.data().formatJobId(row); }),
        makeNumberField({.key = "job_id_raw",
                         .title = "Raw job ID",
                         .unit = Unit::Identifier,
                         .definition = "The number that each array task and component has of its own.",
                         .requiredInputs = {Input::JobId},
                         .storedColumn = &RunSchema::rawId},
                        [](const Dataset& data, Row row) {
                            const bool isPlain = data.runs.idKind[row] == IdKind::Plain;
                            return toDoubleOrNan(isPlain ? data.runs.idNumber[row] : data.runs.rawId[row]);
                        }),
        makeTextField({"job_name", "Job name", text, "The name that the job was given.", {Input::JobName}},
                      &RunColumns::jobName, &Dictionaries::jobName),
        makeStoredField({"uid", "UID", Unit::Identifier, "The user's number.", {Input::Uid}}, &RunColumns::uid),
        makeStoredField({"gid", "GID", Unit::Identifier, "The group's number.", {Input::Gid}}, &RunColumns::gid),
        makeTextField({"comment", "Comment", text, "The job's comment, where the site stores it.", {Input::Comment}},
                      &RunColumns::comment, &Dictionaries::comment),
        makeTextField({"work_dir", "Working directory", text, "The folder that the job ran in.", {Input::WorkDir}},
                      &RunColumns::workDir, &Dictionaries::workDir),
        makeTextField({"submit_line", "Submit line", text, "The command that submitted the job.", {Input::SubmitLine}},
                      &RunColumns::submitLine, &Dictionaries::submitLine),
        makeTextField({"node_list", "Node list", text, "The allocated nodes, as a host list.", {Input::NodeList}},
                      &RunColumns::nodeList, &Dictionaries::nodeList),
        attachTextGetter(
            {"exit_code", "Exit code", text, "The exit code and the signal, as code:signal.", {Input::ExitCode}},
            formatRunExitCode),
        makeTextField(
            {"failed_node", "Failed node", text, "The node whose failure ended the run.", {Input::FailedNode}},
            &RunColumns::failedNode, &Dictionaries::nodeList),
        makeStoredField(
            {"priority", "Priority", Unit::Identifier, "The priority that Slurm last recorded.", {Input::Priority}},
            &RunColumns::priority),
        makeTextField({"flags",
                       "Flags",
                       text,
                       "Slurm's flags, which say whether the main or the backfill scheduler started the run.",
                       {Input::Flags}},
                      &RunColumns::flags, &Dictionaries::flags),
    };
}

std::vector<Field> makeTimeColumns()
{
    constexpr Unit seconds = Unit::Seconds;
    return {
        makeStoredField(
            {"submit", "Submit", Unit::Time, "When the run was submitted, requeued or resized.", {Input::Submit}},
            &RunColumns::submit),
        makeStoredField(
            {"eligible", "Eligible", Unit::Time, "When nothing but the queue held the run back.", {Input::Eligible}},
            &RunColumns::eligible),
        makeStoredField({"start", "Start", Unit::Time, "When the run started; empty if it never did.", {Input::Start}},
                        &RunColumns::start),
        makeStoredField({"end", "End", Unit::Time, "When the run ended; empty if it has not.", {Input::End}},
                        &RunColumns::end),
        makeStoredField(
            {"elapsed", "Elapsed", seconds, "The time that it has run, without suspension.", {Input::Elapsed}},
            &RunColumns::elapsed),
        makeNumberField(
            {"duration", "Duration", seconds, "Elapsed, of a run that started and has finished.", {Input::Elapsed}},
            [](const Dataset& data, Row row) { return getFinishedSeconds(data, row); }),
        attachTextGetter(makeNumberField({"timelimit",
                                          "Time limit",
                                          seconds,
                                          "The time limit, or UNLIMITED, or Partition_Limit.",
                                          {Input::TimeLimit}},
                                         [](const Dataset& data, Row row) { return getTimeLimitSeconds(data, row); }),
                         getTimeLimitKeyword),
        makeWaitField({"wait",
                       "Wait",
                       seconds,
                       "Start − Submit; none for a run that never started or continues a resize.",
                       {Input::Submit, Input::Start}},
                      [](const Dataset& data, Row row) { return getWaitSeconds(data, row); }),
        makeWaitField(
            {"wait_eligible",
             "Wait once eligible",
             seconds,
             "Start − Eligible, which leaves out holds and dependencies.",
             {Input::Eligible, Input::Start}},
            [](const Dataset& data, Row row) { return getWaitSecondsSince(data, row, data.runs.eligible[row]); }),
        makeNumberField({"slowdown",
                         "Slowdown",
                         Unit::Factor,
                         "(Wait + run time) / run time, of a finished run.",
                         {Input::Submit, Input::Start, Input::Elapsed}},
                        [](const Dataset& data, Row row) {
                            const double runSeconds = getFinishedSeconds(data, row);
                            return divideOrUnknown(getWaitSeconds(data, row) + runSeconds, runSeconds);
                        }),
        makeNumberField({"time_to_result",
                         "Time to result",
                         seconds,
                         "End − Submit, of a run that started and has finished.",
                         {Input::Submit, Input::End}},
                        [](const Dataset& data, Row row) {
                            const double total =
                                toDoubleOrNan(data.runs.end[row]) - toDoubleOrNan(data.runs.submit[row]);
                            return isKnown(getFinishedSeconds(data, row)) && total >= 0 ? total : unknown<double>;
                        }),
        attachTextGetter(
            {"submit_month", "Submit month", Unit::Text, "The month of Submit, in the display zone.", {Input::Submit}},
            formatRunSubmitMonth),
    };
}

std::vector<Field> makeSizeColumns()
{
    constexpr Unit count = Unit::Count;
    constexpr Unit bytes = Unit::Bytes;
    return {
        makeStoredField({"alloc_cpus",
                         "CPUs",
                         count,
                         "Allocated CPUs; a CPU is a hardware thread where Slurm counts those.",
                         {Input::Cpus}},
                        &RunColumns::cpuCount),
        makeStoredField({"alloc_nodes", "Nodes", count, "Allocated nodes.", {Input::Nodes}}, &RunColumns::nodeCount),
        makeNumberField(
            {"alloc_mem", "Memory", bytes, "Allocated memory over all nodes, else the request.", {Input::Memory}},
            [](const Dataset& data, Row row) { return toDoubleOrNan(data.derived.memory[row]) * bytesPerMebibyte; }),
        makeNumberField(
            {"alloc_gpus", "GPUs", count, "Allocated GPUs of all types; a fraction for shards and MPS.", {Input::Gpus}},
            [](const Dataset& data, Row row) { return getGpuCount(data, row); }),
        makeStoredField({"req_cpus", "CPUs requested", count, "CPUs asked for.", {Input::ReqCpus}},
                        &RunColumns::reqCpuCount),
        makeStoredField({"req_nodes", "Nodes requested", count, "Nodes asked for.", {Input::ReqNodes}},
                        &RunColumns::reqNodeCount),
        makeNumberField(
            {"req_mem", "Memory requested", bytes, "Memory asked for, as the job's total.", {Input::ReqMemory}},
            [](const Dataset& data, Row row) { return getRequestedBytes(data, row); }),
        makeNumberField({"req_mem_per_node",
                         "Memory per node",
                         bytes,
                         "Memory asked for / nodes.",
                         {Input::ReqMemory, Input::Nodes}},
                        getRequestedBytesPerNode),
        makeNumberField({"req_mem_per_cpu",
                         "Memory per CPU",
                         bytes,
                         "Memory asked for / CPUs asked for.",
                         {Input::ReqMemory, Input::Cpus}},
                        getRequestedBytesPerCpu),
        makeNumberField({"req_gpus", "GPUs requested", count, "GPUs asked for.", {Input::ReqGpus}},
                        [](const Dataset& data, Row row) { return getRequestedGpuCount(data, row); }),
    };
}

std::vector<Field> makeUsageColumns()
{
    constexpr Unit bytes = Unit::Bytes;
    return {
        makeNumberField(
            {"cpu_time", "CPU time", Unit::Seconds, "Allocated CPUs × Elapsed.", {Input::Cpus, Input::Elapsed}},
            [](const Dataset& data, Row row) { return hasStarted(data, row) ? getCpuSeconds(data, row) : 0; }),
        makeNumberField({"total_cpu",
                         "CPU time used",
                         Unit::Seconds,
                         "Jobstats' figure, else TotalCPU, or where that is zero, the steps' TRESUsageInTot.",
                         {Input::UsedCpu}},
                        getUsedCpuSeconds),
        makeNumberField({"peak_mem",
                         "Peak memory",
                         bytes,
                         "Jobstats' peaks, summed over the nodes; else the largest step's peak, summed over its tasks.",
                         {Input::PeakMemory}},
                        [](const Dataset& data, Row row) { return toDoubleOrNan(data.derived.peakMemory[row]); }),
        makeNumberField({"gpu_use",
                         "GPU use",
                         Unit::Ratio,
                         "Mean GPU use where the run has one, else peak GPU use.",
                         {Input::AnyGpuUtilization, Input::Gpus}},
                        [](const Dataset& data, Row row) { return getGpuUsage(data, row).efficiency(); }),
        makeNumberField({"peak_gpu_mem",
                         "Peak GPU memory",
                         bytes,
                         "Jobstats' figure, else Slurm's gres/gpumem; summed over the GPUs.",
                         {Input::GpuMemory}},
                        [](const Dataset& data, Row row) { return toDoubleOrNan(data.derived.gpuMemory[row]); }),
        makeUsageSourceField({"cpu_source",
                              "CPU time from",
                              Unit::Text,
                              "What measured the CPU time: Jobstats or Slurm.",
                              {Input::UsedCpu}},
                             &DerivedColumns::usedCpu, &DerivedColumns::cpuSource),
        makeUsageSourceField({"mem_source",
                              "Memory from",
                              Unit::Text,
                              "What measured the peak memory, and whether it is only a lower bound.",
                              {Input::PeakMemory}},
                             &DerivedColumns::peakMemory, &DerivedColumns::memorySource),
        attachTextGetter({"gpu_source", "GPU use from", Unit::Text,
                          "Whether GPU use is Jobstats' mean or Slurm's peak, or why Slurm's figure is not used."},
                         describeGpuUseSource),
        makeUsageSourceField({"gpu_mem_source",
                              "GPU memory from",
                              Unit::Text,
                              "What measured the GPU memory: Jobstats or Slurm.",
                              {Input::GpuMemory}},
                             &DerivedColumns::gpuMemory, &DerivedColumns::gpuMemorySource),
        makeStepPeakField({"max_rss", "MaxRSS", bytes, "The peak memory of the largest single task.", {Input::MaxRss}},
                          &StepColumns::maxRss),
        makeNumberField({"max_rss_ratio",
                         "MaxRSS / request",
                         Unit::Ratio,
                         "MaxRSS / the memory requested per node.",
                         {Input::MaxRss, Input::ReqMemory, Input::Nodes}},
                        [](const Dataset& data, Row row) {
                            return divideOrUnknown(getMaxOverSteps(data, row, &StepColumns::maxRss),
                                                   getRequestedBytesPerNode(data, row));
                        }),
        makeStepPeakField(
            {"max_disk_read", "Max disk read", bytes, "The most that a single task read.", {Input::DiskRead}},
            &StepColumns::maxDiskRead),
        makeStepPeakField(
            {"max_disk_write", "Max disk write", bytes, "The most that a single task wrote.", {Input::DiskWrite}},
            &StepColumns::maxDiskWrite),
    };
}

} // namespace

std::vector<Field> makeRunFields()
{
    std::vector<Field> fields;
    for (const auto makeFields : {makeIdentityColumns, makeTimeColumns, makeSizeColumns, makeUsageColumns})
        std::ranges::move(makeFields(), std::back_inserter(fields));
    return fields;
}

} // namespace corehours
