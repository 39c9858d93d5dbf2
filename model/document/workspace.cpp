// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/workspace.h"

#include "model/sources/formats/workspace/workspace_reader.h"
#include "model/sources/formats/workspace/workspace_writer.h"

#include <QJsonArray>

namespace corehours {
namespace {

/// Saved views and pinned cards both consist of a label and a view.
template <class Item>
QJsonArray serializeLabeledViews(const std::vector<Item>& items, const char* key, QString Item::* label)
{
    QJsonArray array;
    for (const Item& item : items)
        array.append(QJsonObject{{key, item.*label}, {"view", item.view.toJson()}});
    return array;
}

template <class Item>
std::vector<Item> parseLabeledViews(const QJsonValue& json, const char* key)
{
    std::vector<Item> items;
    for (const QJsonValue item : json.toArray()) {
        items.push_back({item[QLatin1String(key)].toString(), ViewState::fromJson(item["view"].toObject())});
        if (unsigned(items.back().view.period) > unsigned(Period::Year))
            throw CorruptWorkspaceError("a view has the unknown period " +
                                        std::to_string(unsigned(items.back().view.period)));
    }
    return items;
}

WorkspaceState parseStoredState(const StoredState& stored)
try {
    WorkspaceState state = WorkspaceState::fromJson(stored.json);
    // The user's confirmation applies only to the runs that the workspace holds.
    state.site.includesAllUsers = state.site.includesAllUsers && !stored.hasOtherRuns;
    return state;
} catch (const CorruptWorkspaceError& error) {
    throw InputError(stored.sourceName + ": " + makeDamagedWorkspaceError(error).message());
}

} // namespace

void WorkspaceState::mergeViewsFrom(const WorkspaceState& other)
{
    for (const SavedView& view : other.views) {
        if (!std::ranges::contains(views, view.name, &SavedView::name))
            views.push_back(view);
    }
    for (const PinnedCard& card : other.cards) {
        if (!std::ranges::contains(cards, card))
            cards.push_back(card);
    }
}

QJsonObject WorkspaceState::toJson() const
{
    return {{"site", site.toJson()},
            {"views", serializeLabeledViews(views, "name", &SavedView::name)},
            {"cards", serializeLabeledViews(cards, "chart", &PinnedCard::chartId)}};
}

WorkspaceState WorkspaceState::fromJson(const QJsonObject& json)
{
    return {Site::fromJson(json["site"].toObject()), parseLabeledViews<SavedView>(json["views"], "name"),
            parseLabeledViews<PinnedCard>(json["cards"], "chart")};
}

Workspace loadWorkspace(const std::vector<Source>& sources, const LoadOptions& options)
{
    LoadedSources loaded = loadSources(sources, options);
    Workspace workspace{
        .data = loaded.data, .inputFiles = std::move(loaded.inputFiles), .sources = std::move(loaded.sources)};
    for (const StoredState& stored : loaded.states) {
        if (workspace.state)
            workspace.state->mergeViewsFrom(parseStoredState(stored));
        else
            workspace.firstState = workspace.state = parseStoredState(stored);
        workspace.isUnchanged = stored.isOnlySource;
    }
    return workspace;
}

void writeWorkspace(QIODevice& file, const Dataset& data, const WorkspaceState& state)
{
    writeWorkspaceFile(file, data, state.toJson());
}

} // namespace corehours
