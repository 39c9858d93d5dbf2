// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/transport/archive_stream.h"

#include "model/support/errors.h"

#include <QtEndian>

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>

namespace corehours {

ArchiveStream::Handle ArchiveStream::makeHandle(Layer layer)
{
    Handle handle(archive_read_new(), archive_read_free);
    if (layer == Layer::Archive) {
        archive_read_support_format_tar(handle.get());
        archive_read_set_format_option(handle.get(), "tar", "read_concatenated_archives", "1");
        archive_read_support_format_zip_streamable(handle.get());
    } else {
        // Enabled individually, because some of libarchive's other filters run external programs.
        archive_read_support_filter_bzip2(handle.get());
        archive_read_support_filter_xz(handle.get());
    }
    archive_read_support_format_raw(handle.get());
    archive_read_support_format_empty(handle.get());
    return handle;
}

bool ArchiveStream::matchesLayer(std::string_view head, Layer layer)
{
    if (head.empty())
        return false;
    const Handle handle = makeHandle(layer);
    archive_entry* entry = nullptr;
    return archive_read_open_memory(handle.get(), head.data(), head.size()) != ARCHIVE_OK ||
           archive_read_next_header(handle.get(), &entry) != ARCHIVE_OK ||
           archive_filter_code(handle.get(), 0) != ARCHIVE_FILTER_NONE ||
           archive_format(handle.get()) != ARCHIVE_FORMAT_RAW;
}

ArchiveStream::ArchiveStream(ByteStream& source, Layer layer)
    : m_source(source), m_layer(layer), m_block(std::size_t(64) * 1024), m_archive(makeHandle(layer))
{
    const auto readBlock = [](archive*, void* self, const void** block) -> la_ssize_t {
        return static_cast<ArchiveStream*>(self)->readSourceBlock(block);
    };
    if (archive_read_open(m_archive.get(), this, nullptr, readBlock, nullptr) != ARCHIVE_OK)
        throwReadError();
}

std::optional<QString> ArchiveStream::openNextFile()
{
    for (;;) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_archive.get(), &entry);
        if (status == ARCHIVE_EOF) {
            requireTarEndMarker();
            requireAllZipEntries();
            return std::nullopt;
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            throwReadError();
        ++m_entryCount;
        if (archive_entry_filetype(entry) == AE_IFREG)
            return QString::fromUtf8(archive_entry_pathname(entry));
    }
}

std::size_t ArchiveStream::read(std::span<char> buffer)
{
    std::size_t filledBytes = 0;
    while (filledBytes < buffer.size()) {
        const la_ssize_t count =
            archive_read_data(m_archive.get(), buffer.data() + filledBytes, buffer.size() - filledBytes);
        if (count < 0)
            throwReadError();
        if (count == 0) {
            if (m_layer == Layer::Compression)
                rejectTrailingData();
            break;
        }
        filledBytes += std::size_t(count);
    }
    return filledBytes;
}

/// libarchive accepts a tar archive that ends between two members, without its block of zeros.
void ArchiveStream::requireTarEndMarker() const
{
    const bool isTar = (archive_format(m_archive.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (isTar && archive_filter_bytes(m_archive.get(), 0) == archive_read_header_position(m_archive.get()))
        throwDecompressionError("the tar archive has no end-of-archive marker");
}

/// libarchive skips an entry whose header is corrupt, so this compares the count in the end-of-central-directory
/// record.
void ArchiveStream::requireAllZipEntries()
{
    constexpr std::size_t recordBytes = 22;
    constexpr std::size_t entryCountOffset = 10;
    constexpr quint16 zip64EntryCount = 0xffff;
    if (!m_isZip)
        return;
    while (!m_isSourceAtEnd)
        fillBlock();
    const std::size_t offset = m_zipTail.rfind("PK\5\6");
    if (offset == std::string::npos || offset + recordBytes > m_zipTail.size())
        throwDecompressionError("the zip archive has no end-of-central-directory record");
    const auto expectedCount = qFromLittleEndian<quint16>(m_zipTail.data() + offset + entryCountOffset);
    if (expectedCount != zip64EntryCount && m_entryCount < expectedCount)
        throwDecompressionError("the zip archive lists more entries than can be read");
}

/// libarchive stops without an error at a bzip2 stream whose header is truncated or corrupt. Zero padding is valid.
void ArchiveStream::rejectTrailingData()
{
    const std::int64_t consumedBytes = archive_filter_bytes(m_archive.get(), -1);
    while (!m_isSourceAtEnd && m_unpaddedSourceBytes <= consumedBytes)
        fillBlock();
    if (m_unpaddedSourceBytes > consumedBytes)
        throwDecompressionError("the data after the last complete stream is not a valid stream");
}

std::size_t ArchiveStream::fillBlock()
{
    const std::string_view block(m_block.data(), m_source.read(m_block));
    if (const std::size_t lastIndex = block.find_last_not_of('\0'); lastIndex != std::string_view::npos)
        m_unpaddedSourceBytes = m_sourceBytes + std::int64_t(lastIndex) + 1;
    m_isZip |= m_sourceBytes == 0 && block.starts_with("PK\3\4");
    if (m_isZip)
        m_zipTail.erase(0, m_zipTail.size() - std::min(m_zipTail.size(), m_block.size())).append(block);
    m_sourceBytes += std::int64_t(block.size());
    m_isSourceAtEnd = block.size() < m_block.size();
    return block.size();
}

std::ptrdiff_t ArchiveStream::readSourceBlock(const void** block) noexcept
{
    // An exception must not unwind through libarchive.
    try {
        *block = m_block.data();
        return std::ptrdiff_t(fillBlock());
    } catch (...) {
        m_sourceException = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

void ArchiveStream::throwReadError() const
{
    if (m_sourceException)
        std::rethrow_exception(m_sourceException);
    throwDecompressionError(archive_error_string(m_archive.get()));
}

void skipZeroPadding(std::span<const char> unreadBytes, ByteStream& source, std::span<char> block)
{
    for (; !unreadBytes.empty(); unreadBytes = block.first(source.read(block))) {
        if (std::ranges::any_of(unreadBytes, std::identity()))
            throwDecompressionError("the data after the last complete stream is not a valid stream");
    }
}

void throwDecompressionError(const char* detail)
{
    throw InputError(QStringLiteral("the compressed data is damaged or cut short%1. Copy the file again.")
                         .arg(detail ? QStringLiteral(" (%1)").arg(detail) : QString()));
}

} // namespace corehours
