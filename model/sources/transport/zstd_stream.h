// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/transport/byte_stream.h"

#include <memory>
#include <string_view>
#include <vector>

struct ZSTD_DCtx_s;

namespace corehours {

/// Decompresses zstd with libzstd, because libarchive rejects the large windows of `zstd --long`.
class ZstdStream : public ByteStream {
public:
    static bool isZstd(std::string_view head);

    explicit ZstdStream(ByteStream& source);
    std::size_t read(std::span<char> buffer) override;

private:
    ByteStream& m_source;
    std::vector<char> m_block;
    std::span<const char> m_input; ///< the unread part of `m_block`
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> m_context;
    bool m_isBetweenFrames = false;
};

} // namespace corehours
