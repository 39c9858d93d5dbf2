// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/transport/byte_stream.h"

#include <QIODevice>
#include <QStringDecoder>

namespace corehours {

/// Reads an open file, standard input or buffer. Calls `onRead` with the byte count of each read.
class DeviceStream : public ByteStream {
public:
    DeviceStream(QIODevice& device, std::function<void(std::size_t)> onRead);
    std::size_t read(std::span<char> buffer) override;

private:
    QIODevice& m_device;
    std::function<void(std::size_t)> m_onRead;
};

/// Adds lookahead to another stream.
class PeekableStream : public ByteStream {
public:
    static constexpr std::size_t headBytes = std::size_t(64) * 1024;

    explicit PeekableStream(ByteStream& source) : m_source(source) {}

    /// Returns the next `size` bytes, or all that remain, without consuming them. Valid until the next call.
    std::string_view peek(std::size_t size = headBytes);
    std::size_t read(std::span<char> buffer) override;

private:
    ByteStream& m_source;
    std::string m_lookahead;
    std::size_t m_position = 0;
};

/// Converts text that starts with a byte-order mark to UTF-8 without one.
class TranscodingStream : public ByteStream {
public:
    TranscodingStream(ByteStream& source, QStringConverter::Encoding encoding) : m_source(source), m_decoder(encoding)
    {
    }
    std::size_t read(std::span<char> buffer) override;

private:
    ByteStream& m_source;
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringConverter::Utf8};
    QByteArray m_utf8Buffer;
};

} // namespace corehours
