// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/source_info.h"

namespace corehours {

void SourceInfo::addNote(ImportNote::Severity severity, const QString& reason, const QString& location)
{
    auto found = std::ranges::find(notes, reason, &ImportNote::reason);
    if (found == notes.end())
        found = notes.insert(found, {severity, reason});
    ++found->count;
    if (!location.isEmpty() && std::size_t(found->locations.size()) < ImportNote::maxLocationCount)
        found->locations.append(location);
}

std::uint64_t SourceInfo::countSkippedRows() const
{
    std::uint64_t total = 0;
    for (const ImportNote& note : notes)
        total += note.severity == ImportNote::Severity::Skipped ? note.count : 0;
    return total;
}

} // namespace corehours
