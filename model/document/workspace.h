// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/site.h"
#include "model/presentation/report/pinned_card.h"
#include "model/sources/loader.h"

#include <QIODevice>

namespace corehours {

struct SavedView {
    QString name;
    ViewState view; ///< an unbounded range means the current coverage
};

/// The contents of a workspace other than the dataset.
struct WorkspaceState {
    Site site;
    std::vector<SavedView> views;
    std::vector<PinnedCard> cards;

    /// Adds the views and cards of `other` that are not already present.
    void mergeViewsFrom(const WorkspaceState& other);

    QJsonObject toJson() const;

    /// Throws CorruptWorkspaceError.
    static WorkspaceState fromJson(const QJsonObject& json);
};

struct Workspace {
    std::shared_ptr<const Dataset> data;
    std::optional<WorkspaceState> state;      ///< none if no source was a workspace
    std::optional<WorkspaceState> firstState; ///< that of the first workspace alone
    bool isUnchanged = false;                 ///< one workspace was read, and nothing else
    FileVersions inputFiles;                  ///< see LoadedSources
    std::vector<Source> sources;
};

/// Like loadDataset(), but also returns the state of the workspaces among `sources`. The site is that of the first
/// workspace.
Workspace loadWorkspace(const std::vector<Source>& sources, const LoadOptions& options = {});

/// Writes a complete `.corehours` file to `file`. Throws InputError.
void writeWorkspace(QIODevice& file, const Dataset& data, const WorkspaceState& state);

} // namespace corehours
