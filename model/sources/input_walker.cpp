// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/input_walker.h"

#include "model/sources/transport/archive_stream.h"
#include "model/sources/transport/gzip_stream.h"
#include "model/sources/transport/pipe_device.h"
#include "model/sources/transport/zstd_stream.h"

#include <QBuffer>
#include <QDirIterator>
#include <QFile>

namespace corehours {
namespace {

constexpr int maxArchiveDepth = 4;

QStringList listFilesRecursively(const QString& directory, const std::stop_token& stop)
{
    QStringList paths;
    for (QDirIterator files(directory, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        throwIfStopped(stop);
        paths += files.next();
    }
    paths.sort();
    return paths;
}

} // namespace

InputWalker::InputWalker(const std::vector<Source>& sources, const LoadOptions& options, DatasetBuilder& builder,
                         ContentReader readContent)
    : m_sources(sources), m_options(options), m_builder(builder), m_readContent(std::move(readContent))
{
    for (const Source& source : m_sources) {
        QStringList& paths = m_paths.emplace_back();
        if (source.kind == Source::Kind::Path)
            paths = QFileInfo(source.path).isDir() ? listFilesRecursively(source.path, m_options.stop)
                                                   : QStringList(source.path);
        for (const QString& path : paths)
            m_totalBytes += QFileInfo(path).size();
        m_totalBytes += source.content.size();
    }
}

void InputWalker::readSource(std::size_t sourceIndex)
{
    const Source& source = m_sources[sourceIndex];
    if (source.kind == Source::Kind::StandardInput) {
        PipeDevice input({}, m_options.stop);
        readDevice(input, {"standard input"}, "/dev/stdin");
    } else if (source.kind == Source::Kind::Pasted) {
        QBuffer buffer;
        buffer.setData(source.content);
        buffer.open(QIODevice::ReadOnly);
        readDevice(buffer, {pastedSourceName});
    } else if (QFileInfo(source.path).isDir()) {
        readCollection({source.path}, "folder", [&] {
            for (const QString& path : m_paths[sourceIndex])
                readFile({path, true});
        });
    } else {
        readFile({source.path});
    }
}

void InputWalker::skipFile(const InputFile& file, const QString& description)
{
    m_skippedFiles.emplace_back(file.name, description);
}

void InputWalker::reportProgress(double fraction, const QString& activity) const
{
    throwIfStopped(m_options.stop);
    if (m_options.progress)
        m_options.progress(fraction, activity);
}

/// Returns true if the data of the file at `absolutePath` needs no reading, because a workspace holds it or it was
/// read as another source.
bool InputWalker::skipKnownFile(const QString& absolutePath, bool isInCollection)
{
    if (const auto saved = m_options.savedFiles.find(absolutePath);
        saved != m_options.savedFiles.end() && getFileVersion(absolutePath).value_or(saved->second) == saved->second)
        m_inputFiles.insert(*saved);
    else if (!isInCollection || !m_inputFiles.contains(absolutePath))
        return false;
    ++m_readFileCount;
    return true;
}

void InputWalker::readFile(const InputFile& item)
{
    const QString absolutePath = QFileInfo(item.name).absoluteFilePath();
    if (skipKnownFile(absolutePath, item.isInCollection))
        return;
    QFile file(item.name);
    if (!file.exists())
        throw NamedInputError(item.name, "there is no such file or folder.");
    if (!QFileInfo(file).isFile()) {
        PipeDevice pipe(item.name, m_options.stop);
        return readDevice(pipe, item);
    }
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw NamedInputError(item.name, QStringLiteral("the file cannot be opened (%1).").arg(file.errorString()));
    readDevice(file, item, absolutePath);
}

/// `path` identifies the file behind `device`, if there is one.
void InputWalker::readDevice(QIODevice& device, const InputFile& item, const QString& path)
{
    const QString activity = QStringLiteral("Reading %1").arg(QFileInfo(item.name).fileName());
    const bool hasKnownSize = !device.isSequential();
    const qint64 initialReadBytes = m_readBytes;
    DeviceStream bytes(device, [&](std::size_t count) {
        m_readBytes += qint64(count);
        reportProgress(hasKnownSize ? std::min(1.0, double(m_readBytes) / double(m_totalBytes + 1)) : -1, activity);
    });
    const std::size_t initialSkippedCount = m_skippedFiles.size();
    const std::size_t initialFileCount = m_readFileCount;
    const std::optional<FileVersion> version = getFileVersion(path);
    readStream(bytes, item);
    if (version && (m_readFileCount > initialFileCount || m_skippedFiles.size() == initialSkippedCount))
        m_inputFiles[path] = *version;
    m_readBytes = initialReadBytes + (hasKnownSize ? device.size() : 0);
}

/// Removes one layer of compression, archiving or encoding from `stream`, or reads its content if there is none.
void InputWalker::readStream(ByteStream& stream, const InputFile& item)
try {
    throwIfStopped(m_options.stop);
    PeekableStream bytes(stream);
    const std::string_view head = bytes.peek();
    if (item.depth > maxArchiveDepth)
        throw InputError(
            QStringLiteral("archive nesting depth %1 exceeds the maximum of %2.").arg(item.depth).arg(maxArchiveDepth));
    if (GzipStream::isGzip(head)) {
        GzipStream content(bytes);
        return readDecompressed(content, item);
    }
    if (ZstdStream::isZstd(head)) {
        ZstdStream content(bytes);
        return readDecompressed(content, item);
    }
    if (ArchiveStream::matchesLayer(head, ArchiveStream::Layer::Compression)) {
        ArchiveStream content(bytes, ArchiveStream::Layer::Compression);
        if (content.openNextFile())
            return readDecompressed(content, item);
        PeekableStream emptyContent(bytes); // libarchive has consumed it
        return m_readContent(emptyContent, item);
    }
    if (ArchiveStream::matchesLayer(head, ArchiveStream::Layer::Archive))
        return readArchive(bytes, item);
    if (const auto encoding = QStringConverter::encodingForData(QByteArrayView(head.data(), qsizetype(head.size())))) {
        TranscodingStream transcoded(bytes, *encoding);
        PeekableStream text(transcoded);
        return m_readContent(text, item);
    }
    m_readContent(bytes, item);
} catch (const InputError& error) {
    if (typeid(error) != typeid(InputError))
        throw;
    throw NamedInputError(item.name, error.message());
}

void InputWalker::readDecompressed(ByteStream& content, const InputFile& item)
{
    const std::size_t initialFileCount = m_readFileCount;
    readStream(content, {item.name, item.isInCollection, item.depth + 1});
    // Drains the stream to verify the trailing checksum, which the reader may not have reached.
    std::vector<char> discardBuffer(PeekableStream::headBytes);
    while (m_readFileCount > initialFileCount && content.read(discardBuffer) > 0)
        throwIfStopped(m_options.stop);
}

void InputWalker::readArchive(ByteStream& bytes, const InputFile& item)
{
    ArchiveStream archive(bytes, ArchiveStream::Layer::Archive);
    readCollection(item, "archive", [&] {
        while (const std::optional<QString> file = archive.openNextFile())
            readStream(archive, {item.name + '/' + QDir::cleanPath(*file), true, item.depth + 1});
    });
}

/// Calls `readFiles` and lists the unsupported files in the import report. Throws if no file was read.
void InputWalker::readCollection(const InputFile& item, const QString& kind, const std::function<void()>& readFiles)
{
    if (item.isInCollection)
        return readFiles();
    const std::size_t initialFileCount = m_readFileCount;
    readFiles();
    const auto skippedFiles = std::exchange(m_skippedFiles, {});
    if (m_readFileCount == initialFileCount) {
        const bool isWorkbook = std::ranges::any_of(skippedFiles, [](const auto& file) {
            return file.first.endsWith("/xl/workbook.xml") || file.first.endsWith("/content.xml");
        });
        throw NamedInputError(item.name, isWorkbook ? "it is a spreadsheet or another office file. Save it as CSV."
                                                    : "the " + kind + " holds no jobs, nodes or accounts.");
    }
    if (skippedFiles.empty())
        return;
    SourceInfo& info = m_builder.beginSource(item.name);
    info.format = kind;
    for (const auto& [name, description] : skippedFiles)
        info.addNote(ImportNote::Severity::Notice, "a file was not read, as it is " + description, name);
}

} // namespace corehours
