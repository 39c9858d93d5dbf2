// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/data_tables.h"

#include "model/query/field.h"
#include "model/query/value_format.h"
#include "model/sources/formats/slurmdbd/database_url.h"

#include <QDir>

namespace corehours {
namespace {

/// Returns each source's file name, or its full name if another source has the same file name.
QStringList getShortSourceNames(const Dataset& data)
{
    const auto getFileName = [](const QString& name) { return isDatabaseUrl(name) ? name : QDir(name).dirName(); };
    QHash<QString, int> nameCounts;
    for (const SourceInfo& source : data.sources)
        ++nameCounts[getFileName(source.name)];
    QStringList names;
    for (const SourceInfo& source : data.sources)
        names += nameCounts[getFileName(source.name)] == 1 ? getFileName(source.name) : source.name;
    return names;
}

/// Returns text such as `221 runs, 12 nodes, 4 reservations`.
QString describeSourceContents(const SourceInfo& source)
{
    const MetadataCounts& counts = source.metadataCounts;
    const std::pair<std::uint64_t, const char*> countsByNoun[] = {
        {source.runCount, "run"},
        {source.stepCount, "step"},
        {source.nodeCount, "node"},
        {counts.eventCount, "node event"},
        {counts.associationCount, "association"},
        {counts.reservationCount, "reservation"},
        {counts.qosCount, "QoS level"},
        {counts.configEntryCount, "Slurm setting"},
        {counts.shareSampleCount, "fair-share record"},
    };
    QStringList parts;
    for (const auto& [count, noun] : countsByNoun) {
        if (count > 0)
            parts += formatCountWithNoun(double(count), noun);
    }
    return parts.join(", ");
}

QString formatImportNoteText(const ImportNote& note, qsizetype maxLocationCount)
{
    QString text = note.reason;
    const QStringList locations = note.locations.mid(0, maxLocationCount);
    if (!locations.isEmpty())
        text += ": " + locations.join(", ");
    if (!locations.isEmpty() && note.count > std::uint64_t(locations.size()))
        text += QObject::tr(" and %1 more").arg(note.count - locations.size());
    return text;
}

} // namespace

ResultTable makeSourceTable(const Dataset& data, const QTimeZone& zone)
{
    ResultColumn formats{.title = QObject::tr("Format")};
    ResultColumn zones{.title = QObject::tr("Read in")};
    ResultColumn windows{.title = QObject::tr("Covers")};
    ResultColumn contents{.title = QObject::tr("Holds")};
    QStringList runReleases;
    for (const SourceInfo& source : data.sources) {
        if (source.runCount > 0 && !runReleases.contains(source.slurmRelease))
            runReleases += source.slurmRelease;
    }
    for (const SourceInfo& source : data.sources) {
        contents.texts += describeSourceContents(source);
        // Every file of an archive has the release, so it is shown once.
        const bool showsRelease = source.runCount > 0 || !runReleases.contains(source.slurmRelease);
        formats.texts +=
            source.format + (showsRelease && !source.slurmRelease.isEmpty() ? ", " + source.slurmRelease : QString());
        zones.texts += source.zone.isEmpty() && source.runCount > 0 ? QObject::tr("Needs no zone")
                       : source.isZoneGuessed ? QObject::tr("%1 (a guess)").arg(QString(source.zone))
                                              : QString(source.zone);
        windows.texts += source.window ? formatRange(*source.window, zone) : QString();
    }
    const auto makeCountColumn = [&](const QString& title, auto getCount) {
        ResultColumn column{.title = title, .unit = Unit::Count};
        for (const SourceInfo& source : data.sources)
            column.numbers.push_back(double(std::invoke(getCount, source)));
        return column;
    };
    return {{{.title = QObject::tr("Source"), .texts = getShortSourceNames(data)},
             formats,
             zones,
             makeCountColumn(QObject::tr("Repeats"), &SourceInfo::duplicateCount),
             makeCountColumn(QObject::tr("Skipped"), &SourceInfo::countSkippedRows),
             windows,
             contents}};
}

ResultTable makeImportNoteTable(const Dataset& data, qsizetype maxLocationCount)
{
    using Severity = ImportNote::Severity;
    const std::pair<Severity, QString> severityLabels[] = {{Severity::Skipped, QObject::tr("Skipped")},
                                                           {Severity::Warning, QObject::tr("Warning")},
                                                           {Severity::Notice, QObject::tr("Note")}};
    const QStringList names = getShortSourceNames(data);
    ResultColumn sources{.key = "source", .title = QObject::tr("Source")};
    ResultColumn severities{.key = "kind", .title = QObject::tr("Kind")};
    ResultColumn counts{.key = "count", .title = QObject::tr("Count"), .unit = Unit::Count};
    ResultColumn reasons{.key = "reason", .title = QObject::tr("What and where")};
    for (const auto& [severity, title] : severityLabels) {
        for (std::size_t i = 0; i < data.sources.size(); ++i) {
            for (const ImportNote& note : data.sources[i].notes) {
                if (note.severity != severity)
                    continue;
                sources.texts += names[qsizetype(i)];
                severities.texts += title;
                counts.numbers.push_back(double(note.count));
                reasons.texts += formatImportNoteText(note, maxLocationCount);
            }
        }
    }
    return {{sources, severities, counts, reasons}};
}

MetricSupport computeMetricSupport(const QueryEngine& engine)
{
    MetricSupport support;
    QMap<QString, QStringList> titlesByMissingInput;
    for (const Field& field : getAllFields()) {
        const QStringList missing = findMissingInputs(engine, field);
        if (missing.isEmpty() && field.isMeasure())
            support.supportedTitles += field.title;
        for (const QString& input : missing)
            titlesByMissingInput[input] += field.title;
    }
    ResultColumn fieldTitles{.title = QObject::tr("Needed for")};
    for (const QStringList& titles : std::as_const(titlesByMissingInput))
        fieldTitles.texts += titles.join(", ");
    support.missingInputTable = {
        {{.title = QObject::tr("Missing"), .texts = titlesByMissingInput.keys()}, fieldTitles}};
    return support;
}

} // namespace corehours
