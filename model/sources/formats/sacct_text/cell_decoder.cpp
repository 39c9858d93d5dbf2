// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/cell_decoder.h"

#include "model/slurm/job_state.h"
#include "model/slurm/tres.h"
#include "model/slurm/utc_converter.h"
#include "model/slurm/wckey.h"
#include "model/sources/formats/jobstats_decoder.h"
#include "model/sources/formats/sacct_text/ascii.h"
#include "model/sources/formats/sacct_text/numeric_columns.h"
#include "model/sources/formats/sacct_text/scheduler_columns.h"

namespace corehours::sacct {
namespace {

// Timelimit is excluded because steps have it since Slurm 25.05.
constexpr FieldId jobOnlyFieldIds[] = {FieldId::User, FieldId::Uid,       FieldId::Group,   FieldId::Gid,
                                       FieldId::Qos,  FieldId::Partition, FieldId::WorkDir, FieldId::ReqTres};
constexpr FieldId stepOnlyFieldIds[] = {FieldId::Tasks, FieldId::MaxRss, FieldId::UsageTotal, FieldId::UsageMax};

std::vector<int> findColumnIndices(const Layout& layout, std::span<const FieldId> fieldIds)
{
    std::vector<int> columns;
    for (const FieldId fieldId : fieldIds) {
        if (layout.has(fieldId))
            columns.push_back(layout.columnIndex(fieldId));
    }
    return columns;
}

bool hasAnyValue(const CellRow& row, const std::vector<int>& columns)
{
    return std::ranges::any_of(columns, [&](int column) { return !row[column].empty(); });
}

JobKey makeJobKey(const JobId& id, const JobId& rawId)
{
    if (rawId.kind != IdKind::None)
        return {JobKey::Type::RawId, IdKind::Plain, rawId.number};
    return id.kind == IdKind::None ? JobKey() : JobKey{JobKey::Type::Id, id.kind, id.number, id.index};
}

bool isNoneAssigned(std::string_view nodeList)
{
    return nodeList.starts_with("None ");
}

} // namespace

/// Maps a raw state string to the code of its canonical name.
class StateEncoder {
public:
    explicit StateEncoder(Dictionary& states) : m_states(states) {}

    template <class Normalize>
    Code operator()(std::string_view cell, Normalize normalize)
    {
        const Code rawCode = m_interner(cell, [&](std::string_view text) {
            return normalize(text).starts_with("CANCELLED ") ? "CANCELLED" : normalize(text);
        });
        if (toIndex(rawCode) == m_codes.size()) [[unlikely]]
            addCanonicalState(rawCode);
        return m_codes[toIndex(rawCode)];
    }

private:
    [[gnu::noinline]] void addCanonicalState(Code rawCode)
    {
        m_codes.push_back(m_states.intern(canonicalizeState(m_rawStates[rawCode])));
    }

    Dictionary& m_states;
    Dictionary m_rawStates;
    Interner m_interner{m_rawStates};
    std::vector<Code> m_codes{Code::None}; ///< indexed by code in m_rawStates
};

Cells CellRow::toCells(std::size_t columnCount) const
{
    Cells cells(columnCount);
    for (std::size_t column = 0; column < columnCount; ++column)
        cells[column] = (*this)[int(column)];
    return cells;
}

CellRow CellRow::copyFrom(const Cells& cells, LineNumber line, std::pmr::memory_resource& storage)
{
    auto* const cellOffsets = std::pmr::polymorphic_allocator<std::uint32_t>(&storage).allocate(cells.size() + 1);
    cellOffsets[0] = 0;
    for (std::size_t column = 0; column < cells.size(); ++column)
        cellOffsets[column + 1] = cellOffsets[column] + std::uint32_t(cells[column].size()) + 1;
    char* const text = static_cast<char*>(storage.allocate(cellOffsets[cells.size()], 1));
    for (std::size_t column = 0; column < cells.size(); ++column)
        std::ranges::copy(cells[column], text + cellOffsets[column]);
    return {text, cellOffsets, line};
}

bool canIdentifySteps(const Layout& layout)
{
    return layout.has(FieldId::JobId) || layout.has(FieldId::JobIdRaw) ||
           !findColumnIndices(layout, jobOnlyFieldIds).empty() || !findColumnIndices(layout, stepOnlyFieldIds).empty();
}

class CellDecoder::Impl {
public:
    Impl(Dictionaries& dictionaries, const TimeParseOptions& timeOptions)
        : m_dictionaries(dictionaries), m_dateOrder(timeOptions.dateOrder), m_zone(timeOptions.zone),
          m_utcLayoutZone(timeOptions.utcLayoutZone)
    {
    }

