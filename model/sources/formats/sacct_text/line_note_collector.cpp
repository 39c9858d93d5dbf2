// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/line_note_collector.h"

#include "model/sources/formats/sacct_text/optional_cells.h"

namespace corehours::sacct {

void LineNoteCollector::add(ImportNote::Severity severity, const QString& reason, LineNumber line)
{
    Occurrences& occurrences = m_occurrencesByReason[reason];
    occurrences.severity = severity;
    ++occurrences.count;
    if (occurrences.firstLines.size() < ImportNote::maxLocationCount || line < *occurrences.firstLines.rbegin())
        occurrences.firstLines.insert(line);
    if (occurrences.firstLines.size() > ImportNote::maxLocationCount)
        occurrences.firstLines.erase(std::prev(occurrences.firstLines.end()));
}

void LineNoteCollector::add(RowDiagnostic diagnostic, LineNumber line)
{
    using Severity = ImportNote::Severity;
    switch (diagnostic) {
    case RowDiagnostic::EmbeddedDelimiter:
        return add(Severity::Notice, QStringLiteral("the delimiter occurs inside a cell"), line);
    case RowDiagnostic::AmbiguousText:
        return add(Severity::Warning, QStringLiteral("the boundary between two free-text cells is ambiguous"), line);
    case RowDiagnostic::MergedStep:
        return add(Severity::Notice, QStringLiteral("a step's figures are on its job's line"), line);
    case RowDiagnostic::MissingSeconds:
        return add(Severity::Warning, QStringLiteral("times have no seconds, so waits may be a minute off"), line);
    case RowDiagnostic::UnusableTime:
        return add(Severity::Warning,
                   QStringLiteral("a timestamp is truncated or has no time of day, so it counts as unknown"), line);
    }
}

void LineNoteCollector::addInvalidCell(const SacctField& field, LineNumber line)
{
    add(ImportNote::Severity::Warning, describeInvalidCell(field) + ", so the row is read without it", line);
}

void LineNoteCollector::writeTo(SourceInfo& source) const
{
    std::multimap<LineNumber, ImportNote> notesByFirstLine;
    for (const auto& [reason, occurrences] : m_occurrencesByReason) {
        ImportNote note{occurrences.severity, reason, occurrences.count};
        for (const LineNumber line : occurrences.firstLines)
            note.locations += QStringLiteral("line %1").arg(line);
        notesByFirstLine.emplace(*occurrences.firstLines.begin(), note);
    }
    for (const auto& [line, note] : notesByFirstLine)
        source.notes.push_back(note);
}

} // namespace corehours::sacct
