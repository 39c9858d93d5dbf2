// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/numeric_columns.h"

#include "model/slurm/fast_parsers.h"
#include "model/slurm/tres.h"
#include "model/sources/formats/sacct_text/ascii.h"
#include "model/sources/formats/sacct_text/delimiter_scanner.h"
#include "model/sources/formats/sacct_text/repeated_hour.h"

#include <bit>
#include <map>

namespace corehours::sacct {
namespace {

using ParsedNumber = std::optional<std::uint64_t>;
constexpr std::uint64_t unknownNumber = unknown<std::uint64_t>;

constexpr auto parseIntegerCellFast = [](std::string_view cell) { return parseIntegerFast(cell); };
constexpr auto parseSizeCellFast = [](std::string_view cell) { return parseSizeFast(cell); };
constexpr auto parseSecondsCellFast = [](std::string_view cell) { return parseClockFast(cell); };
constexpr auto parseMicrosCellFast = [](std::string_view cell) { return parseDurationFast(cell); };
constexpr auto parseExitCodeCellFast = [](std::string_view cell) { return cell == "0:0" ? 0 : fastParseFailed; };

constexpr auto isStateCell = [](std::string_view cell) { return isPlausibleState(cell); };
constexpr auto isTresCell = [](std::string_view cell) { return isPlausibleTres(cell); };

constexpr auto parseTimeLimitCellFast = [](std::string_view cell) {
    const std::uint64_t seconds = parseClockFast(cell);
    return seconds > 0 && seconds < partitionTimeLimit ? seconds : fastParseFailed;
};

constexpr auto parseIntegerCell = [](std::string_view cell) { return parseInteger(cell); };
constexpr auto parseSizeCell = [](std::string_view cell) { return parseScaled(cell); };
constexpr auto parseMicrosCell = [](std::string_view cell) { return parseDuration(cell); };

constexpr auto parseSecondsCell = [](std::string_view cell) -> ParsedNumber {
    const auto micros = parseDuration(cell);
    return micros && isKnown(*micros) ? *micros / microsPerSecond : micros;
};

constexpr auto parseCountCell = [](std::string_view cell) -> ParsedNumber {
    // By default sacct scales only multiples of 512; --units rounds any count irreversibly, as in `0.00K`.
    const auto count = parseScaled(cell);
    return count && !isDigit(cell.back()) && (*count == 0 || *count % 512 != 0) ? unknownNumber : count;
};

bool isInSeconds(const Layout& layout, FieldId fieldId)
{
    return layout.has(fieldId) &&
           layout.columns[std::size_t(layout.columnIndex(fieldId))].format == ValueFormat::Seconds;
}

/// Parses the timestamp columns of a batch, and records ambiguities to resolve once the durations are known.
template <class Record>
class TimeColumnParser {
public:
    enum TimeIndex : std::size_t { Submit, Eligible, Start, End };

    TimeColumnParser(const RowBatch<Record>& batch, const TimeParseContext& timeContext)
        : m_batch(batch), m_timeContext(timeContext)
    {
    }

    template <class Member>
    [[gnu::flatten, gnu::noinline]] void parseColumn(FieldId fieldId, TimeIndex timeIndex, Member member)
    {
        bool hasLocalTimes = false;
        m_batch.forEachCell(fieldId,
                            [&, &zone = m_timeContext.zone](Record& record, std::string_view cell, std::size_t index) {
                                const std::uint64_t time = zone.parseToUtcFast(cell);
                                if (time == fastParseFailed) [[unlikely]]
                                    return parseTimeSlow(cell, index, timeIndex, record.*member);
                                record.*member = Time(time);
                                hasLocalTimes = true;
                                return true;
                            });
        m_timeContext.output.hasLocalTimes |= hasLocalTimes;
    }

    void resolveAmbiguities() const
    {
        for (const auto& [index, ambiguity] : m_ambiguities) {
            Record& record = m_batch.records[index];
            if (ambiguity.repeatOffsets != std::array<Seconds, 4>())
                applyRepeatedHour(record, ambiguity.repeatOffsets);
            // Otherwise the truncated seconds would count as suspended time.
            if (ambiguity.lacksSeconds && isKnown(record.start) && isKnown(record.end) && isKnown(record.elapsed) &&
                std::abs(std::int64_t(record.end) - record.start - record.elapsed) < 60)
                record.end = record.start + record.elapsed;
            if (isRun && (ambiguity.lacksSeconds || ambiguity.isUnusable))
                m_timeContext.output.diagnostics.emplace_back(m_batch.rows[index].line,
                                                              ambiguity.isUnusable ? RowDiagnostic::UnusableTime
                                                                                   : RowDiagnostic::MissingSeconds);
        }
    }

private:
    static constexpr bool isRun = std::is_same_v<Record, Run>;

