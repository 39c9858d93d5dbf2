// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/workspace/workspace_reader.h"

#include "model/support/parallel.h"

#include <QFile>
#include <QFileInfo>

namespace corehours {
namespace {

/// The number of valid values of the enum T, for validating saved columns.
template <class T>
constexpr std::uint64_t savedValueCount = 0;
template <>
constexpr std::uint64_t savedValueCount<Flag> = std::uint64_t(Flag::Yes) + 1;
template <>
constexpr std::uint64_t savedValueCount<IdKind> = std::uint64_t(IdKind::Component) + 1;
template <>
constexpr std::uint64_t savedValueCount<MemoryBasis> = std::uint64_t(MemoryBasis::PerCpu) + 1;
template <>
constexpr std::uint64_t savedValueCount<Fallbacks> = 2 * std::uint64_t(Fallbacks::RequestedGpus);

template <class T>
void requireValuesBelow(const Column<T>& column, std::uint64_t limit, const QString& name)
{
    T maxValue{};
    for (std::size_t row = 0; row < column.size(); ++row) {
        maxValue = std::max(maxValue, column[row]);
        if (column.isAllUnknown())
            break;
    }
    if (column.size() > 0 && std::uint64_t(maxValue) >= limit)
        throw CorruptWorkspaceError(name.toStdString() + " contains the value " +
                                    std::to_string(std::uint64_t(maxValue)) + "; expected less than " +
                                    std::to_string(limit));
}

class WorkspaceUnpacker {
public:
    WorkspaceUnpacker(const WorkspaceParts& parts, const WorkspaceManifest& manifest, const std::stop_token& stop)
        : m_parts(parts), m_manifest(manifest), m_stop(stop)
    {
    }

    MergedRecords unpack(Dictionaries& dictionaries)
    {
        parallelFor(dictionaryDescriptors.size(), [&](std::size_t dictionaryIndex) {
            readDictionary(dictionaryIndex, dictionaries.*dictionaryDescriptors[dictionaryIndex].dictionary);
        });
        MergedRecords records{{}, {}, m_manifest.metadata, m_manifest.sources, m_manifest.coverage};
        std::vector<std::function<void()>> tasks;
        const auto makeColumnReader = [&](const char* group, Row rowCount) {
            return [this, &tasks, group, rowCount](const ColumnDescriptor& descriptor, auto& column) {
                tasks.emplace_back(
                    [this, &column, group, &descriptor, rowCount] { readColumn(column, group, descriptor, rowCount); });
            };
        };
        forEachStepField(makeColumnReader("steps", m_manifest.stepCount), records.steps);
        forEachRunField(makeColumnReader("runs", m_manifest.runCount), records.runs);
        runInParallel(tasks);
        requireValuesBelow(records.runs.source, records.sources.size(), "runs/source");
        requireValuesBelow(records.steps.run, m_manifest.runCount, "steps/run");
        return records;
    }

private:
    QByteArray readPart(const QString& name) const
    {
        throwIfStopped(m_stop);
        const auto size = m_manifest.partSizes.find(name);
        return size == m_manifest.partSizes.end() ? QByteArray() : decompressPart(m_parts, name, size->second);
    }

    void readDictionary(std::size_t dictionaryIndex, Dictionary& dictionary)
    {
        const QString name = makeWorkspacePartName("texts", dictionaryDescriptors[dictionaryIndex].storedName);
        const QByteArray bytes = readPart(name);
        std::vector<Code>& codes = m_codeMappings[dictionaryIndex];
        codes.push_back(Code::None);
        for (std::string_view remaining(bytes.data(), std::size_t(bytes.size())); !remaining.empty();) {
            std::uint32_t length = 0;
            remaining.copy(reinterpret_cast<char*>(&length), sizeof length);
            if (remaining.size() < sizeof length + length)
                throw CorruptWorkspaceError(name.toStdString() + " is cut short");
            codes.push_back(dictionary.intern(remaining.substr(sizeof length, length)));
            m_needsRemapping[dictionaryIndex] =
                m_needsRemapping[dictionaryIndex] || toIndex(codes.back()) != codes.size() - 1;
            remaining.remove_prefix(sizeof length + length);
        }
    }

