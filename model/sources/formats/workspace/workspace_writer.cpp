// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/workspace/workspace_writer.h"

#include "model/sources/formats/workspace/workspace_manifest.h"
#include "model/sources/formats/workspace/workspace_parts.h"
#include "model/support/parallel.h"

#include <QDir>
#include <QTemporaryFile>

namespace corehours {
namespace {

/// Serializes each string after the empty one as a four-byte length followed by its UTF-8 bytes.
std::string serializeDictionary(const Dictionary& dictionary)
{
    std::string bytes;
    for (std::size_t code = 1; code < dictionary.size(); ++code) {
        const auto length = std::uint32_t(dictionary[Code(code)].size());
        bytes.append(reinterpret_cast<const char*>(&length), sizeof length).append(dictionary[Code(code)]);
    }
    return bytes;
}

WorkspaceParts packWorkspace(const Dataset& data, const QJsonObject& state)
{
    WorkspaceManifest manifest{data.size(),   data.steps.size(), {},    data.zone,         data.isDemo, data.sources,
                               data.metadata, data.coverage,     state, data.isZoneGuessed};
    WorkspaceParts parts;
    std::vector<std::function<void()>> tasks;
    const auto addPart = [&](const QString& name, std::span<const char> bytes) {
        if (bytes.empty())
            return;
        manifest.partSizes[name] = bytes.size();
        tasks.emplace_back([frame = &parts[name], bytes] { *frame = compressPart(bytes); });
    };
    std::array<std::string, dictionaryDescriptors.size()> serializedDictionaries;
    for (std::size_t dictionaryIndex = 0; dictionaryIndex < dictionaryDescriptors.size(); ++dictionaryIndex) {
        serializedDictionaries[dictionaryIndex] =
            serializeDictionary((*data.dictionaries).*dictionaryDescriptors[dictionaryIndex].dictionary);
        addPart(makeWorkspacePartName("texts", dictionaryDescriptors[dictionaryIndex].storedName),
                serializedDictionaries[dictionaryIndex]);
    }
    const auto makeColumnWriter = [&](const char* group) {
        return [&addPart, group](const ColumnDescriptor& descriptor, const auto& column) {
            addPart(makeWorkspacePartName(group, descriptor.storedName), column.packed().bytes());
        };
    };
    forEachRunField(makeColumnWriter("runs"), data.runs);
    forEachStepField(makeColumnWriter("steps"), data.steps);
    runInParallel(tasks);
    const QByteArray json = manifest.toJson();
    parts["manifest"] = compressPart({json.data(), std::size_t(json.size())});
    return parts;
}

} // namespace

void writeWorkspaceFile(QIODevice& file, const Dataset& data, const QJsonObject& state)
{
    const WorkspaceParts parts = packWorkspace(data, state);
    // SQLite writes only to a file that it opens itself. The file is unlinked once open, so a killed process leaves
    // none.
    QTemporaryFile temporaryFile;
    if (!temporaryFile.open())
        throw InputError(
            QString("Cannot create a temporary file in %1: %2").arg(QDir::tempPath(), temporaryFile.errorString()));
    writeWorkspaceParts(temporaryFile.fileName(), parts, [&] { QFile::remove(temporaryFile.fileName()); });
    constexpr qint64 blockBytes = 1 << 20;
    for (qint64 remainingBytes = temporaryFile.size(); remainingBytes > 0;) {
        const QByteArray block = temporaryFile.read(blockBytes);
        if (block.isEmpty())
            throw InputError(
                QString("%1 could not be read back: %2").arg(temporaryFile.fileName(), temporaryFile.errorString()));
        if (file.write(block) != block.size())
            throw InputError("The workspace could not be written: " + file.errorString());
        remainingBytes -= block.size();
    }
}

} // namespace corehours
