// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/export_manifest.h"

#include "model/support/time_zone_names.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace corehours {
namespace {

bool hasSingleUserInLastRuns(const RunColumns& runs, Row runCount)
{
    for (Row row = runs.size() - runCount; row < runs.size(); ++row) {
        if (runs.user[row] != runs.user[runs.size() - 1])
            return false;
    }
    return true;
}

/// The manifest holds the value of TZ, so a fixed offset such as `JST-9` has POSIX's sign: positive west of Greenwich.
QTimeZone findManifestZone(const QString& name)
{
    static const QRegularExpression posixOffset(R"(\A(?:[A-Za-z]{3,}|<[\w+-]+>)([+-]?)(\d\d?(?::\d\d)?)\z)");
    const QRegularExpressionMatch match = posixOffset.match(name);
    if (!match.hasMatch())
        return findTimeZone(name);
    return findTimeZone((match.captured(1) == "-" ? "UTC+" : "UTC-") + match.captured(2));
}

} // namespace

std::optional<ExportManifest> ExportManifest::parse(std::string_view head, const QString& path)
{
    if (!head.starts_with(exportManifestSignature))
        return std::nullopt;
    QHash<QString, QString> entries;
    for (const QString& line : toQString(head).split('\n'))
        entries.insert(line.section('=', 0, 0), line.section('=', 1).trimmed());
    const auto parseTimeEntry = [&entries](const char* key) {
        bool isNumber = false;
        const Time time = entries.value(key).toUInt(&isNumber);
        return isNumber ? time : unknown<Time>;
    };

    QStringList accounts = entries.value("accounts").split(',');
    accounts.removeDuplicates();
    ExportManifest manifest{.directory = QFileInfo(path).path(),
                            .release = entries.value("release").section(' ', -1),
                            .cluster = entries.value("cluster"),
                            .accounts = accounts.join(','),
                            .exportTime = parseTimeEntry("taken")};
    // TZ may start with a colon, and /etc/localtime links to a path.
    const QString zoneName = entries.value("zone").section("zoneinfo/", -1).remove(QRegularExpression("^:"));
    manifest.zone = findManifestZone(zoneName);
    // A path outside zoneinfo, as in TZ=:/etc/localtime, names no zone.
    if (!manifest.zone.isValid() && !zoneName.isEmpty() && !zoneName.startsWith('/') && !zoneName.startsWith('.'))
        manifest.zoneError = describeInvalidTimeZone(zoneName);
    const TimeRange window{parseTimeEntry("from"), std::min(parseTimeEntry("to"), manifest.exportTime)};
    if (isKnown(window.to) && !window.isEmpty())
        manifest.window = window;
    return manifest;
}

bool ExportManifest::includesFile(const QString& path) const
{
    const QFileInfo file(path);
    return file.path() == directory &&
           QStringList{exportJobsFile,       exportNodesFile,        exportAccountsFile, exportFormerAccountsFile,
                       exportEventsFile,     exportReservationsFile, exportQosFile,      exportConfigFile,
                       exportPartitionsFile, exportSharesFile}
               .contains(file.fileName());
}

void ExportManifest::annotateSource(DatasetBuilder& builder) const
{
    SourceInfo& source = builder.currentSource();
    if (!release.isEmpty())
        source.slurmRelease = release;
    source.exportTime = exportTime;
    if (QFileInfo(source.name).fileName() != QLatin1String(exportJobsFile))
        return;
    source.window = window;
    source.isLimitedToAccounts = !accounts.isEmpty();
    if (source.isLimitedToAccounts)
        source.addNote(ImportNote::Severity::Notice, "the export was limited to some accounts", accounts);
    if (hasSingleUserInLastRuns(builder.runs(), Row(source.runCount))) {
        source.addNote(ImportNote::Severity::Notice,
                       (source.runCount == 0 ? "sacct returned no jobs. " : "sacct returned only one user's jobs. ") +
                           QStringLiteral("Where a site sets PrivateData=jobs, Slurm shows you only your own. Ask its "
                                          "administrators to make you a coordinator of your account, or to run the "
                                          "command for you"));
    }
}

} // namespace corehours
