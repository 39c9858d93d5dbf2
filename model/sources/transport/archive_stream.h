// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/transport/byte_stream.h"

#include <QString>

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct archive;

namespace corehours {

/// Reads the files of a tar or zip archive in sequence, or the single stream of a bzip2 or xz file.
class ArchiveStream : public ByteStream {
public:
    enum class Layer { Compression, Archive };

    static bool matchesLayer(std::string_view head, Layer layer);

    ArchiveStream(ByteStream& source, Layer layer);

    /// Advances to the next regular file and returns its name, or nullopt at the end. Throws like read().
    std::optional<QString> openNextFile();

    /// Reads from the current file. Throws InputError if the source is corrupt or truncated.
    std::size_t read(std::span<char> buffer) override;

private:
    using Handle = std::unique_ptr<archive, int (*)(archive*)>;

    static Handle makeHandle(Layer layer);
    void requireTarEndMarker() const;
    void requireAllZipEntries();
    void rejectTrailingData();
    std::size_t fillBlock();
    std::ptrdiff_t readSourceBlock(const void** block) noexcept;
    [[noreturn]] void throwReadError() const;

    ByteStream& m_source;
    Layer m_layer;
    std::vector<char> m_block;
    std::int64_t m_sourceBytes = 0;
    std::int64_t m_unpaddedSourceBytes = 0; ///< up to the last nonzero byte that was read
    bool m_isSourceAtEnd = false;
    bool m_isZip = false;
    std::string m_zipTail; ///< the last two blocks that were read
    std::size_t m_entryCount = 0;
    std::exception_ptr m_sourceException;
    Handle m_archive;
};

/// Reads `source` to its end through `block`. Throws InputError unless `unreadBytes` and the rest are zeros, with which
/// a tape or block device pads a file.
void skipZeroPadding(std::span<const char> unreadBytes, ByteStream& source, std::span<char> block);

/// Throws InputError. The message includes `detail`, the decompressor's error text, unless it is null.
[[noreturn]] void throwDecompressionError(const char* detail);

} // namespace corehours
