// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/workspace_save.h"

#include "model/document/filter_resolution.h"
#include "model/document/sharing/mixed_sources.h"
#include "model/document/state_merge.h"
#include "model/document/workspace_loss.h"
#include "model/sources/formats/workspace/workspace_reader.h"
#include "model/support/file_lock.h"
#include "model/support/input_protection.h"
#include "model/support/logging.h"
#include "model/support/save_file.h"

#include <QBuffer>

namespace corehours {
namespace {

using Writer = std::function<void(QIODevice&)>;

/// The arguments of writeSubsetExport().
struct ExportInput {
    std::shared_ptr<const QueryEngine> engine;
    WorkspaceState state;
    SubsetExport subset;
};

/// Prefers the data on display if it has the requested level. It needs no second anonymization, and a run that was
/// loaded with both a real and a keyed id occurs in it once.
ExportInput selectExportInput(const Document& document, const SubsetExport& subset)
{
    const NameMapping& names = document.names();
    const ViewState selection = resolveFiltersStrictly(document, subset.selection);
    if (subset.anonymizationLevel == document.anonymizationLevel() && names.describeRemovedFilters(selection).isEmpty())
        return {document.engine(), names.toDisplay(document.state()), {names.toDisplay(selection)}};
    return {document.originalEngine(), document.state(), {selection, subset.anonymizationLevel}};
}

Source writeToMemory(const Writer& write)
{
    Source source{Source::Kind::Pasted};
    QBuffer buffer(&source.content);
    buffer.open(QIODevice::WriteOnly);
    write(buffer);
    buffer.close();
    return source;
}

/// Loads the workspace at `path` together with `replacement`. Throws DataLossError if that fails.
Workspace loadWithReplacement(const QString& path, const Source& replacement)
{
    if (!isWorkspaceFile(path))
        throw DataLossError(path + " is not a workspace, and its content would be lost.");
    try {
        return loadWorkspace({{.path = path}, replacement});
    } catch (const InputError& error) {
        throw DataLossError(
            QString("The content of %1 would be lost, because it cannot be read: %2").arg(path, error.message()));
    }
}

/// `replacement` is the serialized form of `input`.
void rejectDataLoss(const QString& path, const ExportInput& input, const Source& replacement)
{
    const Workspace written =
        input.subset.isPartial() ? loadWorkspace({replacement}) : Workspace{input.engine->sharedData(), input.state};
    const Workspace merged = loadWithReplacement(path, replacement);
    const QString loss = describeWorkspaceLoss(*merged.firstState, written, *merged.data);
    if (!loss.isEmpty())
        throw DataLossError(QString("Replacing %1 would lose %2.").arg(path, loss));
}

/// Returns nothing if the file cannot be merged and the user accepted its loss.
std::optional<Workspace> mergeWithFile(const SaveRequest& request, const Source& replacement)
try {
    Workspace merged = loadWithReplacement(request.path, replacement);
    rejectMixedPseudonyms(*merged.data);
    return merged;
} catch (const InputError& error) {
    if (request.mayLoseData)
        return std::nullopt;
    throw DataLossError(QString("%1 changed after it was read, and the changes cannot be merged. %2")
                            .arg(request.path, error.message()));
}

} // namespace

SubsetSummary summarizeSave(const Document& document, const SubsetExport& subset, const std::stop_token& stop)
{
    const ExportInput input = selectExportInput(document, subset);
    return summarizeSubset({*input.engine, input.subset.selection, stop});
}

SaveResult saveWorkspace(const Document& document, const SaveRequest& request)
{
    const QString& path = request.path;
    const SourceSet& sourceSet = document.sourceSet();
    const ExportInput input = selectExportInput(document, request.subset);
    const FileLock lock(path);
    const std::optional<FileVersion> inputVersion = sourceSet.findInputVersion(path);
    const bool isOwnFile = isSameFile(path, sourceSet.workspacePath());
    if (request.subset.isPartial() && (inputVersion || isOwnFile))
        throw UsageError(
            path +
            " is one of the sources, and a subset or an anonymized copy cannot replace it. Choose another name.");
    if (!isOwnFile && !isWorkspaceFile(path))
        InputProtection::validateOutputPath(path);

    if (input.subset.anonymizationLevel == AnonymizationLevel::Off)
        rejectMixedPseudonyms(input.engine->data());

    SaveResult result;
    Writer write = [&](QIODevice& file) {
        result.runCount = writeSubsetExport(file, input.engine->sharedData(), input.state, input.subset);
    };
    const std::optional<FileVersion> currentVersion = getFileVersion(path);
    const bool hasContent = currentVersion && currentVersion->size > 0;
    const bool needsMerge = hasContent && (inputVersion || isOwnFile) && currentVersion != inputVersion;
    // Only the document's own file has supplied its settings as well as its data.
    const bool needsLossCheck = hasContent && !isOwnFile && !request.mayLoseData;
    if (needsMerge || needsLossCheck) {
        const Source replacement = writeToMemory(write);
        write = [content = replacement.content](QIODevice& file) { file.write(content); };
        if (!needsMerge) {
            rejectDataLoss(path, input, replacement);
        } else if (const std::optional<Workspace> merged = mergeWithFile(request, replacement)) {
            const WorkspaceState state = mergeChanges(isOwnFile ? document.savedState() : WorkspaceState(),
                                                      document.state(), *merged->firstState);
            write = [data = merged->data, state](QIODevice& file) { writeWorkspace(file, *data, state); };
            result.runCount = merged->data->size();
            result.hasMergedChanges = true;
            qCInfo(logDocument, "merged with the changed %s", qUtf8Printable(redactForLog(path)));
        }
    }
    saveFile(path, write, {.isPrivate = true, .mayReplaceInput = true});
    result.version = getFileVersion(path).value_or(FileVersion());
    return result;
}

} // namespace corehours