    const std::vector<LineNumber>& decode(std::span<const CellRow> rows, const Layout& layout, ParsedRecords& records)
    {
        m_invalidLines.clear();
        const RecordCounts initialCounts{records.runs.size(), records.steps.size(), records.diagnostics.size()};
        decodeNumericColumns(rows, layout, records, initialCounts);
        if (!m_invalidLines.empty()) {
            // Invalid rows are rare, so the valid rows are decoded a second time without them.
            std::ranges::sort(m_invalidLines);
            m_invalidLines.erase(std::unique(m_invalidLines.begin(), m_invalidLines.end()), m_invalidLines.end());
            std::vector<CellRow> validRows;
            std::ranges::copy_if(rows, std::back_inserter(validRows), [&](const CellRow& row) {
                return !std::ranges::binary_search(m_invalidLines, row.line);
            });
            decodeNumericColumns(validRows, layout, records, initialCounts);
        }
        decodeStringColumns(
            {layout, m_runRows, std::span(records.runs).subspan(initialCounts.runCount), m_invalidLines});
        decodeStringColumns(
            {layout, m_stepRows, std::span(records.steps).subspan(initialCounts.stepCount), m_invalidLines},
            std::span(records.stepOrigins).subspan(initialCounts.stepCount));
        return m_invalidLines;
    }

private:
    struct RecordCounts {
        std::size_t runCount, stepCount, diagnosticCount;
    };

    void decodeNumericColumns(std::span<const CellRow> rows, const Layout& layout, ParsedRecords& records,
                              RecordCounts initialCounts)
    {
        records.runs.resize(initialCounts.runCount);
        records.runLines.resize(initialCounts.runCount);
        records.steps.resize(initialCounts.stepCount);
        records.stepOrigins.resize(initialCounts.stepCount);
        records.diagnostics.resize(initialCounts.diagnosticCount);
        classifyRows(rows, layout, records);
        const TimeParseContext timeContext{layout.isUtc ? m_utcLayoutZone : m_zone, m_dateOrder, records};
        parseNumericColumns(
            {layout, m_runRows, std::span(records.runs).subspan(initialCounts.runCount), m_invalidLines}, timeContext);
        parseNumericColumns(
            {layout, m_stepRows, std::span(records.steps).subspan(initialCounts.stepCount), m_invalidLines},
            timeContext);
    }