    template <class T>
    void readColumn(Column<T>& column, const char* group, const ColumnDescriptor& descriptor, Row rowCount) const
    {
        const QString name = makeWorkspacePartName(group, descriptor.storedName);
        throwIfStopped(m_stop);
        const auto sizeEntry = m_manifest.partSizes.find(name);
        const std::size_t byteCount =
            sizeEntry == m_manifest.partSizes.end() ? 0 : getDecompressedSize(m_parts, name, sizeEntry->second);
        const std::size_t width = rowCount == 0 ? 0 : byteCount / rowCount;
        if (width > sizeof(T) || width * rowCount != byteCount)
            throw CorruptWorkspaceError(name.toStdString() + " has " + std::to_string(byteCount) +
                                        " bytes, which is invalid for " + std::to_string(rowCount) + " rows");
        PackedIntegers packed(rowCount, unsigned(width));
        if (sizeEntry != m_manifest.partSizes.end())
            decompressPartInto(m_parts, name, packed.writableBytes());
        column = Column<T>(std::move(packed));
        if constexpr (std::is_same_v<T, Code>) {
            const std::size_t dictionaryIndex = getDictionaryIndex(descriptor.dictionary);
            const std::vector<Code>& codes = m_codeMappings.at(dictionaryIndex);
            requireValuesBelow(column, codes.size(), name);
            if (m_needsRemapping[dictionaryIndex])
                column = Column<Code>::generate(rowCount, [&](std::size_t row) { return codes[toIndex(column[row])]; });
        } else if constexpr (std::is_enum_v<T>) {
            static_assert(savedValueCount<T> > 0);
            requireValuesBelow(column, savedValueCount<T>, name);
        }
    }

    const WorkspaceParts& m_parts;
    const WorkspaceManifest& m_manifest;
    const std::stop_token& m_stop;
    std::array<std::vector<Code>, dictionaryDescriptors.size()>
        m_codeMappings; ///< from the file's codes to the builder's
    std::array<bool, dictionaryDescriptors.size()> m_needsRemapping = {};
};

WorkspaceManifest unpackWorkspace(const WorkspaceParts& parts, DatasetBuilder& builder, const std::stop_token& stop)
{
    constexpr std::uint64_t maxManifestBytes = 1 << 30;
    WorkspaceManifest manifest = WorkspaceManifest::fromJson(decompressPart(parts, "manifest", maxManifestBytes));
    builder.addMerged(WorkspaceUnpacker(parts, manifest, stop).unpack(builder.dictionaries()));
    return manifest;
}

} // namespace

bool isWorkspaceFile(const QString& path)
{
    constexpr qint64 headerBytes = 100;
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           hasWorkspaceHeader(file.read(headerBytes).toStdString());
}

WorkspaceManifest readWorkspace(const QString& path, DatasetBuilder& builder, const std::stop_token& stop)
try {
    // An absolute path cannot be one of SQLite's special names, such as `:memory:`.
    return unpackWorkspace(readWorkspaceParts(QFileInfo(path).absoluteFilePath()), builder, stop);
} catch (const CorruptWorkspaceError& error) {
    throw makeDamagedWorkspaceError(error);
}

InputError makeDamagedWorkspaceError(const CorruptWorkspaceError& cause)
{
    return InputError(QString("the workspace is damaged (%1). Open a backup, or the exports that it was made from.")
                          .arg(cause.what()));
}

WorkspaceManifest readWorkspace(ByteStream& bytes, DatasetBuilder& builder, const std::stop_token& stop)
try {
    return unpackWorkspace(readWorkspaceParts(bytes), builder, stop);
} catch (const CorruptWorkspaceError& error) {
    throw makeDamagedWorkspaceError(error);
}

} // namespace corehours
