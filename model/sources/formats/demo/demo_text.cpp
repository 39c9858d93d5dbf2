// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_text.h"

#include <charconv>
#include <chrono>

namespace corehours::demo {
namespace {

constexpr std::string_view demoHeader =
    "JobID|JobIDRaw|Cluster|User|Account|Partition|QOS|State|ExitCode|Submit|Eligible|Start|End|Elapsed|Timelimit|"
    "NNodes|AllocCPUS|NTasks|ReqMem|ReqTRES|AllocTRES|TotalCPU|MaxRSS|TRESUsageInTot|NodeList|JobName";
constexpr std::string_view schedulerFieldsHeader = "|ReservationId|Reservation|Reason|Priority|Flags";

/// A job has at most six lines, each well under 1 KiB.
constexpr std::size_t maxBytesPerJob = 8192;

/// Appends values in sacct's formats to a buffer, without bounds checks.
struct SacctWriter {
    char* cursor;

    SacctWriter& operator<<(char character)
    {
        *cursor++ = character;
        return *this;
    }
    SacctWriter& operator<<(std::string_view text)
    {
        cursor = std::copy(text.begin(), text.end(), cursor);
        return *this;
    }
    SacctWriter& writeNumber(std::uint64_t value)
    {
        cursor = std::to_chars(cursor, cursor + 20, value).ptr;
        return *this;
    }
    SacctWriter& writeTwoDigits(std::uint64_t value)
    {
        return *this << char('0' + value / 10) << char('0' + value % 10);
    }

    SacctWriter& writeDuration(std::uint64_t seconds)
    {
        if (seconds >= secondsPerDay)
            writeNumber(seconds / secondsPerDay) << '-';
        writeTwoDigits(seconds / secondsPerHour % 24) << ':';
        writeTwoDigits(seconds / 60 % 60) << ':';
        return writeTwoDigits(seconds % 60);
    }
    SacctWriter& writeCpuTime(Micros micros)
    {
        const std::uint64_t seconds = micros / microsPerSecond, millis = micros / 1000 % 1000;
        if (seconds >= secondsPerHour || millis == 0)
            return writeDuration(seconds);
        writeTwoDigits(seconds / 60) << ':';
        writeTwoDigits(seconds % 60) << '.' << char('0' + millis / 100);
        return writeTwoDigits(millis % 100);
    }
    SacctWriter& writeTimestamp(Time timestamp)
    {
        if (!isKnown(timestamp))
            return *this << "Unknown";
        const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(timestamp / secondsPerDay))};
        writeNumber(std::uint64_t(int(date.year()))) << '-';
        writeTwoDigits(unsigned(date.month())) << '-';
        writeTwoDigits(unsigned(date.day())) << 'T';
        return writeDuration(timestamp % secondsPerDay);
    }
    /// Uses the next larger unit while the value is a multiple of 512.
    SacctWriter& writeSize(Bytes bytes)
    {
        const char* unit = "KMGTP";
        std::uint64_t value = bytes / 1024;
        for (; value >= 1024 && value % 1024 == 0; ++unit)
            value /= 1024;
        if (value > 1024 && value % 512 == 0)
            return writeNumber(value / 1024) << ".50" << unit[1];
        return writeNumber(value) << *unit;
    }
    SacctWriter& writeExitCode(ExitCode code) { return (writeNumber(code >> 8) << ':').writeNumber(code & 0xff); }

    /// Returns the text written since `from`, for reuse.
    std::string_view getTextSince(const char* from) const { return {from, std::size_t(cursor - from)}; }
};

void writeDemoTres(SacctWriter& writer, const SimulatedRun& job, Count nodeCount, bool hasBilling)
{
    if (hasBilling)
        (writer << "billing=").writeNumber(job.computeBilling()) << ',';
    (writer << "cpu=").writeNumber(std::uint64_t(nodeCount) * job.cpusPerNode);
    if (job.gpusPerNode > 0) {
        (writer << ",gres/gpu:" << job.nodeType().gpuType << '=')
            .writeNumber(std::uint64_t(nodeCount) * job.gpusPerNode);
        (writer << ",gres/gpu=").writeNumber(std::uint64_t(nodeCount) * job.gpusPerNode);
    }
    (writer << ",mem=").writeSize(bytesPerMebibyte * nodeCount * job.memoryPerNode);
    (writer << ",node=").writeNumber(nodeCount);
}