    /// Classifies each row as a job or a step, and appends a record with its IDs.
    [[gnu::flatten]] void classifyRows(std::span<const CellRow> rows, const Layout& layout, ParsedRecords& records)
    {
        m_runRows.clear();
        m_stepRows.clear();
        m_jobOnlyColumns = findColumnIndices(layout, jobOnlyFieldIds);
        m_stepOnlyColumns = findColumnIndices(layout, stepOnlyFieldIds);
        records.mayHaveStepsAsRuns = layout.allowsQuotes && !layout.hasCustomHeader && m_jobOnlyColumns.empty();
        const int idColumn = layout.columnIndex(FieldId::JobId);
        const int rawIdColumn = layout.columnIndex(FieldId::JobIdRaw);
        for (const CellRow& row : rows) {
            const std::string_view idCell = idColumn == Layout::noColumn ? std::string_view() : row[idColumn];
            const std::string_view rawIdCell = rawIdColumn == Layout::noColumn ? std::string_view() : row[rawIdColumn];
            if (tryAddSimpleStep(row, rawIdColumn == Layout::noColumn ? idCell : rawIdCell,
                                 rawIdColumn == Layout::noColumn ? JobKey::Type::Id : JobKey::Type::RawId, records))
                continue;
            if (!layout.allowsQuotes && tryAddSimpleRun(row, idCell, rawIdCell, records))
                continue;
            const std::optional<JobId> rawId = parseJobId(rawIdCell);
            if (rawId && rawId->isStep && rawId->kind != IdKind::None) {
                addStep(row, *rawId, {JobKey::Type::RawId, IdKind::Plain, rawId->number}, records);
                continue;
            }
            const std::optional<JobId> id = idCell == rawIdCell ? rawId : parseJobId(idCell);
            if (!rawId || !id || (idCell.empty() && rawIdCell.empty() && idColumn != rawIdColumn))
                m_invalidLines.push_back(row.line);
            else if (id->isStep)
                addStep(row, *id, {JobKey::Type::Id, id->kind, id->number, id->index}, records);
            else if (const std::optional<StepId> step = inferStepId(row, layout, *id, *rawId))
                addStep(row, {.step = *step}, makeJobKey(*id, *rawId), records);
            else
                addRun(row, *id, *rawId, records);
        }
    }

    /// Fast path for the most common IDs: `123.batch`, `123.extern` and `123.0`.
    bool tryAddSimpleStep(const CellRow& row, std::string_view id, JobKey::Type keyType, ParsedRecords& records)
    {
        const auto tryAddStep = [&](std::size_t suffixSize, StepId step) {
            const std::uint64_t number = parseIntegerFast(id.substr(0, id.size() - suffixSize));
            if (number < unknown<Count>)
                addStep(row, {.step = step}, {keyType, IdKind::Plain, Count(number)}, records);
            return number < unknown<Count>;
        };
        if (id.ends_with(".batch"))
            return tryAddStep(6, batchStep);
        if (id.ends_with(".extern"))
            return tryAddStep(7, externStep);
        return id.ends_with(".0") && tryAddStep(2, firstNumberedStep);
    }

    /// Fast path for `123` or `123_7`, where the job number has as many digits as `rawId`.
    bool tryAddSimpleRun(const CellRow& row, std::string_view id, std::string_view rawId, ParsedRecords& records)
    {
        const bool isArrayTask = id.size() > rawId.size() && id[rawId.size()] == '_';
        const std::uint64_t rawIdNumber = parseIntegerFast(rawId);
        const std::uint64_t number = parseIntegerFast(isArrayTask ? id.substr(0, rawId.size()) : id);
        const std::uint64_t index = isArrayTask ? parseIntegerFast(id.substr(rawId.size() + 1)) : 0;
        if (std::max({rawIdNumber, number, index}) >= unknown<Count>)
            return false;
        addRun(row,
               isArrayTask ? JobId{IdKind::ArrayTask, Count(number), Count(index)}
                           : JobId{IdKind::Plain, Count(number)},
               {IdKind::Plain, Count(rawIdNumber)}, records);
        return true;
    }

    /// Detects a step whose ID has no step suffix: the ID is truncated or missing, or a spreadsheet converted `123.0`
    /// to `123`.
    std::optional<StepId> inferStepId(const CellRow& row, const Layout& layout, const JobId& id,
                                      const JobId& rawId) const
    {
        if (layout.hasCustomHeader)
            return std::nullopt;
        if (id.kind != IdKind::None || rawId.kind != IdKind::None) {
            const bool isStepSuffixStripped = layout.allowsQuotes && !m_jobOnlyColumns.empty() &&
                                              !hasAnyValue(row, m_jobOnlyColumns) &&
                                              (id.kind == IdKind::Plain || id.kind == IdKind::None);
            return isStepSuffixStripped ? std::optional(firstNumberedStep) : std::nullopt;
        }
        const std::string_view name = layout.has(FieldId::JobName) ? row[layout.columnIndex(FieldId::JobName)] : "";
        const StepId step = name == "batch" ? batchStep : name == "extern" ? externStep : unknown<StepId>;
        const bool isStep = m_jobOnlyColumns.empty() ? isKnown(step) || hasAnyValue(row, m_stepOnlyColumns)
                                                     : !hasAnyValue(row, m_jobOnlyColumns);
        return isStep ? std::optional(step) : std::nullopt;
    }

