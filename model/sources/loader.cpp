// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/loader.h"

#include "model/data/metadata_history.h"
#include "model/data/source_updates.h"
#include "model/sources/file_formats.h"
#include "model/sources/formats/demo/demo_source.h"
#include "model/sources/formats/export_manifest.h"
#include "model/sources/formats/sacct_text/sacct_text.h"
#include "model/sources/formats/slurmdbd/database_url.h"
#include "model/sources/formats/slurmdbd/live_database.h"
#include "model/sources/formats/unsupported_content.h"
#include "model/sources/formats/workspace/workspace_reader.h"
#include "model/sources/input_walker.h"
#include "model/sources/source_errors.h"
#include "model/sources/source_log.h"
#include "model/sources/text_mapper.h"
#include "model/sources/zones/zone_inference.h"

#include <QFileInfo>
#include <QSet>

namespace corehours {
namespace {

class Loader {
public:
    Loader(std::vector<Source> sources, const LoadOptions& options)
        : m_sources(std::move(sources)), m_options(options),
          m_zone(options.zone.isValid() ? options.zone : QTimeZone::systemTimeZone()), m_builder(m_zone),
          m_textMapper(options), m_walker(m_sources, options, m_builder, std::bind_front(&Loader::readContent, this))
    {
    }

    LoadedSources run() &&
    {
        // Workspaces come first, since exports that are added to one are read in its zone.
        for (const bool isWorkspacePass : {true, false}) {
            for (m_sourceIndex = 0; m_sourceIndex < m_sources.size(); ++m_sourceIndex) {
                if (isWorkspaceFile(currentSource().path) == isWorkspacePass)
                    readSource();
            }
        }
        m_textMapper.rejectUnknownColumnNames();
        if (!m_states.empty())
            m_states.front().hasOtherRuns = m_builder.runs().size() != m_workspaceRunCount;
        m_walker.reportProgress(1, QStringLiteral("Merging"));
        const ScopedLogTimer logTimer(logSources(), [] { return QStringLiteral("merged the sources"); });
        const ZoneChoice zone = resolveZone();
        m_builder.setZone(zone.zone);
        std::move(m_metadataHistory).restoreInOrder(m_builder.metadata());
        Dataset data = std::move(m_builder).freeze(m_options.cluster, m_options.stop);
        data.isZoneGuessed = zone.isGuessed;
        if (m_states.size() > 1)
            removeRepeatedSources(data);
        if (m_states.size() == 1)
            m_states.front().isOnlySource = data.sources.size() == m_workspaceSourceCount;
        data.isDemo = m_hasDemoWorkspace || std::ranges::contains(m_sources, Source::Kind::Demo, &Source::kind);
        return {std::make_shared<const Dataset>(std::move(data)), std::move(m_states), m_walker.inputFiles(),
                std::move(m_sources)};
    }

private:
    const Source& currentSource() const { return m_sources[m_sourceIndex]; }

    /// Moves the sources to the zones that the data shows, and returns the zone for views.
    ZoneChoice resolveZone()
    {
        if (m_options.zone.isValid()) {
            // Naming the zone that a workspace guessed confirms it.
            for (SourceInfo& source : m_builder.sources())
                source.isZoneGuessed = source.isZoneGuessed && source.zone != m_options.zone.id();
            return {m_options.zone};
        }
        const bool isGuessed = !m_declaredZone.isValid() || m_declaredZone == m_guessedWorkspaceZone;
        const ZoneChoice defaultZone{m_declaredZone.isValid() ? m_declaredZone : m_zone, isGuessed};
        const ZoneChoice sourceZone = resolveSourceZones(m_builder, m_metadataHistory, defaultZone, !m_states.empty());
        return isGuessed && (m_states.empty() || sourceZone.zone == defaultZone.zone) ? sourceZone : defaultZone;
    }

    LoadOptions makeSourceOptions() const
    {
        LoadOptions options = m_options;
        options.zone = currentSource().zone.isValid() ? currentSource().zone : m_zone;
        options.fields = m_textMapper.getFields(currentSource());
        return options;
    }

