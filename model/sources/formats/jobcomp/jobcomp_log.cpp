// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/jobcomp/jobcomp_log.h"

#include "model/slurm/tres.h"
#include "model/sources/formats/jobcomp/jobcomp_record.h"
#include "model/sources/formats/sacct_text/cell_decoder.h"
#include "model/sources/formats/sacct_text/line_chunk_reader.h"
#include "model/sources/formats/sacct_text/line_classification.h"
#include "model/sources/formats/sacct_text/line_note_collector.h"
#include "model/sources/formats/sacct_text/line_splitter.h"
#include "model/sources/formats/sacct_text/optional_cells.h"
#include "model/sources/formats/sacct_text/text_preamble.h"
#include "model/sources/transport/stream_adapters.h"
#include "model/support/errors.h"

#include <absl/container/flat_hash_set.h>

#include <format>

namespace corehours {
namespace {

/// Returns an empty string for what Slurm writes instead of a missing `value`.
std::string_view removePlaceholder(std::string_view value)
{
    return value == "(null)" || value == "unknown" ? std::string_view() : value;
}

/// The log has the allocated CPUs and nodes. Its GPUs are the requested ones, which stand in for the allocated.
std::string makeAllocatedTres(const JobcompRecord& record, std::string_view nodeCount)
{
    if (record.requestedTres.empty() && !record.gres)
        return {};
    std::string tres = "cpu=" + std::string(record.cpuCount);
    if (!nodeCount.empty())
        tres.append(",node=").append(nodeCount);
    forEachTresItem(record.requestedTres, [&](std::string_view name, std::string_view count) {
        if (name.starts_with("gres/"))
            tres += std::format(",{}={}", name, count);
    });
    const std::vector<GpuCount> gpus = parseGresGpus(record.gres.value_or(""));
    if (!gpus.empty())
        tres += std::format(",gres/gpu={}", sumGpuCounts(gpus));
    for (const GpuCount& gpu : gpus)
        tres += gpu.type.empty() ? "" : std::format(",gres/gpu:{}={}", gpu.type, gpu.count);
    return tres;
}

/// Converts records to sacct's cells, and decodes those in batches.
class JobcompReader {
public:
    explicit JobcompReader(const ReadContext& context)
        : m_context(context), m_decoder(context.builder.dictionaries(), {context.options.zone, context.options.zone})
    {
        m_layout.setColumns(sacct::parseFieldList({"JobID,JobIDRaw,User,UID,Group,GID,JobName,State,Partition,"
                                                   "Timelimit,Submit,Eligible,Start,End,NodeList,NNodes,AllocCPUS,"
                                                   "AllocTRES,ReqTRES,WorkDir,Reservation,Account,QOS,WCKey,Cluster,"
                                                   "ExitCode"})
                                .byPosition);
    }

    void read(ByteStream& bytes)
    {
        PeekableStream stream(bytes);
        sacct::LineChunkReader chunkReader(stream, m_context.options.chunkBytes, sacct::TextNormalizer(stream.peek()));
        std::vector<char> buffer;
        while (auto text = chunkReader.readChunk(buffer)) {
            throwIfStopped(m_context.options.stop);
            while (!text->empty())
                addLine(sacct::takeLine(*text));
            decodeRows();
        }
        flushRecord();
        decodeRows();

        SourceInfo& source = m_context.builder.currentSource();
        source.format = QStringLiteral("jobcomp log");
        source.precision = Precision::Truncated; // so that sacct's allocations take precedence
        source.zone = m_context.options.zone.id();
        source.lineCount = m_lineCount;
        if (m_hasRequestedTres)
            source.addNote(ImportNote::Severity::Notice,
                           QStringLiteral("the log has no measured use, and its memory and GPUs are those requested"));
        m_notes.writeTo(source);
        if (!m_hasRuns)
            throw InputError(QStringLiteral("none of its jobs can be read; %1.").arg(m_firstError));
    }

private:
    void addLine(std::string_view line)
    {
        ++m_lineCount;
        if (isJobcompRecordStart(sacct::trimWhitespace(line))) {
            flushRecord();
            m_recordText = line.substr(line.find('J'));
            m_recordLine = m_lineCount;
        } else if (!m_recordText.empty() && m_recordText.size() < sacct::maxLineBytes) {
            m_recordText.append("\n").append(line);
        } else if (sacct::isNonDataLine(line) || !line.contains('=')) {
            m_notes.add(ImportNote::Severity::Notice, sacct::nonDataLineReason, m_lineCount);
        } else {
            skipRecord(QStringLiteral("the line is not the start of a record"), m_lineCount);
        }
        // A record continues on the next line if its Name or WorkDir contains a newline.
        if (line.contains(" DerivedExitCode=") && !m_recordText.empty())
            flushRecord();
    }

    void flushRecord()
    {
        if (m_recordText.empty())
            return;
        const std::optional<JobcompRecord> record = parseJobcompRecord(m_recordText);
        // Only before Slurm 17.11 does a record end with WorkDir.
        if (record && (!record->exitCode.empty() || !m_hasLongRecords))
            addRecord(*record);
        else
            skipRecord(QStringLiteral("the record is incomplete"), m_recordLine);
        m_recordText.clear();
    }

