// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/transport/gzip_stream.h"

#include "model/sources/transport/archive_stream.h"

#include <zlib.h>

#include <utility>

namespace corehours {

GzipStream::GzipStream(ByteStream& source)
    : m_source(source), m_block(std::size_t(64) * 1024), m_zlib(std::make_unique<z_stream>())
{
    constexpr int gzipFormat = 16;
    if (inflateInit2(m_zlib.get(), gzipFormat + MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
}

GzipStream::~GzipStream()
{
    inflateEnd(m_zlib.get());
}

std::size_t GzipStream::read(std::span<char> buffer)
{
    z_stream& zlib = *m_zlib;
    zlib.next_out = reinterpret_cast<Bytef*>(buffer.data());
    zlib.avail_out = uInt(buffer.size());
    while (zlib.avail_out > 0) {
        if (zlib.avail_in == 0) {
            zlib.next_in = reinterpret_cast<Bytef*>(m_block.data());
            zlib.avail_in = uInt(m_source.read(m_block));
        }
        // Appending to a gzip file adds a member.
        if (m_isBetweenMembers) {
            if (zlib.avail_in == 0 || *zlib.next_in == 0) {
                skipZeroPadding({reinterpret_cast<const char*>(zlib.next_in), std::exchange(zlib.avail_in, 0)},
                                m_source, m_block);
                break;
            }
            inflateReset(&zlib);
        }
        const int status = inflate(&zlib, Z_NO_FLUSH);
        m_isBetweenMembers = status == Z_STREAM_END;
        if (status != Z_OK && status != Z_STREAM_END)
            throwDecompressionError(zlib.msg);
    }
    return buffer.size() - zlib.avail_out;
}

} // namespace corehours