    /// Calls `read` with the context for the current source. If the zone was assumed and the source shows the
    /// cluster's, that applies from then on.
    void readInContext(const LoadOptions& options, const std::function<void(const ReadContext&)>& read)
    {
        const bool hasExplicitZone = currentSource().zone.isValid();
        const bool isZoneAssumed = !hasExplicitZone && !m_options.zone.isValid() && !m_declaredZone.isValid();
        read({m_builder, options, hasExplicitZone, isZoneAssumed});
        if (const QByteArray& zone = m_builder.currentSource().clusterZone; isZoneAssumed && !zone.isEmpty())
            m_zone = m_declaredZone = QTimeZone(zone);
    }

    void readSource()
    {
        switch (currentSource().kind) {
        case Source::Kind::Path:
        case Source::Kind::StandardInput:
        case Source::Kind::Pasted:
            return m_walker.readSource(m_sourceIndex);
        case Source::Kind::Database:
            return readLiveDatabase();
        case Source::Kind::Demo:
            const auto logTimer = makeSourceLogTimer(m_builder.beginSource(QStringLiteral("Demo cluster")));
            m_declaredZone = QTimeZone::utc();
            return readWithMetadataUpdate({}, [&] { readDemo({m_builder, m_options}); });
        }
    }

    /// Calls `read`. If a workspace holds an earlier state of the source `name`, the new nodes take precedence.
    void readWithMetadataUpdate(const QString& name, const std::function<void()>& read)
    {
        const std::size_t updateStart = m_builder.metadata().nodes.size();
        read();
        if (m_savedSourceNames.contains(name))
            updateSavedNodes(m_builder.metadata().nodes, m_savedNodeCount, updateStart);
        m_metadataHistory.takeFromSource(m_builder.metadata(), m_builder.currentSource());
    }

    void readLiveDatabase()
    {
        if (Source& source = m_sources[m_sourceIndex]; std::exchange(source.needsPassword, false))
            source.login.password = m_options.requestPassword(source.login);
        const QString name = formatDatabaseUrl(currentSource().login);
        const auto logTimer = makeSourceLogTimer(m_builder.beginSource(name));
        try {
            readWithMetadataUpdate(name, [&] {
                readInContext(makeSourceOptions(), std::bind_front(readDatabase, currentSource().login));
            });
        } catch (const InputError& error) {
            throw NamedInputError(name, error.message());
        }
    }

    void readContent(PeekableStream& bytes, const InputFile& item)
    {
        const std::string_view head = bytes.peek();
        if (hasWorkspaceHeader(head))
            return readWorkspaceSource(bytes, item);
        if (auto manifest = ExportManifest::parse(head, item.name)) {
            if (!manifest->zoneError.isEmpty() && !currentSource().zone.isValid() && !m_options.zone.isValid())
                throw InputError(manifest->zoneError + " (--timezone overrides the manifest's zone)");
            m_manifest = std::move(manifest);
            if (!item.isInCollection)
                m_builder.beginSource(item.name).format = QStringLiteral("export manifest");
            return;
        }
        const FileFormat* const format = findFileFormat(head);
        if (format && format->read != readSacctText)
            return runReader(format->read, bytes, item);
        if (!format) {
            if (const UnsupportedContent content = describeUnsupportedContent(head); !content.isUnrecognizedText)
                return rejectContent(item, content);
        }
        readText(bytes, item);
    }

    void readText(PeekableStream& bytes, const InputFile& item)
    {
        const TextMapper::Mapping mapping = m_textMapper.mapColumns(bytes.peek(), item, m_sources[m_sourceIndex]);
        if (mapping.isTable)
            return m_walker.skipFile(item, QStringLiteral("a table with other columns; open it alone to map them"));
        if (!mapping.isReadable)
            return rejectContent(item, describeUnsupportedContent(bytes.peek()));
        if (mapping.suggestion.isEmpty())
            return runReader(readSacctText, bytes, item);
        try {
            runReader(readSacctText, bytes, item);
        } catch (const InputError& error) {
            throw InputError(error.message() + " Its columns may need a mapping: " + mapping.suggestion);
        }
        m_builder.currentSource().addNote(
            ImportNote::Severity::Warning,
            QStringLiteral("columns with names of their own were not read; to read them, check and add"),
            mapping.suggestion);
    }

