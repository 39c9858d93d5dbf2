// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/load_request.h"
#include "model/support/input_protection.h"

namespace corehours {

/// Where a document's data comes from: its sources, the files behind them, and its workspace file.
class SourceSet {
public:
    const std::vector<Source>& sources() const { return m_sources; }
    const LoadOptions& options() const { return m_options; }

    /// Empty unless the data was loaded from a workspace or saved as one.
    const QString& workspacePath() const { return m_workspacePath; }

    /// Returns the version of the file at `path` whose data the document holds; nothing if that file is no input.
    std::optional<FileVersion> findInputVersion(const QString& path) const;

    /// Returns a request that reads the sources again, with `addedSources`. It includes the workspace file, so that the
    /// saved runs stay when a source no longer has them. Throws InputError if a source cannot be read again.
    LoadRequest makeReloadRequest(const std::vector<Source>& addedSources = {}) const;

    /// Returns a reload request that parses the sources with `sourceNames`, from `data.sources`, in `zone`. Throws
    /// InputError if a workspace holds their times.
    LoadRequest makeZoneChangeRequest(const Dataset& data, const QStringList& sourceNames, const QTimeZone& zone) const;

    void recordLoad(const LoadResult& result);

    /// Makes `path` the workspace file. `version` is set if that file holds exactly the document's data.
    void recordSave(const QString& path, const std::optional<FileVersion>& version);

private:
    std::vector<Source> m_sources;
    LoadOptions m_options;
    QString m_workspacePath;
    FileVersions m_inputFiles;
    FileVersions m_savedFiles; ///< the input files whose data the workspace file holds
    std::shared_ptr<const InputProtection> m_protection;
};

} // namespace corehours
