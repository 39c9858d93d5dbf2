// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_json/json_job_decoder.h"

#include "model/slurm/flag_names.h"
#include "model/slurm/wckey.h"

#include <span>

namespace corehours {
namespace {

constexpr Micros microsPerMillisecond = 1000;

Time parseJsonTime(JsonValue value)
{
    const auto time = value.toNumber<Time>();
    return time == 0 ? unknown<Time> : time;
}

Micros parseJsonCpuTime(JsonValue time)
{
    const JsonValue total = time["total"];
    const auto seconds = total["seconds"].toNumber<Seconds>();
    return isKnown(seconds) ? seconds * microsPerSecond + valueOr(total["microseconds"].toNumber<Count>(), 0)
                            : unknown<Micros>;
}

Seconds parseJsonTimeLimit(JsonValue limit)
{
    if (limit.isInfinite())
        return unlimitedTime;
    const auto minutes = limit.toNumber<Count>();
    if (!isKnown(minutes)) // in parsers without number wrappers, null means unlimited or the partition's limit
        return limit.isObject() ? partitionTimeLimit : unknown<Seconds>;
    return minutes == 0 || minutes >= partitionTimeLimit / 60 ? unknown<Seconds> : minutes * 60;
}

/// In `["PENDING", "REQUEUED"]` the flag is the state.
std::string_view parseJsonStateName(JsonValue state)
{
    std::string_view name;
    state.forEach([&name](JsonValue item) {
        const std::string_view flag = item.text();
        if (name.empty() || flag == "REQUEUED" || flag == "RESIZING" || flag == "REVOKED")
            name = flag;
    });
    return name;
}

std::uint64_t parseJsonJobFlags(JsonValue flags)
{
    constexpr std::pair<std::string_view, JobFlag> flagNames[] = {
        {"NOT_SET", SchedNotSet},           {"STARTED_ON_SUBMIT", SchedSubmit},
        {"STARTED_ON_SCHEDULE", SchedMain}, {"STARTED_ON_BACKFILL", SchedBackfill},
        {"START_RECEIVED", StartReceived},
    };
    std::uint64_t mask = 0;
    flags.forEach([&](JsonValue item) {
        for (const auto& [name, flag] : flagNames) {
            if (item.text() == name)
                mask |= flag;
        }
    });
    return mask;
}

ExitCode parseJsonExitCode(JsonValue exit, std::string_view state)
{
    const JsonValue signal = exit["signal"];
    if (const auto id = valueOr(signal["id"].toNumber<ExitCode>(), signal["signal_id"].toNumber<ExitCode>());
        isKnown(id) && id > 0)
        return id & 0xff;
    // Up to v0.0.39, where `status` is a string, `return_code` is 0 for every normal exit.
    const auto code = exit["return_code"].toNumber<ExitCode>();
    if (!isKnown(code) || (code == 0 && !exit["status"].isArray() && state != "COMPLETED"))
        return unknown<ExitCode>;
    return ExitCode((code & 0xff) << 8);
}

void readJsonStepId(JsonValue identity, Step& step)
{
    JsonValue id = identity["id"];
    step.component =
        valueOr(identity["het"]["component"].toNumber<Count>(), id["step_het_component"].toNumber<Count>());
    if (id.isObject())
        id = id["step_id"];
    if (const auto number = id.toNumber<StepId>(); number < unknown<StepId> / 2) {
        step.id = firstNumberedStep + number;
        return;
    }
    const std::string_view text = id.text();
    const bool hasJobPart = text.contains('.');
    const std::string syntheticJobId = "1." + std::string(hasJobPart ? text.substr(text.find('.') + 1) : text);
    if (const std::optional<JobId> parsed = parseJobId(syntheticJobId)) {
        step.id = parsed->step;
        step.component = valueOr(step.component, parsed->stepComponent);
    }
}

/// Calls `visit(type, name, item)`; `gres/gpu` has the type `gres` and the name `gpu`.
template <class Visit>
void forEachJsonTres(JsonValue list, Visit visit)
{
    list.forEach([&](JsonValue item) { visit(item["type"].text(), item["name"].text(), item); });
}

Micros parseJsonUsageCpu(JsonValue item)
{
    const auto millis = item["count"].toNumber<Micros>();
    return millis < unknown<Micros> / microsPerMillisecond ? millis * microsPerMillisecond : unknown<Micros>;
}

/// Returns End minus the wall time for a finished `run`, otherwise the earliest start of its `steps`.
Time inferJsonStartTime(const Run& run, std::span<const Step> steps)
{
    const std::uint64_t wallTime = std::uint64_t(run.elapsed) + valueOr(run.suspended, 0);
    if (isKnown(run.end) && wallTime <= run.end)
        return Time(run.end - wallTime);
    Time start = unknown<Time>;
    for (const Step& step : steps)
        start = std::min(start, step.start);
    return start;
}

} // namespace

JsonJobDecoder::JsonJobDecoder(Dictionaries& dictionaries)
    : m_cluster(dictionaries.cluster), m_user(dictionaries.user), m_group(dictionaries.group),
      m_account(dictionaries.account), m_partition(dictionaries.partition), m_qos(dictionaries.qos),
      m_wckey(dictionaries.wckey), m_state(dictionaries.state), m_jobName(dictionaries.jobName),
      m_stepName(dictionaries.stepName), m_comment(dictionaries.comment), m_workDir(dictionaries.workDir),
      m_submitLine(dictionaries.submitLine), m_idText(dictionaries.idText), m_nodeList(dictionaries.nodeList),
      m_tres(dictionaries.tres), m_reservation(dictionaries.reservation), m_reason(dictionaries.reason),
      m_flags(dictionaries.flags), m_jobstats(dictionaries.jobstats)
{
}

bool JsonJobDecoder::decode(JsonValue job, bool hasInvalidStart, std::vector<Run>& runs, std::vector<Step>& steps)
{
    Run run;
    const JsonValue time = job["time"];
    run.rawId = job["job_id"].toNumber<Count>();
    if (!isKnown(run.rawId) || !time.isObject())
        return false;
    readId(job, run);
    readNames(job, run);
    readSchedulerFields(job, run);
    readResources(job, run);
    const std::string_view state = parseJsonStateName(job["state"]["current"]);
    run.state = m_state(state);
    run.exitCode = parseJsonExitCode(job["exit_code"], state);

    run.submit = parseJsonTime(time["submission"]);
    run.eligible = parseJsonTime(time["eligible"]);
    run.start = parseJsonTime(time["start"]);
    run.end = parseJsonTime(time["end"]);
    run.elapsed = time["elapsed"].toNumber<Seconds>();
    run.suspended = time["suspended"].toNumber<Seconds>();
    run.timeLimit = parseJsonTimeLimit(time["limit"]);

    const std::size_t firstStep = steps.size();
    Micros totalStepCpu = unknown<Micros>;
    job["steps"].forEach([&](JsonValue json) {
        Step& step = steps.emplace_back(readStep(json));
        step.run = Row(runs.size());
        totalStepCpu = sumKnown(totalStepCpu, step.totalCpu);
    });
    run.totalCpu = maxKnown(parseJsonCpuTime(time), totalStepCpu); // up to v0.0.38 the job's CPU time is zero

    const std::string_view nodeList = job["nodes"].text();
    if (nodeList == "None assigned" || (!isKnown(run.start) && !hasInvalidStart)) {
        run.neverStarted = Flag::Yes;
        run.start = unknown<Time>;
    } else {
        run.nodeList = m_nodeList(nodeList);
        run.jobstats = m_jobstats.decode(job["comment"]["administrator"].text(), nodeList);
        if (hasInvalidStart)
            run.start = inferJsonStartTime(run, std::span(steps).subspan(firstStep));
    }
    runs.push_back(run);
    return true;
}

void JsonJobDecoder::readId(JsonValue job, Run& run)
{
    const JsonValue array = job["array"], het = job["het"];
    const Count arrayId = valueOr(array["job_id"].toNumber<Count>(), 0),
                hetId = valueOr(het["job_id"].toNumber<Count>(), 0);
    const std::string_view pendingTasks = array["task"].text();
    run.idKind = IdKind::Plain;
    run.idNumber = run.rawId;
    if (const auto task = array["task_id"].toNumber<Count>(); arrayId != 0 && isKnown(task)) {
        run.idKind = IdKind::ArrayTask;
        run.idNumber = arrayId;
        run.idIndex = task;
    } else if (arrayId != 0 && !pendingTasks.empty()) {
        const Count throttle = valueOr(array["limits"]["max"]["running"]["tasks"].toNumber<Count>(), 0);
        run.idKind = IdKind::PendingArrayTasks;
        run.idNumber = arrayId;
        run.idText = pendingTasks.starts_with("0x") ? m_idText(convertMaskToTaskList(pendingTasks, throttle))
                                                    : m_idText(pendingTasks);
    } else if (const auto offset = het["job_offset"].toNumber<Count>(); hetId != 0 && isKnown(offset)) {
        run.idKind = IdKind::Component;
        run.idNumber = hetId;
        run.idIndex = offset;
    }
}

void JsonJobDecoder::readNames(JsonValue job, Run& run)
{
    run.cluster = m_cluster(job["cluster"].text());
    run.user = m_user(job["user"].text());
    run.group = m_group(job["group"].text());
    run.account = m_account(job["account"].text());
    run.partition = m_partition(job["partition"].text());
    run.qos = m_qos(job["qos"].text());
    run.wckey = m_wckey(stripDefaultWckeyMarker(job["wckey"]["wckey"].text()));
    run.jobName = m_jobName(job["name"].text());
    run.comment = m_comment(job["comment"]["job"].text());
    run.workDir = m_workDir(job["working_directory"].text());
    run.submitLine = m_submitLine(job["submit_line"].text());
}

void JsonJobDecoder::readSchedulerFields(JsonValue job, Run& run)
{
    const JsonValue reservation = job["reservation"];
    run.reservationId = reservation["id"].toNumber<Count>();
    run.reservation = m_reservation(reservation["name"].text()); // a meaningless number up to v0.0.38
    run.reason = m_reason(job["state"]["reason"].text());
    run.priority = job["priority"].toNumber<Count>();
    run.flags = m_flags(formatJobFlags(parseJsonJobFlags(job["flags"])));
    run.failedNode = m_nodeList(job["failed_node"].text());
}

void JsonJobDecoder::readResources(JsonValue job, Run& run)
{
    const JsonValue tres = job["tres"], required = job["required"];
    run.allocTres = internTres(tres["allocated"]);
    run.reqTres = internTres(tres["requested"]);
    run.nodeCount = job["allocation_nodes"].toNumber<Count>();
    run.reqCpuCount = required["CPUs"].toNumber<Count>();

    // `required.memory` in older parsers does not specify per CPU or per node, so the TRES list is used instead.
    for (const auto& [key, basis] :
         {std::pair("memory_per_cpu", MemoryBasis::PerCpu), std::pair("memory_per_node", MemoryBasis::PerNode)}) {
        if (const auto size = required[key].toNumber<Mebibytes>(); isKnown(size) && size > 0) {
            run.reqMemoryPerUnit = size;
            run.memoryBasis = basis;
        }
    }
}

Step JsonJobDecoder::readStep(JsonValue json)
{
    Step step;
    const JsonValue identity = json["step"], time = json["time"], nodes = json["nodes"], tres = json["tres"];
    readJsonStepId(identity, step);
    step.stepName = m_stepName(identity["name"].text());
    const std::string_view state = parseJsonStateName(json["state"]);
    step.state = m_state(state);
    step.exitCode = parseJsonExitCode(json["exit_code"], state);
    step.start = parseJsonTime(time["start"]);
    step.end = parseJsonTime(time["end"]);
    step.elapsed = time["elapsed"].toNumber<Seconds>();
    step.totalCpu = parseJsonCpuTime(time);
    step.taskCount = json["tasks"]["count"].toNumber<Count>();
    step.nodeCount = nodes["count"].toNumber<Count>();
    step.nodeList = m_nodeList(nodes["range"].text());
    step.allocTres = internTres(tres["allocated"]);
    forEachJsonTres(tres["allocated"], [&step](std::string_view type, std::string_view, JsonValue item) {
        if (type == "cpu")
            step.cpuCount = item["count"].toNumber<Count>();
    });
    if (const auto energy = json["statistics"]["energy"]["consumed"].toNumber<Joules>(); energy != 0)
        step.energy = energy;
    readUsage(tres, step);
    return step;
}

/// Despite their names, `requested` is TRESUsageIn and `consumed` is TRESUsageOut.
void JsonJobDecoder::readUsage(JsonValue tres, Step& step)
{
    using Text = std::string_view;
    const JsonValue usageIn = tres["requested"], usageOut = tres["consumed"];
    forEachJsonTres(usageIn["max"], [&](Text type, Text name, JsonValue item) {
        if (type == "cpu") {
            step.maxTaskCpu = parseJsonUsageCpu(item);
            step.maxTaskCpuNode = m_nodeList(item["node"].text());
        } else if (type == "mem") {
            step.maxRss = item["count"].toNumber<Bytes>();
            step.maxRssNode = m_nodeList(item["node"].text());
        } else if (type == "fs" && name == "disk") {
            step.maxDiskRead = item["count"].toNumber<Bytes>();
        }
    });
    forEachJsonTres(usageIn["min"], [&](Text type, Text, JsonValue item) {
        if (type == "cpu") {
            step.minTaskCpu = parseJsonUsageCpu(item);
            step.minTaskCpuNode = m_nodeList(item["node"].text());
        }
    });
    forEachJsonTres(usageIn["total"], [&](Text type, Text name, JsonValue item) {
        if (type == "cpu")
            step.usageCpu = parseJsonUsageCpu(item);
        else if (type == "mem")
            step.totalMemory = item["count"].toNumber<Bytes>();
        else if (type == "fs" && name == "disk")
            step.totalDiskRead = item["count"].toNumber<Bytes>();
        else if (type == "gres" && name == "gpumem")
            step.gpuMemory = item["count"].toNumber<Bytes>();
        else if (type == "gres" && name == "gpuutil")
            step.gpuUtilization = item["count"].toNumber<Count>();
    });
    for (const auto& [key, field] : {std::pair("max", &step.maxDiskWrite), std::pair("total", &step.totalDiskWrite)}) {
        forEachJsonTres(usageOut[key], [diskWrite = field](Text type, Text name, JsonValue item) {
            if (type == "fs" && name == "disk")
                *diskWrite = item["count"].toNumber<Bytes>();
        });
    }
}

Code JsonJobDecoder::internTres(JsonValue list)
{
    m_tresText.clear();
    forEachJsonTres(list, [this](std::string_view type, std::string_view name, JsonValue item) {
        const auto count = item["count"].toNumber<std::uint64_t>();
        if (!isKnown(count))
            return;
        m_tresText.append(m_tresText.empty() ? "" : ",").append(type).append(name.empty() ? "" : "/").append(name);
        m_tresText.append("=").append(std::to_string(count)).append(type == "mem" ? "M" : "");
    });
    return m_tres(m_tresText);
}

} // namespace corehours
