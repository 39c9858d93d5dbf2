// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/transport/stream_adapters.h"

#include "model/support/errors.h"

namespace corehours {

DeviceStream::DeviceStream(QIODevice& device, std::function<void(std::size_t)> onRead)
    : m_device(device), m_onRead(std::move(onRead))
{
}

std::size_t DeviceStream::read(std::span<char> buffer)
{
    std::size_t filledBytes = 0;
    while (filledBytes < buffer.size()) {
        const qint64 count = m_device.read(buffer.data() + filledBytes, qint64(buffer.size() - filledBytes));
        if (count < 0)
            throw InputError(QStringLiteral("reading failed: %1").arg(m_device.errorString()));
        if (count == 0)
            break;
        filledBytes += std::size_t(count);
    }
    m_onRead(filledBytes);
    return filledBytes;
}

std::string_view PeekableStream::peek(std::size_t size)
{
    const std::size_t bufferedBytes = m_lookahead.size();
    if (bufferedBytes < m_position + size) {
        m_lookahead.resize(m_position + size);
        m_lookahead.resize(bufferedBytes + m_source.read(std::span(m_lookahead).subspan(bufferedBytes)));
    }
    return std::string_view(m_lookahead).substr(m_position, size);
}

std::size_t PeekableStream::read(std::span<char> buffer)
{
    const std::size_t copiedBytes = m_lookahead.copy(buffer.data(), buffer.size(), m_position);
    m_position += copiedBytes;
    return copiedBytes == buffer.size() ? copiedBytes : copiedBytes + m_source.read(buffer.subspan(copiedBytes));
}

std::size_t TranscodingStream::read(std::span<char> buffer)
{
    QByteArray raw;
    while (std::size_t(m_utf8Buffer.size()) < buffer.size()) {
        raw.resize(PeekableStream::headBytes);
        raw.resize(qsizetype(m_source.read({raw.data(), std::size_t(raw.size())})));
        if (raw.isEmpty())
            break;
        const QString text = m_decoder(raw);
        m_utf8Buffer += QByteArray(m_encoder(text));
    }
    const std::size_t count = std::min(buffer.size(), std::size_t(m_utf8Buffer.size()));
    std::copy_n(m_utf8Buffer.constData(), count, buffer.data());
    m_utf8Buffer.remove(0, qsizetype(count));
    return count;
}

} // namespace corehours
