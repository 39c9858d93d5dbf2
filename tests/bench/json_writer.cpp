// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_workload.h"
#include "tests/bench/writers.h"

// The JSON is built with single quotes and no whitespace; printIndented() converts it to sacct's formatting.
namespace corehours::bench {
namespace {

void printIndented(std::string_view compact, std::size_t& depth)
{
    std::string text;
    bool isInString = false;
    const auto appendNewline = [&] { text.append("\n").append(2 * depth, ' '); };
    for (const char byte : compact) {
        isInString = isInString != (byte == '\'');
        if (!isInString && (byte == '}' || byte == ']')) {
            --depth;
            appendNewline();
        }
        text += byte == '\'' ? '"' : byte;
        if (isInString)
            continue;
        depth += byte == '{' || byte == '[' ? 1 : 0;
        if (byte == '{' || byte == '[' || byte == ',')
            appendNewline();
        else if (byte == ':')
            text += ' ';
    }
    writeStdout(text);
}

std::string formatJsonNumber(Count number)
{
    return concat("{'set':", isKnown(number) ? "true" : "false", ",'infinite':false,'number':", valueOr(number, 0),
                  "}");
}

std::string formatJsonTresList(const std::vector<TresAmount>& list, const std::string& extra = {})
{
    std::string text;
    for (const TresAmount& tres : list) {
        text += concat(text.empty() ? "" : ",", "{'type':'", tres.type, "','name':'", tres.name, "','id':", tres.id,
                       ",'count':", tres.count, extra, "}");
    }
    return '[' + text + ']';
}

std::string formatJsonExitCode(ExitCode code)
{
    const Count signal = code & 0xff;
    return concat("{'status':['",
                  signal != 0 ? "SIGNALED"
                  : code != 0 ? "ERROR"
                              : "SUCCESS",
                  "'],'return_code':", formatJsonNumber(signal != 0 ? unknown<Count> : code >> 8),
                  ",'signal':{'id':", formatJsonNumber(signal != 0 ? signal : unknown<Count>), ",'name':''}}");
}

std::string formatJsonCpuTimes(Micros micros)
{
    const std::string time =
        concat("{'seconds':", micros / microsPerSecond, ",'microseconds':", micros % microsPerSecond, "}");
    return concat("'system':{'seconds':0,'microseconds':0},'total':", time, ",'user':", time);
}

std::string formatJsonStep(const demo::Cluster& cluster, const demo::SimulatedRun& job, const demo::JobStep& step)
{
    const std::string firstHost = formatJobHosts(cluster, job, 1),
                      locationKeys = concat(",'task':0,'node':'", firstHost, "'");
    const auto formatStatistics = [&locationKeys](const std::vector<TresAmount>& task,
                                                  const std::vector<TresAmount>& total) {
        return concat("{'max':", formatJsonTresList(task, locationKeys),
                      ",'min':", formatJsonTresList(task, locationKeys), ",'average':", formatJsonTresList(task),
                      ",'total':", formatJsonTresList(total), "}");
    };
    const std::vector<TresAmount> outputUsage{{"energy", "", 3, 0}, {"fs", "disk", 6, 1}};
    return concat("{'time':{'elapsed':", step.elapsed, ",'end':", formatJsonNumber(valueOr(step.end, 0)),
                  ",'start':", formatJsonNumber(step.start), ",'suspended':0,", formatJsonCpuTimes(step.cpuTime),
                  ",'limit':", formatJsonNumber(unknown<Count>), "},'exit_code':", formatJsonExitCode(step.exitCode),
                  ",'nodes':{'count':", step.nodeCount, ",'range':'", formatJobHosts(cluster, job, step.nodeCount),
                  "','list':['", firstHost, "']},'tasks':{'count':", step.taskCount,
                  "},'CPU':{'requested_frequency':{'min':", formatJsonNumber(0), ",'max':", formatJsonNumber(0),
                  "},'governor':'0'},'kill_request_user':'','state':['", demo::getStateName(step.state),
                  "'],'statistics':{'CPU':{'actual_frequency':0},'energy':{'consumed':", formatJsonNumber(0),
                  "}},'step':{'id':'", job.rawId, ".", formatStepId(step.id), "','name':'", step.name,
                  "','stderr':'','stdin':'','stdout':'','stderr_expanded':'','stdin_expanded':'','stdout_expanded':''},"
                  "'submit_line':'','task':{'distribution':'Unknown'},'tres':{'requested':",
                  formatStatistics(computeUsageTres(step, 1), computeUsageTres(step, step.taskCount)),
                  ",'consumed':", formatStatistics(outputUsage, outputUsage),
                  ",'allocated':", formatJsonTresList(computeAllocatedTres(job, step.nodeCount, step.id == externStep)),
                  "}}");
}

std::string formatJsonJob(const demo::Cluster& cluster, const demo::SimulatedRun& job,
                          const std::vector<demo::JobStep>& steps)
{
    std::string stepList;
    Micros cpuTime = 0;
    for (const demo::JobStep& step : steps) {
        stepList += (stepList.empty() ? "" : ",") + formatJsonStep(cluster, job, step);
        cpuTime += step.cpuTime;
    }
    const std::string unset = formatJsonNumber(unknown<Count>),
                      tres = formatJsonTresList(computeAllocatedTres(job, job.nodeCount, true));
    const std::string& user = job.user->name;
    return concat(
        "{'account':'", job.user->group->account,
        "','comment':{'administrator':'','job':'','system':''},'allocation_nodes':",
        job.hasStarted() ? job.nodeCount : 0, ",'array':{'job_id':", valueOr(job.arrayId, 0),
        ",'limits':{'max':{'running':{'tasks':0}}},'task_id':", formatJsonNumber(job.arrayTask),
        ",'task':''},'association':{'account':'','cluster':'", demo::clusterName,
        "','partition':'','user':'','id':", job.user->uid, "},'block':'','cluster':'", demo::clusterName,
        "','constraints':'','container':'','sluid':'','derived_exit_code':", formatJsonExitCode(0),
        ",'time':{'elapsed':", job.elapsed, ",'eligible':", job.eligible, ",'end':", valueOr(job.end, 0),
        ",'planned':", unset, ",'start':", valueOr(job.start, 0), ",'submission':", job.submit, ",'suspended':0,",
        formatJsonCpuTimes(cpuTime), ",'limit':", formatJsonNumber(job.timeLimit / 60),
        "},'exclusive':'NO','exit_code':", formatJsonExitCode(demo::getExitCode(job.state)),
        ",'extra':'','failed_node':'','flags':['STARTED_ON_SCHEDULE','START_RECEIVED'],'group':'", user,
        "','het':{'job_id':0,'job_offset':", unset, "},'job_id':", job.rawId, ",'name':'", job.application->name, "_",
        job.nameSuffix, "','licenses':'','mcs':{'label':''},'nodes':'", formatJobHosts(cluster, job, job.nodeCount),
        "','oversubscribe':'NO','partition':'", job.nodeType().partition,
        "','hold':false,'priority':", formatJsonNumber(1), ",'qos':'", job.qos,
        "','qosreq':'','required':{'CPUs':", job.nodeCount * job.cpusPerNode, ",'memory_per_cpu':", unset,
        ",'memory_per_node':", formatJsonNumber(job.memoryPerNode),
        "},'kill_request_user':'','restart_cnt':0,'reservation':{'id':0,'name':'','requested':''},'script':'',"
        "'segment_size':0,'original_sluid':'','stdin_expanded':'','stdout_expanded':'','stderr_expanded':'',"
        "'stdout':'','stderr':'','stdin':'','state':{'current':['",
        demo::getStateName(job.state), "'],'reason':'None'},'steps':[", stepList,
        "],'submit_line':'sbatch run.sh','tres':{'allocated':", job.hasStarted() ? tres : "[]", ",'requested':", tres,
        "},'used_gres':'','user':'", user,
        "','wckey':{'wckey':'','flags':['ASSIGNED_DEFAULT']},'working_directory':'/home/", user, "'}");
}

} // namespace

void writeJson(std::uint64_t jobCount)
{
    demo::Workload workload(jobCount);
    std::vector<demo::JobStep> steps;
    std::size_t depth = 0;
    printIndented("{'jobs':[", depth);
    for (const char* comma = ""; const std::optional<demo::SimulatedRun> job = workload.generateNextJob();
         comma = ",") {
        demo::generateSteps(*job, steps);
        printIndented(comma + formatJsonJob(workload.cluster(), *job, steps), depth);
    }
    printIndented("],'meta':{'plugin':{'data_parser':'data_parser/v0.0.45'}},'errors':[],'warnings':[]}", depth);
    writeStdout("\n");
}

} // namespace corehours::bench
