// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/document_controller.h"

#include "model/support/errors.h"

#include <utility>

namespace corehours {
namespace {

bool containsOnlyMetadata(const Dataset& data)
{
    bool hasMetadata =
        std::ranges::any_of(data.sources, [](const SourceInfo& source) { return !source.slurmRelease.isEmpty(); });
    forEachMetadataList([&](const auto& items) { hasMetadata = hasMetadata || !items.empty(); }, data.metadata);
    return data.size() == 0 && hasMetadata;
}

} // namespace

void DocumentController::openSources(std::vector<Source> sources, LoadOptions options,
                                     const InitialViewTransform& initialViewTransform)
{
    m_makeLastReloadRequest = {};
    if (!options.zone.isValid())
        options.zone = m_defaultZone;
    m_loader.start({LoadRequest::Kind::Open, std::move(sources), std::move(options), m_document.anonymizationLevel()},
                   [this, initialViewTransform](const LoadResult& result) {
                       if (shouldMergeWith(*result.workspace.data))
                           addSources(result.workspace.sources);
                       else
                           m_discardGuard(
                               [this, result, initialViewTransform] { applyLoad(result, initialViewTransform); });
                   });
}

void DocumentController::addSources(const std::vector<Source>& sources)
{
    // Real jobs are never merged with demo data.
    if (!m_document.isOpen() || engine()->data().isDemo)
        openSources(sources);
    else
        startReload([this, sources] { return m_document.sourceSet().makeReloadRequest(sources); });
}

void DocumentController::reloadSources()
{
    if (m_document.isOpen())
        startReload([this] { return m_document.sourceSet().makeReloadRequest(); });
}

void DocumentController::setSourceTimeZone(const QStringList& sourceNames, const QTimeZone& zone)
{
    if (m_document.anonymizationLevel() != AnonymizationLevel::Off)
        emit failed(tr("Switch to the real names to change a source's time zone."));
    else
        startReload([this, sourceNames, zone] {
            return m_document.sourceSet().makeZoneChangeRequest(engine()->data(), sourceNames, zone);
        });
}

void DocumentController::replaceGuessedTimeZone(const QTimeZone& zone)
{
    QStringList sourceNames;
    for (const SourceInfo& source : engine()->data().sources) {
        if (source.isZoneGuessed)
            sourceNames << source.name;
    }
    setSourceTimeZone(sourceNames, zone);
}

void DocumentController::setAnonymizationLevel(AnonymizationLevel level)
{
    if (!m_document.isOpen()) {
        m_document.setAnonymizationLevel(level);
        emit anonymizationLevelChanged();
    } else if (level != m_document.anonymizationLevel()) {
        m_makeLastReloadRequest = {};
        m_loader.start({LoadRequest::Kind::Anonymize, {}, {}, level, m_document.originalEngine()->sharedData()},
                       [this](const LoadResult& result) { applyLoad(result); });
    }
}

void DocumentController::close()
{
    m_discardGuard([this] {
        m_loader.cancel();
        m_document.close();
        emit closed();
        restoreSite();
    });
}

void DocumentController::restoreSite()
try {
    m_document.restoreSite();
} catch (const InputError& error) {
    emit failed(error.message());
}

void DocumentController::setSite(Site site)
{
    try {
        m_document.setSite(std::move(site));
    } catch (const InputError& error) {
        emit failed(tr("The change lasts only until Corehours is closed. %1").arg(error.message()));
    }
    emit modifiedChanged();
    emit siteChanged();
}

void DocumentController::setSavedViews(std::vector<SavedView> views)
{
    m_document.setSavedViews(std::move(views));
    emit modifiedChanged();
}

void DocumentController::setPinnedCards(std::vector<PinnedCard> cards)
{
    m_document.setPinnedCards(std::move(cards));
    emit modifiedChanged();
}

void DocumentController::markSaved(const Document& snapshot, const QString& path,
                                   const std::optional<FileVersion>& version)
{
    m_document.markSaved(snapshot, path, version);
    emit modifiedChanged();
    // A running reload has read the workspace file as it was before the save.
    if (isLoading() && m_makeLastReloadRequest)
        startReload(std::exchange(m_makeLastReloadRequest, {}));
}

void DocumentController::warnAboutRemovedFilters(const ViewState& view)
{
    if (const QString note = m_document.names().describeRemovedFilters(view); !note.isEmpty())
        emit warningRaised(tr("%1, so that filter was removed and more jobs may be on show.").arg(note));
}

void DocumentController::startReload(const std::function<LoadRequest()>& makeRequest)
try {
    LoadRequest request = makeRequest();
    m_makeLastReloadRequest = makeRequest;
    request.anonymizationLevel = m_document.anonymizationLevel();
    m_loader.start(std::move(request), [this](const LoadResult& result) { applyLoad(result); });
} catch (const InputError& error) {
    emit failed(error.message());
}

void DocumentController::applyLoad(const LoadResult& result, const InitialViewTransform& initialViewTransform)
{
    const LoadEvent event{result.kind, m_document.names(), m_document.defaultView(), initialViewTransform};
    m_document.applyLoad(result);
    try {
        m_document.restoreSite();
    } catch (const InputError& error) {
        // The error comes last, so that it is the message that stays on display.
        emit loaded(event);
        emit failed(tr("%1 The default settings apply meanwhile.").arg(error.message()));
        return;
    }
    emit loaded(event);
}

bool DocumentController::shouldMergeWith(const Dataset& data) const
{
    return m_document.isOpen() && !engine()->data().isDemo && !data.isDemo &&
           (containsOnlyMetadata(data) || containsOnlyMetadata(engine()->data()));
}

} // namespace corehours
