// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/source_set.h"

#include "model/sources/formats/workspace/workspace_reader.h"
#include "model/support/errors.h"

#include <QFileInfo>

#include <algorithm>
#include <ranges>

namespace corehours {
namespace {

bool isAtOrBelow(const QString& path, const QString& parent)
{
    return path == parent || path.startsWith(parent.endsWith(u'/') ? parent : parent + u'/');
}

/// Returns true if `name`, from Dataset::sources, belongs to `source`. A file in a directory or archive is named by a
/// path below `source.path`.
bool matchesSourceName(const Source& source, const QString& name)
{
    if (source.kind == Source::Kind::Pasted)
        return name == QLatin1String(pastedSourceName);
    return source.kind == Source::Kind::Path && isAtOrBelow(name, source.path);
}

} // namespace

std::optional<FileVersion> SourceSet::findInputVersion(const QString& path) const
{
    const auto input =
        std::ranges::find_if(m_inputFiles, [&](const auto& file) { return isSameFile(file.first, path); });
    return input == m_inputFiles.end() ? std::nullopt : std::optional(input->second);
}

LoadRequest SourceSet::makeReloadRequest(const std::vector<Source>& addedSources) const
{
    if (std::ranges::contains(m_sources, Source::Kind::StandardInput, &Source::kind))
        throw InputError(
            "What is open came from standard input, which cannot be read again. Save it as a workspace first.");
    LoadRequest request{addedSources.empty() ? LoadRequest::Kind::Refresh : LoadRequest::Kind::Add, {}, m_options};
    request.options.savedFiles = m_savedFiles;
    // The workspace file is first, because the first workspace supplies the zone and the settings.
    if (!m_workspacePath.isEmpty())
        request.sources.push_back({.path = m_workspacePath});
    for (const std::vector<Source>* sources : {&m_sources, &addedSources}) {
        for (const Source& source : *sources) {
            const auto hasSamePath = [&](const Source& other) { return other.path == source.path; };
            if (source.kind != Source::Kind::Path ||
                !(std::ranges::any_of(request.sources, hasSamePath) || isSameFile(source.path, m_workspacePath)))
                request.sources.push_back(source);
        }
    }
    return request;
}

LoadRequest SourceSet::makeZoneChangeRequest(const Dataset& data, const QStringList& sourceNames,
                                             const QTimeZone& zone) const
{
    LoadRequest request = makeReloadRequest();
    bool hasMatchingSource = false;
    for (Source& source : request.sources) {
        const auto isUnsavedPart = [&](const QString& name) {
            return matchesSourceName(source, name) && std::ranges::none_of(m_savedFiles, [&](const auto& file) {
                       return isAtOrBelow(QFileInfo(name).absoluteFilePath(), file.first);
                   });
        };
        if (std::ranges::any_of(sourceNames, isUnsavedPart)) {
            source.zone = zone;
            hasMatchingSource = true;
        }
    }
    const auto changesTimes = [&](const SourceInfo& source) {
        return !source.zone.isEmpty() && source.zone != zone.id() && sourceNames.contains(source.name);
    };
    if (!hasMatchingSource && !m_workspacePath.isEmpty() && std::ranges::any_of(data.sources, changesTimes))
        throw InputError("A workspace keeps times as they were read. Open the export itself to change its zone.");
    // If `zone` now applies to every source, it also becomes the zone of views and of sources added later.
    const auto isInOtherZone = [&](const SourceInfo& source) {
        return !source.zone.isEmpty() && source.zone != zone.id() && !sourceNames.contains(source.name) &&
               (source.isZoneGuessed || !data.isZoneGuessed);
    };
    if (std::ranges::none_of(data.sources, isInOtherZone))
        request.options.zone = zone;
    return request;
}

void SourceSet::recordLoad(const LoadResult& result)
{
    m_sources = result.workspace.sources;
    m_options = result.options;
    m_inputFiles = result.workspace.inputFiles;
    m_protection =
        std::make_shared<const InputProtection>(m_inputFiles | std::views::keys | std::ranges::to<QStringList>());
    if (!m_workspacePath.isEmpty() || !result.workspace.state)
        return;
    const auto workspace = std::ranges::find_if(m_sources, isWorkspaceFile, &Source::path);
    if (workspace != m_sources.end())
        m_workspacePath = workspace->path;
}

void SourceSet::recordSave(const QString& path, const std::optional<FileVersion>& version)
{
    m_workspacePath = path;
    if (!version)
        return;
    // These cannot change, and the workspace now holds their data.
    std::erase_if(m_sources, [](const Source& source) {
        return source.kind != Source::Kind::Path && source.kind != Source::Kind::Database;
    });
    std::erase_if(m_inputFiles, [&](const auto& file) { return isSameFile(file.first, path); });
    m_savedFiles = m_inputFiles;
    m_inputFiles[QFileInfo(path).absoluteFilePath()] = *version;
}

} // namespace corehours
