// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/document.h"

#include "model/document/site_settings.h"
#include "model/document/state_merge.h"

#include <utility>

namespace corehours {

ViewState Document::toPersistentView(const ViewState& displayView) const
{
    ViewState view = m_names.toOriginal(displayView);
    if (view.range == m_defaultView.range)
        view.range = {};
    return view;
}

ViewState Document::toDisplayView(const ViewState& persistentView) const
{
    ViewState view = m_names.toDisplay(persistentView);
    if (view.range.isUnbounded())
        view.range = m_defaultView.range;
    return view;
}

bool Document::isModified() const
{
    const bool hasOwnContent = !m_sourceSet.workspacePath().isEmpty() || m_siteOrigin == SiteOrigin::Workspace ||
                               !m_state.views.empty() || !m_state.cards.empty();
    return m_revision != m_savedRevision && hasOwnContent;
}

void Document::applyLoad(const LoadResult& result)
{
    if (result.kind == LoadRequest::Kind::Open)
        close();
    if (result.kind != LoadRequest::Kind::Anonymize)
        applyLoadedState(result);
    m_anonymizationLevel = result.anonymizationLevel;
    m_names = result.names;
    m_defaultView = result.defaultView;
    createEngines(result.workspace.data, result.displayData);
}

void Document::applyLoadedState(const LoadResult& result)
{
    const Workspace& workspace = result.workspace;
    const bool isAdding = result.kind == LoadRequest::Kind::Add;
    // The user's confirmation that the data includes all users' jobs does not apply to added jobs.
    if (isAdding && workspace.data->size() != m_originalEngine->data().size())
        m_state.site.includesAllUsers = false;
    if (workspace.state) {
        if (!m_sourceSet.workspacePath().isEmpty()) {
            // Another process may have changed the file.
            m_state = mergeChanges(m_savedState, m_state, *workspace.firstState);
        } else if (m_siteOrigin != SiteOrigin::Workspace) {
            m_siteOrigin = SiteOrigin::Workspace;
            m_state.site = workspace.state->site;
        }
        if (result.kind != LoadRequest::Kind::Refresh)
            m_state = mergeChanges({m_state.site, m_savedState.views, m_savedState.cards}, m_state,
                                   {m_state.site, workspace.state->views, workspace.state->cards});
        m_savedState = *workspace.firstState;
    }
    m_sourceSet.recordLoad(result);
    // Without a workspace file, the sources still hold what was read.
    const bool hasOnlyEmbeddedState = workspace.state && m_sourceSet.workspacePath().isEmpty();
    if (!workspace.isUnchanged && !hasOnlyEmbeddedState)
        ++m_revision;
}

void Document::close()
{
    if (m_siteOrigin == SiteOrigin::Workspace) {
        m_siteOrigin = SiteOrigin::None;
        m_state.site = {};
    }
    m_state = {std::move(m_state.site)};
    m_state.site.includesAllUsers = false;
    m_savedState = {};
    m_sourceSet = {};
    m_names = {};
    m_engine = m_originalEngine = nullptr;
    m_openedRevision = m_savedRevision = ++m_revision;
}

void Document::setAnonymizationLevel(AnonymizationLevel level)
{
    Q_ASSERT(!isOpen());
    m_anonymizationLevel = level;
}

void Document::restoreSite()
{
    if (m_siteOrigin != SiteOrigin::None)
        return;
    m_storedSite = {};
    m_state.site = m_storedSite = loadSiteSettings();
    m_siteOrigin = SiteOrigin::Settings;
    recreateEngines();
}

Site Document::getDisplaySite() const
{
    Site site = m_names.toDisplay(m_state.site);
    if (m_anonymizationLevel != AnonymizationLevel::Off)
        site.applicationRules.clear();
    return site;
}

void Document::setSite(Site site)
{
    m_state.site = std::move(site);
    ++m_revision;
    recreateEngines();
    if (m_siteOrigin == SiteOrigin::Workspace)
        return;
    m_state.site = m_storedSite = updateSiteSettings(m_storedSite, m_state.site);
    recreateEngines();
}

void Document::setSavedViews(std::vector<SavedView> views)
{
    m_state.views = std::move(views);
    ++m_revision;
}

void Document::setPinnedCards(std::vector<PinnedCard> cards)
{
    m_state.cards = std::move(cards);
    ++m_revision;
}

void Document::markSaved(const Document& snapshot, const QString& path, const std::optional<FileVersion>& version)
{
    if (snapshot.m_openedRevision != m_openedRevision)
        return;
    const bool hasSameData = snapshot.m_originalEngine->sharedData() == m_originalEngine->sharedData();
    m_sourceSet.recordSave(path, hasSameData ? version : std::nullopt);
    m_savedState = snapshot.m_state;
    m_savedRevision = snapshot.m_revision;
}

void Document::createEngines(std::shared_ptr<const Dataset> originalData, std::shared_ptr<const Dataset> displayData)
{
    m_originalEngine = std::make_shared<const QueryEngine>(std::move(originalData), m_state.site);
    m_engine = m_names.anonymizer() ? std::make_shared<const QueryEngine>(std::move(displayData), getDisplaySite())
                                    : m_originalEngine;
}

void Document::recreateEngines()
{
    if (isOpen())
        createEngines(m_originalEngine->sharedData(), m_engine->sharedData());
}

} // namespace corehours
