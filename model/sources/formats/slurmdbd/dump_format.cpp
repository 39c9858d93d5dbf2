// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/dump_format.h"

#include "model/sources/formats/slurmdbd/database_importer.h"
#include "model/sources/formats/slurmdbd/dump_row_parser.h"
#include "model/support/errors.h"
#include "model/support/ordered_pipeline.h"

#include <QRegularExpression>

namespace corehours {
namespace slurmdbd {
namespace {

/// Splits a stream into chunks of complete lines.
class DumpChunkReader {
public:
    DumpChunkReader(ByteStream& stream, std::size_t chunkBytes) : m_stream(stream), m_chunkBytes(chunkBytes) {}

    /// Reads the next lines into the start of `buffer`, followed by the parser's padding. Returns an empty span at the
    /// end of the stream.
    std::span<char> readChunk(std::vector<char>& buffer)
    {
        std::size_t size = m_partialLine.size();
        ensureCapacity(buffer, size);
        std::ranges::copy(m_partialLine, buffer.begin());
        m_partialLine.clear();
        while (!m_isAtEnd) {
            if (size > maxDumpLineBytes)
                throw InputError(QStringLiteral("A line is longer than %1 MiB.").arg(maxDumpLineBytes >> 20));
            ensureCapacity(buffer, size + m_chunkBytes);
            const std::string_view newBytes(buffer.data() + size, m_stream.read({buffer.data() + size, m_chunkBytes}));
            m_isAtEnd = newBytes.size() < m_chunkBytes;
            size += newBytes.size();
            if (!m_isAtEnd && newBytes.find('\n') != newBytes.npos) {
                m_partialLine = newBytes.substr(newBytes.rfind('\n') + 1);
                return {buffer.data(), size - m_partialLine.size()};
            }
        }
        return {buffer.data(), size};
    }

    bool isAtEnd() const { return m_isAtEnd; }

private:
    static void ensureCapacity(std::vector<char>& buffer, std::size_t size)
    {
        buffer.resize(std::max(buffer.size(), size + DumpRowParser::padding));
    }

    ByteStream& m_stream;
    std::size_t m_chunkBytes;
    std::string m_partialLine;
    bool m_isAtEnd = false;
};

/// Per-thread worker that parses chunks of a dump; see runOrderedPipeline().
class DumpWorker {
public:
    DumpWorker(DumpChunkReader& chunkReader, DumpScanner& scanner, DatabaseImporter& importer)
        : m_chunkReader(chunkReader), m_scanner(scanner), m_importer(importer), m_decoder(importer.makeDecoder())
    {
    }

    bool take()
    {
        const std::span<char> chunk = m_chunkReader.readChunk(m_buffer);
        m_segmentCount = 0;
        for (std::string_view remaining(chunk.data(), chunk.size()); !remaining.empty();) {
            const std::string_view line = remaining.substr(0, remaining.find('\n'));
            remaining.remove_prefix(std::min(remaining.size(), line.size() + 1));
            if (const DumpScanner::ScanResult rows = m_scanner.scan(line); rows.layout != nullptr) {
                const auto offset = std::size_t(rows.text.data() - chunk.data());
                getOrAddSegment(*rows.layout)
                    .lines.push_back({chunk.subspan(offset, rows.text.size()), m_scanner.lineNumber()});
            }
        }
        if (m_chunkReader.isAtEnd())
            m_scanner.finish();
        return !chunk.empty();
    }

    void process()
    {
        for (TableSegment& segment : activeSegments()) {
            if (segment.layout->table.kind == TableKind::Jobs)
                segment.forEachRow([&](Cells row) { m_decoder.addJob(row, segment.jobs); });
            else if (segment.layout->table.kind == TableKind::Steps)
                segment.forEachRow([&](Cells row) { m_decoder.addStep(row, segment.steps); });
        }
    }

    void commit()
    {
        for (TableSegment& segment : activeSegments()) {
            const Table& table = segment.layout->table;
            if (table.kind == TableKind::Jobs)
                m_importer.addJobs(table, segment.jobs);
            else if (table.kind == TableKind::Steps)
                m_importer.addSteps(table, segment.steps);
            else
                segment.forEachRow([&](Cells row) { m_importer.addRow(table, row); });
        }
    }

private:
    struct Line {
        std::span<char> text;
        std::uint64_t number;
    };

