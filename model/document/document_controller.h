// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/background_loader.h"
#include "model/document/document.h"

namespace corehours {

/// Transforms the default view of newly opened data. It may throw Error, whose message is displayed.
using InitialViewTransform = std::function<ViewState(ViewState defaultView)>;

/// What a load changed, for carrying views over to the new data.
struct LoadEvent {
    LoadRequest::Kind kind = LoadRequest::Kind::Open;
    NameMapping previousNames;
    ViewState previousDefaultView;
    InitialViewTransform initialViewTransform;
};

/// Owns the window's Document, changes it on the UI thread and signals each change. A failed load changes nothing.
class DocumentController : public QObject {
    Q_OBJECT

public:
    const Document& document() const { return m_document; }
    const std::shared_ptr<const QueryEngine>& engine() const { return m_document.engine(); }
    BackgroundLoader& loader() { return m_loader; }
    bool isLoading() const { return m_loader.isLoading(); }

    /// Called before the open data is closed or replaced. It calls `proceed`, synchronously or later, to confirm.
    using DiscardGuard = std::function<void(const std::function<void()>& proceed)>;
    void setDiscardGuard(DiscardGuard guard) { m_discardGuard = std::move(guard); }

    /// Sets the time zone of subsequent loads whose options specify none.
    void setDefaultZone(const QTimeZone& zone) { m_defaultZone = zone; }

    /// Replaces the open data with `sources`. If either contains only cluster metadata, such as nodes or accounts, the
    /// two are merged instead.
    void openSources(std::vector<Source> sources, LoadOptions options = {},
                     const InitialViewTransform& initialViewTransform = {});
    void addSources(const std::vector<Source>& sources);
    void reloadSources();

    /// Reloads, parsing the sources with `sourceNames` (names in Dataset::sources) in `zone`.
    void setSourceTimeZone(const QStringList& sourceNames, const QTimeZone& zone);

    /// Calls setSourceTimeZone() for the sources whose zone is a guess.
    void replaceGuessedTimeZone(const QTimeZone& zone);

    void setAnonymizationLevel(AnonymizationLevel level);
    void close();

    // These call the Document's functions of the same name, and emit failed() instead of throwing.
    void restoreSite();
    void setSite(Site site);
    void setSavedViews(std::vector<SavedView> views);
    void setPinnedCards(std::vector<PinnedCard> cards);
    void markSaved(const Document& snapshot, const QString& path, const std::optional<FileVersion>& version);

    /// Emits warningRaised() if anonymizing `view` removes one of its filters.
    void warnAboutRemovedFilters(const ViewState& view);

signals:
    void loaded(const corehours::LoadEvent& event);
    void siteChanged();
    void anonymizationLevelChanged(); ///< only while no data is open; otherwise a change starts a load
    void modifiedChanged();
    void closed();

    void warningRaised(const QString& message);
    void failed(const QString& message);

private:
    /// Starts the request that `makeRequest` returns, or reports the InputError that it throws.
    void startReload(const std::function<LoadRequest()>& makeRequest);
    void applyLoad(const LoadResult& result, const InitialViewTransform& initialViewTransform = {});
    bool shouldMergeWith(const Dataset& data) const;

    Document m_document;
    QTimeZone m_defaultZone;
    DiscardGuard m_discardGuard = [](const std::function<void()>& proceed) { proceed(); };
    std::function<LoadRequest()> m_makeLastReloadRequest; ///< empty if the last load was no reload
    BackgroundLoader m_loader;
};

} // namespace corehours
