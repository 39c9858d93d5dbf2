// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/record_sink.h"

namespace corehours::sacct {
namespace {

/// Shifts `step`, which was parsed as the first occurrence of a repeated DST hour, if `run` was resolved to the second.
void shiftStepToLaterHour(Step& step, const Run& run)
{
    if (run.hasAmbiguousTime == Flag::Yes && isKnown(run.start) && step.start < run.start &&
        step.start + secondsPerHour >= run.start) {
        step.start += secondsPerHour;
        step.end = isKnown(step.end) && step.end < run.start + secondsPerHour ? step.end + secondsPerHour : step.end;
    }
}

/// A requeued job has several runs with one ID, and in a sorted file a step need not follow its own run.
bool startsDuringRun(const Step& step, const Run& run)
{
    return !isKnown(step.start) || (step.start >= valueOr(run.start, 0) && step.start <= run.end);
}

bool hasSamePlainId(const Run& a, const Run& b)
{
    return a.idKind <= IdKind::Plain && (isKnown(a.idNumber) || isKnown(a.rawId)) &&
           std::tie(a.idKind, a.idNumber, a.rawId, a.cluster) == std::tie(b.idKind, b.idNumber, b.rawId, b.cluster);
}

Step convertRunToStep(const Run& run)
{
    Step step;
    step.id = firstNumberedStep;
    step.state = run.state;
    step.nodeList = run.nodeList;
    step.allocTres = run.allocTres;
    step.exitCode = run.exitCode;
    step.start = run.start;
    step.end = run.end;
    step.elapsed = run.elapsed;
    step.cpuCount = run.cpuCount;
    step.nodeCount = run.nodeCount;
    step.totalCpu = run.totalCpu;
    step.energy = run.energy;
    return step;
}

std::size_t findRunIndex(const ParsedRecords& records, LineNumber line)
{
    return std::size_t(std::ranges::lower_bound(records.runLines, line) - records.runLines.begin());
}

std::size_t findStepIndex(const ParsedRecords& records, LineNumber line)
{
    return std::size_t(std::ranges::lower_bound(records.stepOrigins, line, {}, &StepOrigin::line) -
                       records.stepOrigins.begin());
}

} // namespace

RecordSink::RecordSink(DatasetBuilder& builder, LineNoteCollector& notes)
    : m_builder(builder), m_notes(notes), m_firstRow(builder.runs().size())
{
}

void RecordSink::add(ParsedRecords& records, LineNumber lineOffset, LineNumber beginLine, LineNumber endLine)
{
    const std::size_t firstRunIndex = findRunIndex(records, beginLine);
    const std::size_t endRunIndex = records.mayHaveStepsAsRuns ? findRunIndex(records, endLine) : 0;
    for (std::size_t index = firstRunIndex; index < endRunIndex; ++index) {
        if (!hasSamePlainId(records.runs[index], index > firstRunIndex ? records.runs[index - 1] : m_lastRun))
            continue;
        const LineNumber line = records.runLines[index];
        addRange(records, lineOffset, beginLine, line);
        beginLine = tryAddAsStep(records, index, lineOffset) ? line + 1 : line;
    }
    addRange(records, lineOffset, beginLine, endLine);
}

/// The run at `runIndex` has the ID of the last run. It is step 0 of that run unless it repeats, requeues or resizes
/// it.
bool RecordSink::tryAddAsStep(const ParsedRecords& records, std::size_t runIndex, LineNumber lineOffset)
{
    const Run& run = records.runs[runIndex];
    const LineNumber line = records.runLines[runIndex];
    const std::size_t stepIndex = findStepIndex(records, line);
    const bool hasStepCells = stepIndex < records.steps.size() && records.stepOrigins[stepIndex].line == line;
    Step step = hasStepCells ? records.steps[stepIndex] : convertRunToStep(run);

    Dictionaries& dictionaries = m_builder.dictionaries();
    const bool hasStarts = isKnown(run.start) && isKnown(m_lastRun.start);
    const Time lastEnd =
        valueOr(m_lastRun.end, narrowOrUnknown<Time>(std::uint64_t(m_lastRun.start) + m_lastRun.elapsed));
    const bool overlapsLastRun = run.start >= m_lastRun.start && run.start < lastEnd;
    const bool differsLikeStep = run.jobName != m_lastRun.jobName || (hasStarts && run.start != m_lastRun.start) ||
                                 (hasStepCells && m_lastMergedStepLine != m_lastRunLine);
    if (!isKnown(m_lastRow) || !differsLikeStep || (hasStarts && !overlapsLastRun && run.start != m_lastRun.start) ||
        run.neverStarted == Flag::Yes || m_lastRun.neverStarted == Flag::Yes ||
        dictionaries.state[m_lastRun.state] == "RESIZING")
        return false;

    step.run = m_lastRow;
    step.stepName = dictionaries.stepName.intern(dictionaries.jobName[run.jobName]);
    m_builder.addSteps({&step, 1});
    m_lastStepLine = lineOffset + line;
    return true;
}

void RecordSink::addRange(ParsedRecords& records, LineNumber lineOffset, LineNumber beginLine, LineNumber endLine)
{
    const std::size_t firstRunIndex = findRunIndex(records, beginLine);
    const std::span<const Run> runs =
        std::span(records.runs).subspan(firstRunIndex, findRunIndex(records, endLine) - firstRunIndex);
    const LineNumber* const runLines = records.runLines.data() + firstRunIndex;
    const Row firstRow = runs.empty() ? m_builder.runs().size() : m_builder.addRuns(runs);

    const std::size_t firstStepIndex = findStepIndex(records, beginLine);
    std::size_t outputIndex = firstStepIndex;
    Row precedingCount = 0;
    for (std::size_t index = firstStepIndex, end = findStepIndex(records, endLine); index < end; ++index) {
        const StepOrigin& origin = records.stepOrigins[index];
        m_lastStepLine = lineOffset + origin.line;
        if (origin.isOnJobLine) [[unlikely]] {
            m_lastMergedStepLine = m_lastStepLine;
            m_notes.add(RowDiagnostic::MergedStep, m_lastStepLine);
        }
        while (precedingCount < runs.size() && runLines[precedingCount] <= origin.line)
            ++precedingCount;
        const Run& run = precedingCount > 0 ? runs[precedingCount - 1] : m_lastRun;
        Step& step = records.steps[index];
        step.run = precedingCount > 0 ? firstRow + precedingCount - 1 : m_lastRow;
        const bool belongsToJob = isKnown(step.run) && origin.jobKey == JobKey::fromRun(run, origin.jobKey.type);
        if (belongsToJob)
            shiftStepToLaterHour(step, run);
        if (!belongsToJob || (origin.jobKey.type != JobKey::Type::None && !startsDuringRun(step, run)))
            m_unassignedSteps.push_back(
                {step,
                 {lineOffset + origin.line, origin.jobKey, origin.isOnJobLine, origin.clusterHash},
                 firstRow + precedingCount});
        else if (outputIndex++ != index)
            records.steps[outputIndex - 1] = step;
    }
    if (outputIndex > firstStepIndex)
        m_builder.addSteps(std::span(records.steps).subspan(firstStepIndex, outputIndex - firstStepIndex));
    if (!runs.empty()) {
        m_lastRun = runs.back();
        m_lastRow = firstRow + Row(runs.size()) - 1;
        m_lastRunLine = lineOffset + runLines[runs.size() - 1];
    }
}

std::optional<Row> RecordSink::findRunOnLine(LineNumber line) const
{
    return isKnown(m_lastRow) && m_lastRunLine == line ? std::optional(m_lastRow) : std::nullopt;
}

void RecordSink::finish()
{
    for (UnassignedStep& unassigned : m_unassignedSteps)
        unassigned.step.run = unknown<Row>;
    assignStepsToRuns(JobKey::Type::RawId);
    assignStepsToRuns(JobKey::Type::Id);

    std::vector<Step> assignedSteps;
    for (const UnassignedStep& unassigned : m_unassignedSteps) {
        if (isKnown(unassigned.step.run))
            assignedSteps.push_back(unassigned.step);
        else
            m_notes.add(ImportNote::Severity::Skipped, QStringLiteral("the step's job is not among the rows read"),
                        unassigned.origin.line);
    }
    m_builder.addSteps(assignedSteps);
}

/// Assigns each step to the last run of its job that started before it or, without timestamps, that precedes it in the
/// file; otherwise to the job's first run.
void RecordSink::assignStepsToRuns(JobKey::Type keyType)
{
    if (std::ranges::none_of(m_unassignedSteps, [keyType](const UnassignedStep& unassigned) {
            return unassigned.origin.jobKey.type == keyType;
        }))
        return;
    const RunColumns& runs = m_builder.runs();
    bool hasSeveralClusters = false;
    for (Row row = m_firstRow; row < runs.size(); ++row)
        hasSeveralClusters |= runs.cluster[row] != runs.cluster[m_firstRow];
    const auto makeLookupKey = [&](const JobKey& jobKey, std::size_t clusterHash) {
        return std::pair(jobKey, hasSeveralClusters ? clusterHash : 0);
    };

    using Candidate = std::tuple<std::pair<JobKey, std::size_t>, Time, Row>;
    std::vector<Candidate> candidates;
    Run runIds;
    for (Row row = m_firstRow; row < runs.size(); ++row) {
        runIds.rawId = runs.rawId[row];
        runIds.idKind = runs.idKind[row];
        runIds.idNumber = runs.idNumber[row];
        runIds.idIndex = runs.idIndex[row];
        const std::size_t clusterHash = computeFastHash(m_builder.dictionaries().cluster[runs.cluster[row]]);
        candidates.emplace_back(makeLookupKey(JobKey::fromRun(runIds, keyType), clusterHash), runs.start[row], row);
    }
    std::ranges::sort(candidates);

    for (UnassignedStep& unassigned : m_unassignedSteps) {
        const auto lookupKey = makeLookupKey(unassigned.origin.jobKey, unassigned.origin.clusterHash);
        const Row rowLimit = isKnown(unassigned.step.start) ? unknown<Row> : unassigned.precedingRunCount;
        const auto nextCandidate =
            std::ranges::lower_bound(candidates, Candidate(lookupKey, unassigned.step.start, rowLimit));
        if (nextCandidate != candidates.begin() && std::get<0>(nextCandidate[-1]) == lookupKey)
            unassigned.step.run = std::get<2>(nextCandidate[-1]);
        else if (nextCandidate != candidates.end() && std::get<0>(*nextCandidate) == lookupKey)
            unassigned.step.run = std::get<2>(*nextCandidate);
    }
}

} // namespace corehours::sacct
