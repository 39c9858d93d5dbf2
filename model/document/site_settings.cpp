// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/site_settings.h"

#include "model/data/site_validation.h"
#include "model/document/state_merge.h"
#include "model/support/errors.h"
#include "model/support/file_lock.h"
#include "model/support/save_file.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QStandardPaths>

namespace corehours {
namespace {

QString getSiteSettingsPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/corehours/site.json";
}

} // namespace

Site loadSiteSettings()
{
    QFile file(getSiteSettingsPath());
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(QString("Cannot read the settings in %1: %2").arg(file.fileName(), file.errorString()));
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(file.readAll(), &error);
    if (error.error != QJsonParseError::NoError)
        throw InputError(QString("The settings in %1 are damaged: %2").arg(file.fileName(), error.errorString()));
    validateSiteJson(document, file.fileName());
    return Site::fromJson(document.object());
}

void saveSiteSettings(const Site& site)
{
    Site persistentSite = site;
    persistentSite.includesAllUsers = false;
    QDir().mkpath(QFileInfo(getSiteSettingsPath()).path());
    saveFile(getSiteSettingsPath(),
             [&](QIODevice& file) { file.write(QJsonDocument(persistentSite.toJson()).toJson()); });
}

Site updateSiteSettings(const Site& base, const Site& edited)
{
    QDir().mkpath(QFileInfo(getSiteSettingsPath()).path());
    const FileLock lock(getSiteSettingsPath());
    Site merged = mergeChanges(base, edited, loadSiteSettings());
    merged.includesAllUsers = edited.includesAllUsers;
    saveSiteSettings(merged);
    return merged;
}

} // namespace corehours
