// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/row_decoder.h"

#include "model/slurm/flag_names.h"
#include "model/slurm/host_list.h"
#include "model/slurm/job_reason.h"
#include "model/slurm/job_state.h"
#include "model/slurm/wckey.h"
#include "model/sources/formats/slurmdbd/tres_ids.h"

namespace corehours::slurmdbd {
namespace {

Count decodeCount(const Cell& cell)
{
    return cell.number < noValue32 ? Count(cell.number) : unknown<Count>;
}

/// Returns the code of `format(number)` in `dictionary`, through the cache `codes`.
template <class Format>
Code encodeNumber(std::uint32_t number, absl::flat_hash_map<std::uint32_t, Code>& codes, Dictionary& dictionary,
                  Format format)
{
    const auto [entry, isNew] = codes.try_emplace(number);
    if (isNew)
        entry->second = dictionary.intern(format(number));
    return entry->second;
}

/// Decodes a wait status, which is signed in the step table.
ExitCode decodeExitCode(const Cell& cell)
{
    const auto status = std::uint32_t(cell.number);
    if (status >= noValue32)
        return unknown<ExitCode>;
    const std::uint32_t signal = status & 0x7f;
    return ExitCode(signal != 0 ? signal : status & 0xff00);
}

Seconds decodeTimeLimit(const Cell& minutes)
{
    if (minutes.number == noValue32)
        return partitionTimeLimit;
    if (minutes.number > partitionTimeLimit / 60)
        return unlimitedTime;
    return minutes.number == 0 ? unknown<Seconds> : Seconds(minutes.number * 60);
}

StepId decodeStepId(const Cell& cell)
{
    const auto id = std::int32_t(cell.number);
    switch (id) {
    case -4:
        return externStep;
    case -5:
        return batchStep;
    case -6:
        return interactiveStep;
    default:
        return id >= 0 ? firstNumberedStep + StepId(id) : unknown<StepId>;
    }
}

void decodeMemoryRequest(const Cell& cell, Run& run)
{
    constexpr std::uint64_t perCpuFlag = std::uint64_t(1) << 63;
    const std::uint64_t size = cell.number & ~perCpuFlag;
    if (size == 0 || size >= noValue32)
        return;
    run.reqMemoryPerUnit = Mebibytes(size);
    run.memoryBasis = (cell.number & perCpuFlag) != 0 ? MemoryBasis::PerCpu : MemoryBasis::PerNode;
}

void decodeJobTimes(Cells row, Run& run)
{
    run.submit = decodeTimestamp(row[job::Submit]);
    run.eligible = decodeTimestamp(row[job::Eligible]);
    run.end = decodeTimestamp(row[job::End]);
    run.timeLimit = decodeTimeLimit(row[job::TimeLimit]);
    const Time start = decodeTimestamp(row[job::Start]);
    if (!isKnown(start) || row[job::NodeList].text == "None assigned") {
        run.neverStarted = Flag::Yes;
        return;
    }
    run.start = std::min(start, run.end);
    run.suspended = decodeCount(row[job::Suspended]);
}

void decodeStepTimes(Cells row, Step& record)
{
    record.start = decodeTimestamp(row[step::Start]);
    record.end = decodeTimestamp(row[step::End]);
    if (!isKnown(record.start)) { // a queued step
        record.elapsed = 0;
    } else if (isKnown(record.end)) {
        const Seconds duration = TimeRange{record.start, record.end}.length();
        record.elapsed = duration - std::min(duration, valueOr(decodeCount(row[step::Suspended]), 0));
    }
    record.totalCpu = (row[step::UserSeconds].number + row[step::SystemSeconds].number) * microsPerSecond +
                      row[step::UserMicros].number + row[step::SystemMicros].number;
}

/// The items used from a TRES usage list; a missing item is unknown.
struct TresUsageValues {
    std::uint64_t cpu = unknown<std::uint64_t>;
    std::uint64_t memory = unknown<std::uint64_t>;
    std::uint64_t disk = unknown<std::uint64_t>;

    TresUsageValues() = default;
    explicit TresUsageValues(const Cell& list)
    {
        forEachTresId(list.text, [this](std::uint64_t id, std::uint64_t value) { setValue(id, value); });
    }

    void setValue(std::uint64_t id, std::uint64_t value)
    {
        if (id == CpuTres)
            cpu = value;
        else if (id == MemoryTres)
            memory = value;
        else if (id == DiskTres)
            disk = value;
    }