/// The cells of a job's line that its step lines repeat.
struct RepeatedCells {
    std::string_view id, rawId, start, end, nodeList;
};

RepeatedCells writeDemoJobLine(SacctWriter& writer, const SimulatedRun& job, Micros cpuTime, const Cluster& cluster)
{
    RepeatedCells cells;
    const auto writeAndCaptureCell = [&writer](std::string_view& cell, auto write) {
        const char* from = writer.cursor;
        write();
        cell = writer.getTextSince(from);
        writer << '|';
    };
    writeAndCaptureCell(cells.id, [&] {
        isKnown(job.arrayId) ? (writer.writeNumber(job.arrayId) << '_').writeNumber(job.arrayTask)
                             : writer.writeNumber(job.rawId);
    });
    writeAndCaptureCell(cells.rawId, [&] { writer.writeNumber(job.rawId); });
    writer << clusterName << '|' << job.user->name << '|' << job.user->group->account << '|' << job.nodeType().partition
           << '|' << job.qos << '|' << getStateName(job.state);
    if (job.state == State::Cancelled)
        (writer << " by ").writeNumber(job.user->uid);
    (writer << '|').writeExitCode(getExitCode(job.state)) << '|';
    writer.writeTimestamp(job.submit) << '|';
    writer.writeTimestamp(job.eligible) << '|';
    writeAndCaptureCell(cells.start, [&] {
        !job.hasStarted() && isKnown(job.end) ? writer << "None" : writer.writeTimestamp(job.start);
    });
    writeAndCaptureCell(cells.end, [&] { writer.writeTimestamp(job.end); });
    writer.writeDuration(job.elapsed) << '|';
    writer.writeDuration(job.timeLimit) << '|';
    writer.writeNumber(job.nodeCount) << '|';
    writer.writeNumber(job.hasStarted() ? job.nodeCount * job.cpusPerNode : 0) << "||";
    writer.writeSize(bytesPerMebibyte * job.nodeCount * job.memoryPerNode) << '|';
    std::string_view tres;
    writeAndCaptureCell(tres, [&] { writeDemoTres(writer, job, job.nodeCount, true); });
    writer << (job.hasStarted() ? tres : "") << '|';
    writer.writeCpuTime(cpuTime) << "|||";
    writeAndCaptureCell(cells.nodeList, [&] {
        writer << (job.hasStarted() ? cluster.formatHostList(job.application->nodeType,
                                                             std::span(job.hostIndices).first(job.nodeCount))
                                    : "None assigned");
    });
    (writer << job.application->name << '_').writeNumber(job.nameSuffix);
    return cells;
}

void writeDemoSchedulerFields(SacctWriter& writer, const SimulatedRun& job, const Cluster& cluster)
{
    if (job.reservation)
        (writer << '|').writeNumber(job.reservation->id) << '|' << job.reservation->name;
    else
        writer << "||";
    const Time waitEnd = valueOr(job.start, valueOr(job.end, cluster.period.to));
    (writer << '|' << job.reason << '|').writeNumber(computePriority(job.qos, waitEnd - job.eligible)) << '|';
    if (job.hasStarted())
        writer << (job.isBackfilled ? "SchedBackfill,StartReceived" : "SchedMain,StartReceived");
}

void writeDemoUsage(SacctWriter& writer, const JobStep& step)
{
    writer.writeSize(step.peakMemoryPerTask) << "|cpu=";
    writer.writeDuration(step.cpuTime / microsPerSecond) << ",energy=0,fs/disk=";
    writer.writeNumber(step.diskRead);
    if (isKnown(step.gpuUtilization))
        (writer << ",gres/gpuutil=").writeNumber(step.gpuUtilization);
    (writer << ",mem=").writeSize(step.peakMemoryPerTask * step.taskCount) << ",pages=0,vmem=";
    writer.writeSize(2 * step.peakMemoryPerTask * step.taskCount);
}