    struct Ambiguity {
        std::array<Seconds, 4> repeatOffsets{};
        bool lacksSeconds = false;
        bool isUnusable = false;
    };

    [[gnu::noinline]] Ambiguity& getAmbiguity(std::size_t index) { return m_ambiguities[index]; }

    Time toUtc(Time localTime, std::size_t index, TimeIndex timeIndex)
    {
        const UtcConverter::UtcTime utcTime = m_timeContext.zone.toUtc(localTime);
        if (utcTime.ambiguityOffset != 0) [[unlikely]]
            getAmbiguity(index).repeatOffsets[timeIndex] = utcTime.ambiguityOffset;
        return utcTime.time;
    }

    [[gnu::noinline]] bool parseTimeSlow(std::string_view cell, std::size_t index, TimeIndex timeIndex, Time& time)
    {
        const auto timestamp = parseTimestamp(cell, m_timeContext.dateOrder);
        if (!timestamp)
            return false;
        const bool isLocal = timestamp->kind == Timestamp::Kind::Local;
        time = isLocal ? toUtc(timestamp->seconds, index, timeIndex) : timestamp->seconds;
        m_timeContext.output.hasLocalTimes |= isLocal;
        if (timestamp->kind == Timestamp::Kind::Unusable)
            getAmbiguity(index).isUnusable = true;
        if (timestamp->lacksSeconds)
            getAmbiguity(index).lacksSeconds = true;
        if constexpr (isRun) {
            if (timestamp->kind == Timestamp::Kind::Never && timeIndex == Start)
                m_batch.records[index].neverStarted = Flag::Yes;
        }
        return true;
    }

    static void applyRepeatedHour(Record& record, const std::array<Seconds, 4>& repeatOffsets)
    {
        RecordTimes times{unknown<Time>, unknown<Time>, record.start, record.end};
        if constexpr (isRun) {
            times[Submit] = record.submit;
            times[Eligible] = record.eligible;
            const Seconds duration =
                isKnown(record.elapsed) ? sumKnown(record.elapsed, record.suspended) : record.elapsed;
            times = resolveRepeatedHour(times, repeatOffsets, duration);
            record.submit = times[Submit];
            record.eligible = times[Eligible];
            record.hasAmbiguousTime = repeatOffsets[Submit] + repeatOffsets[Start] > 0 ? Flag::Yes : Flag::No;
        } else {
            times = resolveRepeatedHour(times, repeatOffsets, record.elapsed);
        }
        record.start = times[Start];
        record.end = times[End];
    }

    const RowBatch<Record>& m_batch;
    const TimeParseContext& m_timeContext;
    std::map<std::size_t, Ambiguity> m_ambiguities;
};

/// CPUTime is Elapsed times the CPU count, so it supplies whichever of the two has no column.
template <class Record>
void parseCpuTimeColumn(const RowBatch<Record>& batch)
{
    if (batch.layout.has(FieldId::Cpus) && batch.layout.has(FieldId::Elapsed))
        return;
    const bool isRaw = isInSeconds(batch.layout, FieldId::CpuTime);
    batch.forEachCell(FieldId::CpuTime, [&](Record& record, std::string_view cell, std::size_t) {
        const ParsedNumber total = isRaw ? parseIntegerCell(cell) : parseSecondsCell(cell);
        const auto divideTotal = [&](std::uint32_t divisor) {
            const bool isDivisible = total && isKnown(*total) && valueOr(divisor, 0) > 0 && *total % divisor == 0;
            return isDivisible ? narrowOrUnknown<std::uint32_t>(*total / divisor) : unknown<std::uint32_t>;
        };
        const bool hasTimeRange = isKnown(record.end) && record.start <= record.end;
        record.cpuCount = valueOr(record.cpuCount,
                                  divideTotal(valueOr(record.elapsed, hasTimeRange ? record.end - record.start : 0)));
        record.elapsed = valueOr(record.elapsed, divideTotal(record.cpuCount));
        if constexpr (std::is_same_v<Record, Run>) {
            // CPUTime is also zero where sacct lacks the CPU count.
            const bool isRecorded = total && (*total > 0 || valueOr(record.elapsed, 0) == 0);
            if (isRecorded && !(isKnown(record.cpuCount) && isKnown(record.elapsed)))
                record.cpuTime = *total;
        }
        return total.has_value();
    });
}

template <class Record>
void parseTotalCpuColumns(const RowBatch<Record>& batch)
{
    batch.parseColumn(FieldId::TotalCpu, &Record::totalCpu, parseMicrosCellFast, parseMicrosCell);
    if (batch.layout.has(FieldId::TotalCpu) || !batch.layout.has(FieldId::SystemCpu))
        return;
    batch.forEachCell(FieldId::UserCpu, [&](Record& record, std::string_view cell, std::size_t index) {
        const auto userTime = parseDuration(cell);
        const auto systemTime = parseDuration(batch.getCell(index, FieldId::SystemCpu));
        if (userTime && systemTime && isKnown(*userTime) && isKnown(*systemTime))
            record.totalCpu = *userTime + *systemTime;
        return userTime && systemTime;
    });
}

template <class Record>
void parseCommonNumericColumns(const RowBatch<Record>& batch, TimeColumnParser<Record>& timeParser)
{
    timeParser.parseColumn(FieldId::Start, timeParser.Start, &Record::start);
    timeParser.parseColumn(FieldId::End, timeParser.End, &Record::end);
    if (isInSeconds(batch.layout, FieldId::Elapsed))
        batch.parseColumn(FieldId::Elapsed, &Record::elapsed, parseIntegerCellFast, parseIntegerCell);
    else
        batch.parseColumn(FieldId::Elapsed, &Record::elapsed, parseSecondsCellFast, parseSecondsCell);
    timeParser.resolveAmbiguities();

    batch.parseColumn(FieldId::Cpus, &Record::cpuCount, parseIntegerCellFast, parseCountCell);
    batch.parseColumn(FieldId::Nodes, &Record::nodeCount, parseIntegerCellFast, parseCountCell);
    batch.parseColumn(FieldId::ExitCode, &Record::exitCode, parseExitCodeCellFast,
                      [](std::string_view cell) { return parseExitCode(cell); });
    batch.parseColumn(FieldId::Energy, &Record::energy, parseIntegerCellFast, parseEnergy);
    parseCpuTimeColumn(batch);
    parseTotalCpuColumns(batch);
    batch.validateColumn(FieldId::State, isStateCell);
    batch.validateColumn(FieldId::AllocTres, isTresCell);
}

/// One `name=value` item of a TRESUsage column.
struct UsageItem {
    std::string_view text;
    std::string_view value;