    void addStep(const CellRow& row, const JobId& id, const JobKey& jobKey, ParsedRecords& records)
    {
        Step& step = records.steps.emplace_back();
        step.id = id.step;
        step.component = id.stepComponent;
        StepOrigin& origin = records.stepOrigins.emplace_back();
        origin.line = row.line;
        origin.jobKey = jobKey;
        m_stepRows.push_back(row);
    }

    void addRun(const CellRow& row, const JobId& id, const JobId& rawId, ParsedRecords& records)
    {
        Run& run = records.runs.emplace_back();
        run.rawId = rawId.number;
        run.idKind = id.kind;
        run.idNumber = id.number;
        run.idIndex = id.index;
        records.runLines.push_back(row.line);
        m_runRows.push_back(row);

        // Up to Slurm 21.08, a job's only step may be printed on the job's own line.
        if (hasAnyValue(row, m_stepOnlyColumns)) {
            addStep(row, {.step = firstNumberedStep}, {}, records);
            records.stepOrigins.back().isOnJobLine = true;
        }
    }

    /// Every string interned through m_nodeList must use this function.
    Code encodeNodeList(std::string_view cell)
    {
        return m_nodeList(cell, [](std::string_view text) {
            text = trimWhitespace(text);
            return isNoneAssigned(text) || text.starts_with('(') ? std::string_view() : text;
        });
    }

    template <class Record>
    void decodeNodeColumn(const RowBatch<Record>& batch, FieldId fieldId, std::type_identity_t<Code Record::*> member)
    {
        batch.encodeColumn(fieldId, member, [this](std::string_view cell, auto) { return encodeNodeList(cell); });
    }

    template <class Record>
    void decodeCommonStringColumns(const RowBatch<Record>& batch)
    {
        batch.encodeColumn(FieldId::State, &Record::state, m_state);
        batch.encodeColumn(FieldId::AllocTres, &Record::allocTres, m_tres);
        decodeNodeColumn(batch, FieldId::NodeList, &Record::nodeList);
    }

    void decodeStringColumns(const RowBatch<Run>& runs)
    {
        decodeCommonStringColumns(runs);
        runs.encodeColumn(FieldId::Cluster, &Run::cluster, m_cluster);
        runs.encodeColumn(FieldId::User, &Run::user, m_user);
        runs.encodeColumn(FieldId::Group, &Run::group, m_group);
        runs.encodeColumn(FieldId::Account, &Run::account, m_account);
        runs.encodeColumn(FieldId::Partition, &Run::partition, m_partition);
        runs.encodeColumn(FieldId::Qos, &Run::qos, m_qos);
        runs.encodeColumn(FieldId::JobName, &Run::jobName, m_jobName);
        runs.encodeColumn(FieldId::Comment, &Run::comment, m_comment);
        runs.encodeColumn(FieldId::WorkDir, &Run::workDir, m_workDir);
        runs.encodeColumn(FieldId::SubmitLine, &Run::submitLine, m_submitLine);
        m_schedulerColumns.decode(runs);
        decodeNodeColumn(runs, FieldId::FailedNode, &Run::failedNode);
        runs.encodeColumn(FieldId::ReqTres, &Run::reqTres, m_tres);
        runs.encodeColumn(FieldId::WcKey, &Run::wckey, [this](std::string_view cell, auto normalize) {
            return m_wckey(stripDefaultWckeyMarker(normalize(cell)));
        });
        runs.forEachCell(FieldId::AdminComment, [&](Run& run, std::string_view cell, std::size_t index) {
            run.jobstats =
                m_jobstats.decode(trimWhitespace(cell), trimWhitespace(runs.getCell(index, FieldId::NodeList)));
            return true;
        });
        runs.forEachCell(FieldId::NodeList, [](Run& run, std::string_view cell, std::size_t) {
            if (isNoneAssigned(cell))
                run.neverStarted = Flag::Yes;
            return true;
        });
        runs.forEachCell(FieldId::JobId, [this](Run& run, std::string_view cell, std::size_t) {
            if (run.idKind == IdKind::None || run.idKind == IdKind::PendingArrayTasks)
                run.idText = m_idText(run.idKind == IdKind::None ? cell : parseJobId(cell).value_or(JobId()).taskList);
            return true;
        });
    }

