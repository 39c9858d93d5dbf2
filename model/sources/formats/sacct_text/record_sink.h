// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"
#include "model/sources/formats/sacct_text/line_note_collector.h"

namespace corehours::sacct {

/// Passes records to the builder in file order, and assigns each step to its run.
class RecordSink {
public:
    RecordSink(DatasetBuilder& builder, LineNoteCollector& notes);

    /// Adds the records on lines [beginLine, endLine). Their line numbers in the file are higher by `lineOffset`.
    void add(ParsedRecords& records, LineNumber lineOffset, LineNumber beginLine = 0,
             LineNumber endLine = unknown<LineNumber>);

    /// Call after skipping a row, so that the following steps are not assigned to the preceding run.
    void resetLastRun() { m_lastRow = unknown<Row>; }

    /// Returns the most recently added run if it is on `line`.
    std::optional<Row> findRunOnLine(LineNumber line) const;

    /// The line of the last run or step.
    LineNumber lastLine() const { return std::max(m_lastRunLine, m_lastStepLine); }

    Row firstRow() const { return m_firstRow; }

    /// Assigns the steps that did not directly follow their job.
    void finish();

private:
    struct UnassignedStep {
        Step step;
        StepOrigin origin;
        Row precedingRunCount;
    };

    void addRange(ParsedRecords& records, LineNumber lineOffset, LineNumber beginLine, LineNumber endLine);
    bool tryAddAsStep(const ParsedRecords& records, std::size_t runIndex, LineNumber lineOffset);
    void assignStepsToRuns(JobKey::Type keyType);

    DatasetBuilder& m_builder;
    LineNoteCollector& m_notes;
    Row m_firstRow;
    Run m_lastRun;
    Row m_lastRow = unknown<Row>;
    LineNumber m_lastRunLine = 0;
    LineNumber m_lastStepLine = 0;
    LineNumber m_lastMergedStepLine = 0;
    std::vector<UnassignedStep> m_unassignedSteps;
};

} // namespace corehours::sacct
