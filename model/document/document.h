// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/load_request.h"
#include "model/document/source_set.h"
#include "model/query/query_context.h"

namespace corehours {

/// What is open, for both the window and the command line: the data, its sources, and the settings, views and cards
/// that go with it. A copy shares the data, and is how a worker thread gets a consistent snapshot.
class Document {
public:
    bool isOpen() const { return m_engine != nullptr; }

    /// The engine over the data on display, which is anonymized if a level is set. Null unless open.
    const std::shared_ptr<const QueryEngine>& engine() const { return m_engine; }

    /// The engine over the data as it was read.
    const std::shared_ptr<const QueryEngine>& originalEngine() const { return m_originalEngine; }

    /// The cached makeInitialView(), which is too slow to compute on the UI thread.
    const ViewState& defaultView() const { return m_defaultView; }

    const SourceSet& sourceSet() const { return m_sourceSet; }
    const NameMapping& names() const { return m_names; }

    /// Persists when other data is opened.
    AnonymizationLevel anonymizationLevel() const { return m_anonymizationLevel; }

    /// Never anonymized.
    const WorkspaceState& state() const { return m_state; }

    /// What the workspace file held when it was last read or saved.
    const WorkspaceState& savedState() const { return m_savedState; }

    /// Converts a view on display for storage: real names, and an unbounded range in place of the default one.
    ViewState toPersistentView(const ViewState& displayView) const;
    ViewState toDisplayView(const ViewState& persistentView) const;

    /// Whether closing would lose something that neither the sources nor the user's settings hold.
    bool isModified() const;

    /// Call restoreSite() afterwards.
    void applyLoad(const LoadResult& result);
    void close();

    /// Only while nothing is open; otherwise it takes a load of the kind Anonymize.
    void setAnonymizationLevel(AnonymizationLevel level);

    /// Loads the user's settings, unless they or a workspace's are in effect. Throws InputError as long as they are
    /// invalid.
    void restoreSite();

    /// Returns the site with pseudonyms and without application rules while anonymized.
    Site getDisplaySite() const;

    /// Also stores the change in the user's settings, unless the site is a workspace's. If that fails, the change is in
    /// effect all the same and it throws InputError.
    void setSite(Site site);

    void setSavedViews(std::vector<SavedView> views);
    void setPinnedCards(std::vector<PinnedCard> cards);

    /// Records that `snapshot`, an earlier copy of this document, was saved completely to `path`. `version` is unset
    /// if the file also holds another process's changes. Changes made since the snapshot remain unsaved.
    void markSaved(const Document& snapshot, const QString& path, const std::optional<FileVersion>& version);

private:
    enum class SiteOrigin { None, Settings, Workspace };

    void applyLoadedState(const LoadResult& result);
    void createEngines(std::shared_ptr<const Dataset> originalData, std::shared_ptr<const Dataset> displayData);
    void recreateEngines();

    SourceSet m_sourceSet;
    WorkspaceState m_state;
    WorkspaceState m_savedState;
    SiteOrigin m_siteOrigin = SiteOrigin::None;
    Site m_storedSite; ///< the user's settings when they were last read or written
    AnonymizationLevel m_anonymizationLevel = AnonymizationLevel::Off;
    NameMapping m_names;
    std::shared_ptr<const QueryEngine> m_engine;
    std::shared_ptr<const QueryEngine> m_originalEngine;
    ViewState m_defaultView;
    int m_revision = 0; ///< incremented on each change
    int m_savedRevision = 0;
    int m_openedRevision = 0;
};

} // namespace corehours