    /// Returns true and sets `value` if `text` starts with `prefix`.
    bool matchPrefix(std::string_view prefix)
    {
        if (!text.starts_with(prefix))
            return false;
        value = text;
        value.remove_prefix(prefix.size());
        return true;
    }
};

/// Calls `visit(step, item)` for each item. Unlike forEachTresItem(), it does not search for the end of each name,
/// because these lists are a quarter of an export and few of their items are used.
template <class Visitor>
[[gnu::flatten]] void forEachUsageItem(const RowBatch<Step>& steps, FieldId fieldId, Visitor visit)
{
    constexpr unsigned firstLetterMask = 1 << ('c' & 31) | 1 << ('f' & 31) | 1 << ('g' & 31) | 1 << ('m' & 31);
    steps.forEachCell(fieldId, [&](Step& step, std::string_view cell, std::size_t) {
        // The last item may be truncated.
        const std::string_view list = cell.substr(0, cell.ends_with('+') ? cell.rfind(',') + 1 : cell.size());
        const char* start = list.data();
        for (std::size_t blockOffset = 0; start < list.data() + list.size(); blockOffset += 64) {
            for (std::uint64_t endMask = findItemEnds(list, blockOffset); endMask != 0; endMask &= endMask - 1) {
                const char* const end = list.data() + blockOffset + unsigned(std::countr_zero(endMask));
                if (UsageItem item{{start, end}}; start < end && (firstLetterMask >> (*start & 31) & 1) != 0)
                    visit(step, item);
                start = end + 1;
            }
        }
        return isPlausibleTres(cell);
    });
}

Bytes parseUsageBytes(std::string_view value)
{
    const Bytes fastResult = parseSizeFast(value);
    return fastResult != fastParseFailed ? fastResult : parseScaled(value).value_or(unknownNumber);
}

Micros parseUsageMicros(std::string_view value)
{
    const Micros fastResult = parseDurationFast(value);
    return fastResult != fastParseFailed ? fastResult : parseDuration(value).value_or(unknownNumber);
}

/// Updates `size` if `value` is more precise: MaxDiskRead and MaxDiskWrite are rounded to 0.01 MiB, while a TRES list
/// may have exact bytes.
void updateSizeIfMorePrecise(Bytes& size, std::string_view value)
{
    if (!isKnown(size) || !value.contains('.'))
        size = valueOr(parseUsageBytes(value), size);
}

void parseUsageColumns(const RowBatch<Step>& steps)
{
    forEachUsageItem(steps, FieldId::UsageTotal, [](Step& step, UsageItem& item) {
        if (item.matchPrefix("mem="))
            step.totalMemory = parseUsageBytes(item.value);
        else if (item.matchPrefix("fs/disk="))
            step.totalDiskRead = parseUsageBytes(item.value);
        else if (item.matchPrefix("cpu=") && valueOr(step.totalCpu, 0) == 0)
            step.usageCpu = parseUsageMicros(item.value);
        else if (item.matchPrefix("gres/gpumem="))
            step.gpuMemory = parseUsageBytes(item.value);
        else if (item.matchPrefix("gres/gpuutil=")) // before 23.11.7, --units corrupts it with a suffix
            step.gpuUtilization = narrowOrUnknown<Count>(parseInteger(item.value).value_or(unknownNumber));
    });
    forEachUsageItem(steps, FieldId::UsageMax, [](Step& step, UsageItem& item) {
        if (item.matchPrefix("cpu="))
            step.maxTaskCpu = parseUsageMicros(item.value);
        else if (item.matchPrefix("mem=") && !isKnown(step.maxRss))
            step.maxRss = parseUsageBytes(item.value);
        else if (item.matchPrefix("fs/disk="))
            updateSizeIfMorePrecise(step.maxDiskRead, item.value);
    });
    forEachUsageItem(steps, FieldId::UsageMin, [](Step& step, UsageItem& item) {
        if (item.matchPrefix("cpu="))
            step.minTaskCpu = parseUsageMicros(item.value);
    });
    forEachUsageItem(steps, FieldId::UsageOutTotal, [](Step& step, UsageItem& item) {
        if (item.matchPrefix("fs/disk="))
            step.totalDiskWrite = parseUsageBytes(item.value);
    });
    forEachUsageItem(steps, FieldId::UsageOutMax, [](Step& step, UsageItem& item) {
        if (item.matchPrefix("fs/disk="))
            updateSizeIfMorePrecise(step.maxDiskWrite, item.value);
    });
}

} // namespace

void parseNumericColumns(const RowBatch<Run>& runs, const TimeParseContext& timeContext)
{
    TimeColumnParser<Run> timeParser(runs, timeContext);
    timeParser.parseColumn(FieldId::Submit, timeParser.Submit, &Run::submit);
    timeParser.parseColumn(FieldId::Eligible, timeParser.Eligible, &Run::eligible);
    runs.parseColumn(FieldId::Suspended, &Run::suspended, parseSecondsCellFast, parseSecondsCell);
    parseCommonNumericColumns(runs, timeParser);

    runs.parseColumn(FieldId::Uid, &Run::uid, parseIntegerCellFast, parseIntegerCell);
    runs.parseColumn(FieldId::Gid, &Run::gid, parseIntegerCellFast, parseIntegerCell);
    runs.parseColumn(FieldId::TimeLimit, &Run::timeLimit, parseTimeLimitCellFast, parseTimeLimit);
    runs.parseColumn(FieldId::ReqCpus, &Run::reqCpuCount, parseIntegerCellFast, parseCountCell);
    runs.parseColumn(FieldId::ReqNodes, &Run::reqNodeCount, parseIntegerCellFast, parseCountCell);
    runs.validateColumn(FieldId::ReqTres, isTresCell);
    runs.forEachCell(FieldId::ReqMem, [](Run& run, std::string_view cell, std::size_t) {
        const auto request = parseMemoryRequest(cell);
        run.reqMemoryPerUnit = request.value_or(MemoryRequest()).size;
        run.memoryBasis = request.value_or(MemoryRequest()).basis;
        return request.has_value();
    });
    runs.forEachCell(FieldId::AllocGres, [](Run& run, std::string_view cell, std::size_t) {
        if (!cell.ends_with('+'))
            run.gpuCount = sumGpuCounts(parseGresGpus(cell));
        return true;
    });
}

void parseNumericColumns(const RowBatch<Step>& steps, const TimeParseContext& timeContext)
{
    TimeColumnParser<Step> timeParser(steps, timeContext);
    parseCommonNumericColumns(steps, timeParser);

    steps.parseColumn(FieldId::Tasks, &Step::taskCount, parseIntegerCellFast, parseCountCell);
    steps.parseColumn(FieldId::MaxRss, &Step::maxRss, parseSizeCellFast, parseSizeCell);
    steps.parseColumn(FieldId::MaxDiskRead, &Step::maxDiskRead, parseSizeCellFast, parseSizeCell);
    steps.parseColumn(FieldId::MaxDiskWrite, &Step::maxDiskWrite, parseSizeCellFast, parseSizeCell);
    steps.parseColumn(FieldId::MinCpu, &Step::minTaskCpu, parseMicrosCellFast, parseMicrosCell);
    parseUsageColumns(steps);
}

} // namespace corehours::sacct
