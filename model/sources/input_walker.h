// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"
#include "model/sources/source.h"
#include "model/sources/transport/stream_adapters.h"
#include "model/support/errors.h"

namespace corehours {

/// A file, or a file in an archive.
struct InputFile {
    QString name;
    bool isInCollection = false; ///< in a directory or an archive, where unsupported files are skipped
    int depth = 0;
};

/// An InputError that already names its source.
class NamedInputError : public InputError {
public:
    NamedInputError(const QString& name, const QString& cause) : InputError(name + ": " + cause) {}
};

/// Traverses the directories, archives, compression and text encodings of sources, and reports progress.
class InputWalker {
public:
    /// Receives the content of each file. It calls countReadFile() or skipFile() if the file has or lacks data.
    using ContentReader = std::function<void(PeekableStream& bytes, const InputFile& file)>;

    InputWalker(const std::vector<Source>& sources, const LoadOptions& options, DatasetBuilder& builder,
                ContentReader readContent);

    /// Reads `sources[sourceIndex]`, which is a path, standard input or pasted text.
    void readSource(std::size_t sourceIndex);

    void countReadFile() { ++m_readFileCount; }

    /// Lists `file`, which is in a collection, in the import report. `description` completes "it is ...".
    void skipFile(const InputFile& file, const QString& description);

    void reportProgress(double fraction, const QString& activity) const;

    /// Every file that supplied data, as it was before reading.
    const FileVersions& inputFiles() const { return m_inputFiles; }

private:
    bool skipKnownFile(const QString& absolutePath, bool isInCollection);
    void readFile(const InputFile& item);
    void readDevice(QIODevice& device, const InputFile& item, const QString& path = {});
    void readStream(ByteStream& stream, const InputFile& item);
    void readDecompressed(ByteStream& content, const InputFile& item);
    void readArchive(ByteStream& bytes, const InputFile& item);
    void readCollection(const InputFile& item, const QString& kind, const std::function<void()>& readFiles);

    const std::vector<Source>& m_sources;
    const LoadOptions& m_options;
    DatasetBuilder& m_builder;
    ContentReader m_readContent;
    FileVersions m_inputFiles;
    std::vector<QStringList> m_paths; ///< by source
    qint64 m_totalBytes = 0;
    qint64 m_readBytes = 0;
    std::size_t m_readFileCount = 0;
    std::vector<std::pair<QString, QString>> m_skippedFiles; ///< names and descriptions
};

} // namespace corehours
