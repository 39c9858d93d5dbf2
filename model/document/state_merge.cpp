// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/state_merge.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace corehours {
namespace {

/// An entry's identifying values, and how many earlier entries of its list have the same.
using EntryKey = std::pair<QByteArray, int>;

/// A JSON array, indexed by the identity of its entries.
struct EntryList {
    EntryList(const QString& listName, const QJsonValue& json)
    {
        // The entries of any other list are identified by their entire value.
        static const QHash<QString, QStringList> identifyingMembers = {{"nodes", {"cluster", "name"}},
                                                                       {"rates", {"partition", "gpuType"}},
                                                                       {"applicationRules", {"subject", "application"}},
                                                                       {"views", {"name"}}};
        QHash<QByteArray, int> occurrenceCounts;
        for (const QJsonValue entry : json.toArray()) {
            QJsonArray identity;
            for (const QString& member : identifyingMembers.value(listName))
                identity.append(entry[member]);
            if (identity.isEmpty())
                identity.append(entry);
            const QByteArray text = QJsonDocument(identity).toJson(QJsonDocument::Compact);
            keys.emplace_back(text, occurrenceCounts[text]++);
            entries[keys.back()] = entry;
        }
    }

    QJsonValue find(const EntryKey& key) const { return entries.value(key, QJsonValue::Undefined); }

    std::vector<EntryKey> keys; ///< in the array's order
    QHash<EntryKey, QJsonValue> entries;
};

QJsonValue mergeJsonValues(const QString& name, const QJsonValue& base, const QJsonValue& ours,
                           const QJsonValue& theirs);

QJsonObject mergeJsonObjects(const QJsonObject& base, const QJsonObject& ours, const QJsonObject& theirs)
{
    QJsonObject merged;
    QStringList names = ours.keys() + theirs.keys();
    names.removeDuplicates();
    // Inserting an undefined value inserts nothing.
    for (const QString& name : std::as_const(names))
        merged.insert(name, mergeJsonValues(name, base[name], ours[name], theirs[name]));
    return merged;
}

QJsonArray mergeJsonArrays(const EntryList& base, const EntryList& ours, const EntryList& theirs)
{
    std::vector<EntryKey> keys = ours.keys;
    std::ranges::copy_if(theirs.keys, std::back_inserter(keys),
                         [&](const EntryKey& key) { return !ours.entries.contains(key); });
    QJsonArray merged;
    for (const EntryKey& key : keys) {
        if (const QJsonValue entry = mergeJsonValues({}, base.find(key), ours.find(key), theirs.find(key));
            !entry.isUndefined())
            merged.append(entry);
    }
    return merged;
}

/// An undefined value is one that does not exist on that side.
QJsonValue mergeJsonValues(const QString& name, const QJsonValue& base, const QJsonValue& ours,
                           const QJsonValue& theirs)
{
    if (theirs == base)
        return ours;
    if (ours == base || ours.isUndefined())
        return theirs;
    // A combination of two views would be a view that neither user chose.
    if (ours.isObject() && theirs.isObject() && name != u"view")
        return mergeJsonObjects(base.toObject(), ours.toObject(), theirs.toObject());
    if (ours.isArray() && theirs.isArray())
        return mergeJsonArrays({name, base}, {name, ours}, {name, theirs});
    // A null number is unset.
    return ours.isNull() && base.isUndefined() ? theirs : ours;
}

} // namespace

Site mergeChanges(const Site& base, const Site& ours, const Site& theirs)
{
    return Site::fromJson(mergeJsonObjects(base.toJson(), ours.toJson(), theirs.toJson()));
}

WorkspaceState mergeChanges(const WorkspaceState& base, const WorkspaceState& ours, const WorkspaceState& theirs)
{
    return WorkspaceState::fromJson(mergeJsonObjects(base.toJson(), ours.toJson(), theirs.toJson()));
}

MissingEntryCounts countMissingEntries(const WorkspaceState& previous, const WorkspaceState& replacement)
{
    const auto countMissing = [](const QJsonObject& previousJson, const QJsonObject& newJson, const QString& listName) {
        const EntryList newEntries(listName, newJson[listName]);
        return qsizetype(
            std::ranges::count_if(EntryList(listName, previousJson[listName]).keys,
                                  [&](const EntryKey& key) { return newEntries.find(key).isUndefined(); }));
    };
    const QJsonObject previousJson = previous.toJson();
    const QJsonObject newJson = replacement.toJson();
    MissingEntryCounts counts{countMissing(previousJson, newJson, "views"),
                              countMissing(previousJson, newJson, "cards")};
    for (const char* listName : {"rates", "applicationRules", "nodes"})
        counts.settingCount += countMissing(previousJson["site"].toObject(), newJson["site"].toObject(), listName);
    const Site& previousSite = previous.site;
    const Site& newSite = replacement.site;
    counts.settingCount += std::ranges::count_if(
        previousSite.thresholds, [&](const auto& entry) { return !newSite.thresholds.contains(entry.first); });
    const QJsonObject defaults = Site().toJson();
    for (const QString name : {"currency", "energy"}) {
        if (previousJson["site"][name] != defaults[name] && newJson["site"][name] == defaults[name])
            ++counts.settingCount;
    }
    return counts;
}

} // namespace corehours