    /// The lines of one table within the chunk.
    struct TableSegment {
        std::shared_ptr<const RowLayout> layout;
        std::vector<Line> lines;
        DecodedJobs jobs;
        DecodedSteps steps;

        template <class Visitor>
        void forEachRow(Visitor visit) const
        {
            DumpRowParser parser(*layout);
            for (const Line& line : lines)
                parser.forEachRow(line.text, line.number, visit);
        }
    };

    std::span<TableSegment> activeSegments() { return {m_segments.data(), m_segmentCount}; }

    TableSegment& getOrAddSegment(const std::shared_ptr<const RowLayout>& layout)
    {
        if (m_segmentCount > 0 && activeSegments().back().layout == layout)
            return activeSegments().back();
        m_segments.resize(std::max(m_segments.size(), ++m_segmentCount));
        TableSegment& segment = activeSegments().back();
        segment.layout = layout;
        segment.lines.clear();
        segment.jobs.clear();
        segment.steps.clear();
        return segment;
    }

    DumpChunkReader& m_chunkReader;
    DumpScanner& m_scanner;
    DatabaseImporter& m_importer;
    RowDecoder m_decoder;
    std::vector<char> m_buffer;
    std::vector<TableSegment> m_segments; ///< reused across chunks to avoid reallocation
    std::size_t m_segmentCount = 0;
};

/// Rows are dumped in key order, so truncation removes the newest jobs, whereas a purge removes the oldest. A single
/// job may have started between the dumps of the two tables; its steps are reported as skipped.
void rejectTruncatedJobTable(const DatabaseImporter& importer)
{
    if (const std::size_t missingJobCount = importer.countJobsBeyondJobTable(); missingJobCount > 1) {
        throw InputError(QStringLiteral("The dump is cut short: it has the steps of %1 jobs that lie beyond the end of "
                                        "its job table. Create it again, without --compact.")
                             .arg(missingJobCount));
    }
}

} // namespace
} // namespace slurmdbd

// Only the first significant line is tested, because a job name or submit line further down could contain SQL.
bool isSlurmdbdDump(std::string_view head)
{
    static const QRegularExpression dumpPattern(QStringLiteral(
        R"(\A(-- (MySQL|MariaDB|phpMyAdmin SQL) [Dd]ump|/\*M?!|SET (@|NAMES |SQL_MODE)|(DROP|CREATE) TABLE |LOCK TABLES )"
        R"(|INSERT (INTO|IGNORE) |REPLACE INTO |CREATE DATABASE ))"));
    // Warnings precede the dump if standard error is redirected to the same file.
    static const QRegularExpression ignoredPattern(QStringLiteral(
        R"(\A(--|\S*(mysqldump|mariadb-dump)(\.exe)?: |Warning: |WARNING: |In order to ensure |Enter password:))"));
    while (!head.empty()) {
        head.remove_prefix(std::min(head.size(), head.find_first_not_of(" \t\r\n")));
        const QString lineStart = toQString(head.substr(0, 256));
        if (dumpPattern.match(lineStart).hasMatch())
            return true;
        if (!ignoredPattern.match(lineStart).hasMatch())
            return false;
        head.remove_prefix(std::min(head.size(), head.find('\n')));
    }
    return false;
}

void readSlurmdbdDump(ByteStream& stream, const ReadContext& context)
{
    using namespace slurmdbd;
    DumpChunkReader chunkReader(stream, context.options.chunkBytes);
    DumpScanner scanner;
    DatabaseImporter importer(context);
    std::vector<DumpWorker> workers;
    for (unsigned count = getThreadCount(); count > 0; --count)
        workers.emplace_back(chunkReader, scanner, importer);
    runOrderedPipeline(workers);
    if (!scanner.hasFooter())
        rejectTruncatedJobTable(importer);
    const unsigned protocol = importer.finish(importer.latestTime(), scanner.schema());

    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("slurmdbd dump");
    scanner.schema().reportMissingParts(protocol, QStringLiteral("The dump lacks"),
                                        QStringLiteral("Create it with the command on the manual's Database page"),
                                        source);
    if (!scanner.hasFooter()) {
        source.addNote(
            ImportNote::Severity::Notice,
            QStringLiteral("The dump has no closing lines, as with --compact, so truncation between two statements "
                           "cannot be detected"));
    }
}

} // namespace corehours