    void decodeStringColumns(const RowBatch<Step>& steps, std::span<StepOrigin> origins)
    {
        decodeCommonStringColumns(steps);
        steps.encodeColumn(FieldId::JobName, &Step::stepName, m_stepName);
        decodeNodeColumn(steps, FieldId::MaxRssNode, &Step::maxRssNode);
        decodeNodeColumn(steps, FieldId::MinCpuNode, &Step::minTaskCpuNode);
        steps.forEachCell(FieldId::Cluster, [&](Step&, std::string_view cell, std::size_t index) {
            origins[index].clusterHash = computeFastHash(trimWhitespace(cell));
            return true;
        });
        const auto decodeTresNode = [&](FieldId fieldId, std::string_view tres, Code Step::* member) {
            steps.forEachCell(fieldId, [&](Step& step, std::string_view cell, std::size_t) {
                if (step.*member == Code::None) {
                    forEachTresItem(cell, [&](std::string_view name, std::string_view node) {
                        if (name == tres)
                            step.*member = encodeNodeList(node);
                    });
                }
                return true;
            });
        };
        decodeTresNode(FieldId::UsageMaxNode, "cpu", &Step::maxTaskCpuNode);
        decodeTresNode(FieldId::UsageMaxNode, "mem", &Step::maxRssNode);
        decodeTresNode(FieldId::UsageMinNode, "cpu", &Step::minTaskCpuNode);
    }

    Dictionaries& m_dictionaries;
    DateOrder m_dateOrder;
    UtcConverter m_zone, m_utcLayoutZone;
    std::vector<CellRow> m_runRows, m_stepRows;
    std::vector<int> m_jobOnlyColumns, m_stepOnlyColumns;
    std::vector<LineNumber> m_invalidLines;

    SchedulerColumnDecoder m_schedulerColumns{m_dictionaries};
    JobstatsDecoder m_jobstats{m_dictionaries.jobstats};
    StateEncoder m_state{m_dictionaries.state};
    Interner m_cluster{m_dictionaries.cluster}, m_user{m_dictionaries.user}, m_group{m_dictionaries.group},
        m_account{m_dictionaries.account};
    Interner m_partition{m_dictionaries.partition}, m_qos{m_dictionaries.qos}, m_wckey{m_dictionaries.wckey};
    Interner m_jobName{m_dictionaries.jobName}, m_stepName{m_dictionaries.stepName}, m_comment{m_dictionaries.comment};
    Interner m_workDir{m_dictionaries.workDir}, m_submitLine{m_dictionaries.submitLine},
        m_idText{m_dictionaries.idText};
    Interner m_nodeList{m_dictionaries.nodeList}, m_tres{m_dictionaries.tres};
};

CellDecoder::CellDecoder(Dictionaries& dictionaries, const TimeParseOptions& timeOptions)
    : m_impl(std::make_unique<Impl>(dictionaries, timeOptions))
{
}

CellDecoder::~CellDecoder() = default;

const std::vector<LineNumber>& CellDecoder::decode(std::span<const CellRow> rows, const Layout& layout,
                                                   ParsedRecords& records)
{
    return m_impl->decode(rows, layout, records);
}

} // namespace corehours::sacct
