// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/transport/byte_stream.h"

#include <memory>
#include <string_view>
#include <vector>

struct z_stream_s;

namespace corehours {

/// Decompresses gzip with zlib, because libarchive does not verify the gzip checksum and would return corrupt data.
class GzipStream : public ByteStream {
public:
    static bool isGzip(std::string_view head) { return head.starts_with("\x1f\x8b\x08"); }

    explicit GzipStream(ByteStream& source);
    ~GzipStream() override;
    std::size_t read(std::span<char> buffer) override;

private:
    ByteStream& m_source;
    std::vector<char> m_block;
    std::unique_ptr<z_stream_s> m_zlib;
    bool m_isBetweenMembers = false;
};

} // namespace corehours
