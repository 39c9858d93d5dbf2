// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/line_chunk_reader.h"

#include "model/sources/formats/sacct_text/line_splitter.h"
#include "model/support/errors.h"

#include <algorithm>

namespace corehours::sacct {

LineChunkReader::LineChunkReader(ByteStream& stream, std::size_t chunkBytes, const TextNormalizer& normalizer)
    : m_stream(stream), m_chunkBytes(std::clamp<std::size_t>(chunkBytes, 1, maxLineBytes)), m_normalizer(normalizer)
{
}

std::optional<std::string_view> LineChunkReader::readChunk(std::vector<char>& buffer)
{
    std::size_t size = m_partialLine.size();
    std::size_t completeBytes = 0;
    ensureCapacity(buffer, size);
    std::ranges::copy(m_partialLine, buffer.begin());
    while (completeBytes == 0 && !m_isAtEnd) {
        ensureCapacity(buffer, size);
        const std::span<char> newBytes(&buffer[size], m_stream.read({&buffer[size], m_chunkBytes}));
        m_normalizer.normalizeLineEndings(newBytes);
        const std::string_view text(newBytes.data(), newBytes.size());
        if (size + std::min(text.find('\n'), text.size()) > maxLineBytes)
            throw InputError(QStringLiteral("a line is longer than %1 MiB.").arg(maxLineBytes >> 20));
        if (const std::size_t lastNewline = text.rfind('\n'); lastNewline != std::string_view::npos)
            completeBytes = size + lastNewline + 1;
        size += text.size();
        m_isAtEnd = text.size() < m_chunkBytes;
    }
    if (completeBytes == 0 && size > 0) {
        m_isFinalNewlineMissing = true;
        buffer[size++] = '\n';
        completeBytes = size;
    }
    m_partialLine.assign(buffer.data() + completeBytes, size - completeBytes);
    if (completeBytes == 0)
        return std::nullopt;
    return m_normalizer.stripFormatting({buffer.data(), completeBytes});
}

void LineChunkReader::ensureCapacity(std::vector<char>& buffer, std::size_t usedBytes) const
{
    if (buffer.size() <= usedBytes + m_chunkBytes)
        buffer.resize(2 * usedBytes + m_chunkBytes + 4096);
}

} // namespace corehours::sacct