    void runReader(decltype(FileFormat::read) read, ByteStream& bytes, const InputFile& item)
    {
        LoadOptions options = makeSourceOptions();
        const bool isInManifest = m_manifest && m_manifest->includesFile(item.name);
        if (isInManifest)
            applyManifest(options);
        const auto logTimer = makeSourceLogTimer(m_builder.beginSource(item.name));
        m_builder.currentSource().isZoneGuessed = !currentSource().zone.isValid() && !m_options.zone.isValid() &&
                                                  !(isInManifest && m_manifest->zone.isValid());
        readWithMetadataUpdate(item.name, [&] {
            readInContext(options, std::bind_front(read, std::ref(bytes)));
            if (isInManifest)
                m_manifest->annotateSource(m_builder);
        });
        m_walker.countReadFile();
    }

    void readWorkspaceSource(ByteStream& bytes, const InputFile& item)
    {
        const ScopedLogTimer logTimer(logSources(), [&] { return "read workspace " + redactForLog(item.name); });
        const bool isRegularFile =
            item.depth == 0 && currentSource().kind == Source::Kind::Path && QFileInfo(item.name).isFile();
        const WorkspaceManifest workspaceManifest = isRegularFile ? readWorkspace(item.name, m_builder, m_options.stop)
                                                                  : readWorkspace(bytes, m_builder, m_options.stop);
        m_walker.countReadFile();
        m_hasDemoWorkspace = m_hasDemoWorkspace || workspaceManifest.isDemo;
        m_savedNodeCount = m_builder.metadata().nodes.size();
        m_metadataHistory.takeFromWorkspace(m_builder.metadata(), workspaceManifest.sources);
        for (const SourceInfo& source : workspaceManifest.sources)
            m_savedSourceNames.insert(source.name);
        m_states.push_back({item.name, workspaceManifest.state});
        if (m_states.size() > 1)
            return;
        m_workspaceSourceCount = workspaceManifest.sources.size();
        m_workspaceRunCount = workspaceManifest.runCount;
        m_declaredZone = workspaceManifest.zone;
        if (workspaceManifest.isZoneGuessed)
            m_guessedWorkspaceZone = workspaceManifest.zone;
        if (!m_options.zone.isValid() && workspaceManifest.zone.isValid())
            m_zone = workspaceManifest.zone;
    }

    void applyManifest(LoadOptions& options)
    {
        if (!m_manifest->cluster.isEmpty())
            options.cluster = m_manifest->cluster;
        if (!m_manifest->zone.isValid())
            return;
        m_declaredZone = m_manifest->zone;
        if (!currentSource().zone.isValid() && !m_options.zone.isValid())
            options.zone = m_manifest->zone;
    }

    void rejectContent(const InputFile& item, const UnsupportedContent& content)
    {
        if (item.isInCollection)
            return m_walker.skipFile(item, content.description);
        if (!content.tool.isEmpty())
            throw NotAnExportError(
                QStringLiteral("%1: it is %2, not an export of job records. The export assistant gives "
                               "the sacct command that writes one.")
                    .arg(item.name, content.description),
                content.tool);
        if (!content.advice.isEmpty())
            throw InputError(QStringLiteral("it is %1. %2").arg(content.description, content.advice));
        throw InputError(
            QStringLiteral("it is %1. Expected sacct's output, a dump of slurmdbd's database, or a list of "
                           "nodes or accounts.")
                .arg(content.description));
    }

    std::vector<Source> m_sources;
    const LoadOptions& m_options;
    QTimeZone m_zone;
    QTimeZone m_declaredZone; ///< the last zone that a source declared
    QTimeZone m_guessedWorkspaceZone;
    std::optional<ExportManifest> m_manifest;
    std::vector<StoredState> m_states;
    QSet<QString> m_savedSourceNames;
    std::size_t m_savedNodeCount = 0;
    MetadataHistory m_metadataHistory;
    std::size_t m_workspaceSourceCount = 0;
    Row m_workspaceRunCount = 0;
    bool m_hasDemoWorkspace = false;
    DatasetBuilder m_builder;
    TextMapper m_textMapper;
    InputWalker m_walker;
    std::size_t m_sourceIndex = 0;
};

} // namespace

Source parseSourceArgument(const QString& argument)
{
    if (argument == "-")
        return {.kind = Source::Kind::StandardInput};
    if (isDatabaseUrl(argument))
        return {.kind = Source::Kind::Database, .login = parseDatabaseUrl(argument)};
    return {.path = argument};
}

LoadedSources loadSources(const std::vector<Source>& sources, const LoadOptions& options)
{
    return Loader(sources, options).run();
}

} // namespace corehours
