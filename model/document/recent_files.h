// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/sharing/anonymizer.h"
#include "model/sources/loader.h"

// The recently opened files and directories. Sources that were open together form one entry.
namespace corehours {

struct RecentEntry {
    std::vector<Source> sources; ///< including their fields and time zones
    LoadOptions options;
    QString title;
    QString directory;
};

/// Returns the entries, newest first. While anonymized, titles are numbered and directories are empty.
std::vector<RecentEntry> loadRecentEntries(AnonymizationLevel anonymizationLevel = AnonymizationLevel::Off);

/// Adds an entry, replacing any entry whose paths are a prefix of those of `sources`. Does nothing unless all `sources`
/// are files or directories.
void addRecentEntry(const std::vector<Source>& sources, const LoadOptions& options);
void clearRecentEntries();

/// Returns a title such as `jobs.txt`, `jobs.txt and 2 more` or `Demo cluster`.
QString describeSources(const std::vector<Source>& sources);

} // namespace corehours
