// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/sources/source.h"

#include <QJsonObject>

namespace corehours {

/// Parses a command-line `argument`: `-` is standard input, `mysql://` a database, anything else a path.
Source parseSourceArgument(const QString& argument);

/// What a workspace stores beside its dataset. The document layer interprets `json`.
struct StoredState {
    QString sourceName;
    QJsonObject json;
    bool hasOtherRuns = false; ///< whether the other sources supplied runs too
    bool isOnlySource = false; ///< whether nothing else was read
};

struct LoadedSources {
    std::shared_ptr<const Dataset> data;
    std::vector<StoredState> states; ///< one per workspace among the sources
    FileVersions inputFiles;         ///< every file that supplied data, as it was before reading
    std::vector<Source> sources;     ///< with the passwords and fields that the user entered
};

/// Reads and merges `sources`, detecting each format from its content. Throws InputError, naming the source, or
/// Cancelled.
LoadedSources loadSources(const std::vector<Source>& sources, const LoadOptions& options = {});

inline std::shared_ptr<const Dataset> loadDataset(const std::vector<Source>& sources, const LoadOptions& options = {})
{
    return loadSources(sources, options).data;
}

} // namespace corehours