    /// The database counts CPU time in milliseconds.
    Micros cpuTime() const { return isKnown(cpu) ? cpu * 1000 : unknown<Micros>; }
};

void decodeTotalUsage(Cells row, Step& record, DecodedSteps& steps)
{
    TresUsageValues total;
    forEachTresId(row[step::InTotal].text, [&](std::uint64_t id, std::uint64_t value) {
        if (id > FirstSiteTres && id < noValue32 && value < noValue64)
            steps.siteUsage.push_back({Row(steps.steps.size() - 1), std::uint32_t(id), value});
        total.setValue(id, value);
    });
    if (record.totalCpu == 0)
        record.usageCpu = total.cpuTime();
    record.totalMemory = total.memory;
    record.totalDiskRead = total.disk;
    record.totalDiskWrite = TresUsageValues(row[step::OutTotal]).disk;
    if (row[step::Energy].number < noValue64)
        record.energy = row[step::Energy].number;
}

} // namespace

void DecodedJobs::clear()
{
    runs.clear();
    keys.clear();
    foreignKeys.clear();
    earliestTime = unknown<Time>;
    latestTime = 0;
}

void DecodedSteps::clear()
{
    steps.clear();
    jobKeys.clear();
    siteUsage.clear();
    latestTime = 0;
}

RowDecoder::RowDecoder(Dictionaries& dictionaries, Dictionary& tresById)
    : m_dictionaries(&dictionaries), m_account(dictionaries.account), m_partition(dictionaries.partition),
      m_wckey(dictionaries.wckey), m_jobName(dictionaries.jobName), m_stepName(dictionaries.stepName),
      m_comment(dictionaries.comment), m_workDir(dictionaries.workDir), m_submitLine(dictionaries.submitLine),
      m_nodeList(dictionaries.nodeList), m_tresById(tresById), m_jobstats(dictionaries.jobstats)
{
}

void RowDecoder::addJob(Cells row, DecodedJobs& jobs)
{
    Run& run = jobs.runs.emplace_back();
    decodeJobId(row, run);
    decodeJobTimes(row, run);
    decodeMemoryRequest(row[job::ReqMemory], run);
    decodeSchedulerFields(row, run);
    run.account = m_account(row[job::Account].text);
    run.partition = m_partition(row[job::Partition].text);
    run.wckey = m_wckey(stripDefaultWckeyMarker(row[job::Wckey].text));
    run.jobName = m_jobName(row[job::Name].text);
    run.comment = m_comment(row[job::Comment].text);
    run.workDir = m_workDir(row[job::WorkDir].text);
    run.submitLine = m_submitLine(row[job::SubmitLine].text);
    run.state = encodeState(row[job::State]);
    run.exitCode = decodeExitCode(row[job::Exit]);
    run.uid = decodeCount(row[job::Uid]);
    run.gid = decodeCount(row[job::Gid]);
    run.reqCpuCount = decodeCount(row[job::ReqCpus]);
    if (run.neverStarted == Flag::No) {
        run.nodeList = m_nodeList(row[job::NodeList].text);
        run.nodeCount = decodeCount(row[job::Nodes]);
        run.jobstats = m_jobstats.decode(row[job::AdminComment].text, row[job::NodeList].text);
    }

    jobs.keys.push_back(row[job::Key].number);
    jobs.foreignKeys.push_back({std::uint32_t(row[job::Association].number), std::uint32_t(row[job::Qos].number),
                                m_tresById(row[job::AllocTres].text), m_tresById(row[job::ReqTres].text)});
    jobs.earliestTime = std::min(jobs.earliestTime, run.submit);
    for (const Time time : {decodeTimestamp(row[job::Modified]), run.submit, run.start, run.end})
        jobs.latestTime = maxKnown(jobs.latestTime, time);
}

void RowDecoder::decodeJobId(Cells row, Run& run)
{
    run.rawId = decodeCount(row[job::Id]);
    const Count arrayJobId = valueOr(decodeCount(row[job::ArrayJob]), 0);
    const Count taskIndex = decodeCount(row[job::ArrayTask]);
    const Count hetJobId = valueOr(decodeCount(row[job::HetJob]), 0);
    const Count hetOffset = decodeCount(row[job::HetOffset]);
    if (arrayJobId != 0 && !row[job::ArrayMask].text.empty()) {
        run.idKind = IdKind::PendingArrayTasks;
        run.idNumber = arrayJobId;
        const Count throttle = valueOr(decodeCount(row[job::ArrayThrottle]), 0);
        run.idText = m_dictionaries->idText.intern(convertMaskToTaskList(row[job::ArrayMask].text, throttle));
    } else if (arrayJobId != 0 && isKnown(taskIndex)) {
        run.idKind = IdKind::ArrayTask;
        run.idNumber = arrayJobId;
        run.idIndex = taskIndex;
    } else if (hetJobId != 0 && isKnown(hetOffset)) {
        run.idKind = IdKind::Component;
        run.idNumber = hetJobId;
        run.idIndex = hetOffset;
    } else {
        run.idKind = IdKind::Plain;
        run.idNumber = run.rawId;
    }
}

void RowDecoder::decodeSchedulerFields(Cells row, Run& run)
{
    run.reservationId = decodeCount(row[job::ReservationId]);
    run.priority = decodeCount(row[job::Priority]);
    if (const Count reason = decodeCount(row[job::Reason]); isKnown(reason))
        run.reason = encodeNumber(reason, m_reasonCodes, m_dictionaries->reason, decodeReasonNumber);
    if (const Count flags = decodeCount(row[job::Flags]); isKnown(flags))
        run.flags = encodeNumber(flags, m_flagCodes, m_dictionaries->flags, formatJobFlags);
    if (!row[job::FailedNode].text.empty())
        run.failedNode = m_nodeList(row[job::FailedNode].text);
}

void RowDecoder::addStep(Cells row, DecodedSteps& steps)
{
    Step& record = steps.steps.emplace_back();
    record.id = decodeStepId(row[step::Id]);
    record.component = decodeCount(row[step::Component]);
    record.stepName = m_stepName(row[step::Name].text);
    record.state = encodeState(row[step::State]);
    record.exitCode = decodeExitCode(row[step::Exit]);
    record.nodeList = m_nodeList(row[step::NodeList].text);
    record.allocTres = m_tresById(row[step::AllocTres].text);
    record.cpuCount = Count(TresUsageValues(row[step::AllocTres]).cpu);
    record.nodeCount = decodeCount(row[step::Nodes]);
    record.taskCount = decodeCount(row[step::Tasks]);
    decodeStepTimes(row, record);
    decodeTotalUsage(row, record, steps);
    decodeMinMaxUsage(row, record);

    steps.jobKeys.push_back(row[step::Job].number);
    steps.latestTime = maxKnown(steps.latestTime, maxKnown(record.start, record.end));
}

void RowDecoder::decodeMinMaxUsage(Cells row, Step& record)
{
    const TresUsageValues maxUsage(row[step::InMax]);
    record.maxRss = maxUsage.memory;
    record.maxDiskRead = maxUsage.disk;
    record.maxDiskWrite = TresUsageValues(row[step::OutMax]).disk;
    record.maxTaskCpu = maxUsage.cpuTime();
    record.minTaskCpu = TresUsageValues(row[step::InMin]).cpuTime();

    const std::string_view hostList = row[step::NodeList].text;
    const TresUsageValues maxUsageNodes(row[step::InMaxNode]);
    record.maxTaskCpuNode = encodeHost(record.nodeList, hostList, maxUsageNodes.cpu);
    record.maxRssNode = encodeHost(record.nodeList, hostList, maxUsageNodes.memory);
    record.minTaskCpuNode = encodeHost(record.nodeList, hostList, TresUsageValues(row[step::InMinNode]).cpu);
}

Code RowDecoder::encodeState(const Cell& state)
{
    return encodeNumber(std::uint32_t(state.number), m_stateCodes, m_dictionaries->state, decodeStateNumber);
}

Code RowDecoder::encodeHost(Code listCode, std::string_view hostList, std::uint64_t hostIndex)
{
    if (!isKnown(hostIndex))
        return Code::None;
    if (std::ranges::none_of(hostList, [](char character) { return character == '[' || character == ','; }))
        return hostIndex == 0 ? listCode : Code::None;
    if (listCode != m_expandedList) {
        m_expandedHosts = expandHosts(hostList).value_or(std::vector<std::string>());
        m_expandedList = listCode;
    }
    return hostIndex < m_expandedHosts.size() ? m_nodeList(m_expandedHosts[hostIndex]) : Code::None;
}

} // namespace corehours::slurmdbd
