// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/recent_files.h"

#include <QDir>
#include <QSettings>

namespace corehours {
namespace {

constexpr char recentFilesSettingsKey[] = "window/recent";
constexpr qsizetype maxRecentEntryCount = 8;

QStringList getRecentEntryPaths(const QVariant& entry)
{
    QStringList paths;
    for (const QVariant& source : entry.toMap().value("sources").toList())
        paths += source.toMap().value("path").toString();
    return paths;
}

/// Returns `stored` with the fields and zone of `options` added. `Options` is Source or LoadOptions.
template <class Options>
QVariantMap serializeParseOptions(const Options& options, QVariantMap stored)
{
    stored["fields"] = options.fields;
    stored["zone"] = options.zone.id();
    return stored;
}

template <class Options>
Options& deserializeParseOptions(const QVariantMap& stored, Options& options)
{
    options.fields = stored["fields"].toStringList();
    if (const QByteArray zone = stored["zone"].toByteArray(); !zone.isEmpty())
        options.zone = QTimeZone(zone);
    return options;
}

QString describeSource(const Source& source)
{
    switch (source.kind) {
    case Source::Kind::Path:
        return QFileInfo(QDir(source.path).absolutePath()).fileName();
    case Source::Kind::StandardInput:
        return QObject::tr("Standard input");
    case Source::Kind::Pasted:
        return QObject::tr("Pasted text");
    case Source::Kind::Database:
        return source.login.database;
    case Source::Kind::Demo:
        return QObject::tr("Demo cluster");
    }
    return {};
}

} // namespace

std::vector<RecentEntry> loadRecentEntries(AnonymizationLevel anonymizationLevel)
{
    std::vector<RecentEntry> entries;
    for (const QVariant& stored : QSettings().value(recentFilesSettingsKey).toList()) {
        const QVariantMap entry = stored.toMap();
        std::vector<Source> sources;
        for (const QVariant& source : entry["sources"].toList())
            deserializeParseOptions(source.toMap(), sources.emplace_back()).path =
                source.toMap().value("path").toString();
        LoadOptions options;
        deserializeParseOptions(entry, options).cluster = entry["cluster"].toString();
        if (sources.empty())
            continue;
        if (anonymizationLevel == AnonymizationLevel::Off)
            entries.push_back({sources, options, describeSources(sources), QFileInfo(sources.front().path).path()});
        else
            entries.push_back({sources, options, QObject::tr("Recent data %1").arg(entries.size() + 1)});
    }
    return entries;
}

void addRecentEntry(const std::vector<Source>& sources, const LoadOptions& options)
{
    QVariantList storedSources;
    for (const Source& source : sources) {
        if (source.kind != Source::Kind::Path)
            return;
        storedSources += serializeParseOptions(source, {{"path", QDir(source.path).absolutePath()}});
    }
    const QVariant entry = serializeParseOptions(options, {{"sources", storedSources}, {"cluster", options.cluster}});
    const QStringList paths = getRecentEntryPaths(entry);
    QSettings settings;
    QVariantList entries = settings.value(recentFilesSettingsKey).toList();
    entries.removeIf([&](const QVariant& olderEntry) {
        const QStringList olderPaths = getRecentEntryPaths(olderEntry);
        return paths.mid(0, olderPaths.size()) == olderPaths;
    });
    entries.prepend(entry);
    settings.setValue(recentFilesSettingsKey, entries.mid(0, maxRecentEntryCount));
}

void clearRecentEntries()
{
    QSettings().remove(recentFilesSettingsKey);
}

QString describeSources(const std::vector<Source>& sources)
{
    if (sources.empty())
        return {};
    const QString firstName = describeSource(sources.front());
    return sources.size() == 1 ? firstName
                               : QObject::tr("%1 and %2 more").arg(firstName, QString::number(sources.size() - 1));
}

} // namespace corehours
