// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/source_info.h"
#include "model/sources/formats/sacct_text/parsed_records.h"
#include "model/sources/formats/sacct_text/sacct_fields.h"

#include <map>
#include <set>

namespace corehours::sacct {

/// Collects import notes in any order, and writes them sorted by line number.
class LineNoteCollector {
public:
    void add(ImportNote::Severity severity, const QString& reason, LineNumber line);
    void add(RowDiagnostic diagnostic, LineNumber line);

    /// Reports that the row on `line` was read without its invalid cell for `field`.
    void addInvalidCell(const SacctField& field, LineNumber line);

    void writeTo(SourceInfo& source) const;

private:
    struct Occurrences {
        ImportNote::Severity severity{};
        std::uint64_t count = 0;
        std::set<LineNumber> firstLines;
    };

    std::map<QString, Occurrences> m_occurrencesByReason;
};

} // namespace corehours::sacct