void writeDemoStepLine(SacctWriter& writer, const SimulatedRun& job, const JobStep& step, const RepeatedCells& cells,
                       std::string_view nodeList)
{
    for (const std::string_view id : {cells.id, cells.rawId}) {
        writer << id << '.';
        (step.id < firstNumberedStep ? writer << step.name : writer.writeNumber(step.id - firstNumberedStep)) << '|';
    }
    writer << clusterName << "||" << job.user->group->account << "|||" << getStateName(step.state) << '|';
    writer.writeExitCode(step.exitCode) << '|';
    for (int column = 0; column < 3; ++column)
        (step.start == job.start ? writer << cells.start : writer.writeTimestamp(step.start)) << '|';
    (step.end == job.end ? writer << cells.end : writer.writeTimestamp(step.end)) << '|';
    writer.writeDuration(step.elapsed) << "||";
    writer.writeNumber(step.nodeCount) << '|';
    writer.writeNumber(std::uint64_t(step.nodeCount) * job.cpusPerNode) << '|';
    writer.writeNumber(step.taskCount) << "|||";
    writeDemoTres(writer, job, step.nodeCount, step.id == externStep);
    (writer << '|').writeCpuTime(step.cpuTime) << '|';
    if (isKnown(step.end))
        writeDemoUsage(writer, step);
    else
        writer << '|';
    writer << '|' << nodeList << '|' << step.name;
}

} // namespace

TextStream::TextStream(Workload& workload, TextLayout layout, std::function<void()> beforeRead)
    : m_workload(workload), m_layout(layout), m_beforeRead(std::move(beforeRead)), m_jobBuffer(maxBytesPerJob)
{
    SacctWriter writer{m_jobBuffer.data()};
    writer << demoHeader << (layout == TextLayout::WithSchedulerFields ? schedulerFieldsHeader : "") << '\n';
    m_unreadText = writer.getTextSince(m_jobBuffer.data());
}

std::size_t TextStream::read(std::span<char> buffer)
{
    if (m_beforeRead)
        m_beforeRead();
    std::size_t bytesWritten = 0;
    while (bytesWritten < buffer.size()) {
        if (m_unreadText.empty()) {
            const std::optional<SimulatedRun> job = m_workload.generateNextJob();
            if (!job)
                break;
            formatJob(*job);
        }
        const std::size_t bytesCopied = m_unreadText.copy(buffer.data() + bytesWritten, buffer.size() - bytesWritten);
        m_unreadText.remove_prefix(bytesCopied);
        bytesWritten += bytesCopied;
    }
    return bytesWritten;
}

void TextStream::formatJob(const SimulatedRun& job)
{
    generateSteps(job, m_steps);
    Micros cpuTime = 0;
    for (const JobStep& step : m_steps)
        cpuTime += step.cpuTime;

    SacctWriter writer{m_jobBuffer.data()};
    const Cluster& cluster = m_workload.cluster();
    const RepeatedCells cells = writeDemoJobLine(writer, job, cpuTime, cluster);
    const bool hasSchedulerFields = m_layout == TextLayout::WithSchedulerFields;
    if (hasSchedulerFields)
        writeDemoSchedulerFields(writer, job, cluster);
    writer << '\n';
    for (const JobStep& step : m_steps) {
        if (step.nodeCount == job.nodeCount)
            writeDemoStepLine(writer, job, step, cells, cells.nodeList);
        else
            writeDemoStepLine(writer, job, step, cells,
                              cluster.formatHostList(job.application->nodeType, {job.hostIndices.data(), 1}));
        writer << (hasSchedulerFields ? "|||||\n" : "\n");
    }
    m_unreadText = writer.getTextSince(m_jobBuffer.data());
}

} // namespace corehours::demo
