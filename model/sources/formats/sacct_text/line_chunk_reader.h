// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/text_normalizer.h"
#include "model/sources/transport/byte_stream.h"

#include <optional>
#include <string>
#include <vector>

namespace corehours::sacct {

/// Splits a stream into chunks at the last newline, and carries the partial line over to the next chunk.
class LineChunkReader {
public:
    LineChunkReader(ByteStream& stream, std::size_t chunkBytes, const TextNormalizer& normalizer);

    /// Returns complete lines, which are stored in `buffer`, or nullopt at the end of the stream.
    std::optional<std::string_view> readChunk(std::vector<char>& buffer);

    bool isFinalNewlineMissing() const { return m_isFinalNewlineMissing; }

private:
    void ensureCapacity(std::vector<char>& buffer, std::size_t usedBytes) const;

    ByteStream& m_stream;
    std::size_t m_chunkBytes;
    TextNormalizer m_normalizer;
    std::string m_partialLine;
    bool m_isAtEnd = false;
    bool m_isFinalNewlineMissing = false;
};

} // namespace corehours::sacct