    void addRecord(const JobcompRecord& record)
    {
        m_hasLongRecords |= !record.exitCode.empty();
        m_hasRequestedTres |= !record.requestedTres.empty();
        const std::string id = !record.arrayJobId.empty() ? std::format("{}_{}", record.arrayJobId, record.arrayTaskId)
                               : !record.hetJobId.empty() ? std::format("{}+{}", record.hetJobId, record.hetJobOffset)
                                                          : std::string(record.jobId);
        // Older releases mask the state of a requeued run, which leaves PENDING.
        const std::string_view state = record.state == "PENDING" ? "REQUEUED" : record.state;
        // sacct gives the run after a resize the time of the resize as its Submit, which tells the two runs apart.
        const bool followsResize = !m_resizedJobIds.empty() && m_resizedJobIds.erase(std::string(record.jobId)) > 0;
        if (state == "RESIZING")
            m_resizedJobIds.emplace(record.jobId);
        const std::string_view nodeList = removePlaceholder(record.nodeList);
        const std::string_view nodeCount = record.nodeCount == "0" ? "" : record.nodeCount;
        const std::string allocatedTres = makeAllocatedTres(record, nodeCount);
        // clang-format off
        m_cells = {id, record.jobId, record.user, record.uid, record.group, record.gid,
                   removePlaceholder(record.name), state, removePlaceholder(record.partition), record.timeLimit,
                   followsResize ? record.start : record.submit, followsResize ? record.start : record.eligible,
                   record.start, record.end, nodeList.empty() ? "None assigned" : nodeList, nodeCount, record.cpuCount,
                   allocatedTres, record.requestedTres, removePlaceholder(record.workDir), record.reservation,
                   record.account, record.qos, record.wckey, removePlaceholder(record.cluster), record.exitCode};
        // clang-format on
        m_rows.push_back(sacct::CellRow::copyFrom(m_cells, m_recordLine, m_rowArena));
    }

    void decodeRows()
    {
        m_records.clear();
        const std::vector<sacct::LineNumber> invalidLines = m_decoder.decode(m_rows, m_layout, m_records);
        for (const sacct::LineNumber line : invalidLines)
            decodeWithoutInvalidCells(*std::ranges::lower_bound(m_rows, line, {}, &sacct::CellRow::line));
        for (const auto& [line, diagnostic] : m_records.diagnostics)
            m_notes.add(diagnostic, line);
        for (Run& run : m_records.runs) {
            if (m_context.builder.dictionaries().tres[run.allocTres].contains("gres/gpu"))
                run.fallbacks = Fallbacks::RequestedGpus;
        }
        m_hasRuns |= !m_records.runs.empty();
        if (!m_records.runs.empty())
            m_context.builder.addRuns(m_records.runs);
        m_rows.clear();
        m_rowArena.release();
    }

    void decodeWithoutInvalidCells(const sacct::CellRow& row)
    {
        m_cells = row.toCells(m_layout.columns.size());
        const auto invalidColumns = sacct::findInvalidColumns(m_cells, m_layout, DateOrder::Unknown);
        if (const auto column = sacct::findEssentialColumn(invalidColumns, m_cells, m_layout))
            return skipRecord(sacct::describeInvalidCell(m_layout.columns[*column]), row.line);
        for (const std::size_t column : invalidColumns)
            m_cells[column] = {};
        const sacct::CellRow validRow = sacct::CellRow::copyFrom(m_cells, row.line, m_rowArena);
        if (!m_decoder.decode({&validRow, 1}, m_layout, m_records).empty())
            return skipRecord(QStringLiteral("the record is incomplete"), row.line);
        for (const std::size_t column : invalidColumns)
            m_notes.addInvalidCell(m_layout.columns[column], row.line);
    }

    void skipRecord(const QString& reason, sacct::LineNumber line)
    {
        m_notes.add(ImportNote::Severity::Skipped, reason, line);
        if (m_firstError.isEmpty())
            m_firstError = QStringLiteral("line %1: %2").arg(line).arg(reason);
    }

    const ReadContext& m_context;
    sacct::Layout m_layout;
    sacct::CellDecoder m_decoder;
    sacct::LineNoteCollector m_notes;
    sacct::Cells m_cells;
    std::vector<sacct::CellRow> m_rows;
    std::pmr::monotonic_buffer_resource m_rowArena;
    sacct::ParsedRecords m_records;
    std::string m_recordText; ///< the lines of the current record
    sacct::LineNumber m_recordLine = 0;
    sacct::LineNumber m_lineCount = 0;
    absl::flat_hash_set<std::string> m_resizedJobIds;
    bool m_hasLongRecords = false;
    bool m_hasRequestedTres = false;
    bool m_hasRuns = false;
    QString m_firstError;
};

} // namespace

bool isJobcompLog(std::string_view head)
{
    if (!head.contains(" JobState="))
        return false;
    const auto isRecordStart = [](std::string_view line) { return isJobcompRecordStart(sacct::trimWhitespace(line)); };
    // A record has enough field names to resemble an sacct header.
    const sacct::TextPreamble preamble(head);
    return std::ranges::any_of(preamble.lines, isRecordStart) ||
           (preamble.headerLayout && isRecordStart(preamble.headerLayout->header));
}

void readJobcompLog(ByteStream& bytes, const ReadContext& context)
{
    JobcompReader(context).read(bytes);
}

} // namespace corehours
