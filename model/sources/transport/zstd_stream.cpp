// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/transport/zstd_stream.h"

#include "model/sources/transport/archive_stream.h"
#include "model/support/errors.h"

#include <QtEndian>

#include <zstd.h>
#include <zstd_errors.h>

#include <utility>

namespace corehours {
namespace {

constexpr int maxWindowLog = 31; ///< the largest that zstd writes

[[noreturn]] void throwZstdError(std::size_t result)
{
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        throw std::bad_alloc();
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        throw InputError(QStringLiteral("the zstd window exceeds the maximum of %1 GiB (--long=%2).")
                             .arg(1 << (maxWindowLog - 30))
                             .arg(maxWindowLog));
    throwDecompressionError(ZSTD_getErrorName(result));
}

} // namespace

bool ZstdStream::isZstd(std::string_view head)
{
    const quint32 magic = head.size() < sizeof magic ? 0 : qFromLittleEndian<quint32>(head.data());
    return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

ZstdStream::ZstdStream(ByteStream& source)
    : m_source(source), m_block(ZSTD_DStreamInSize()), m_context(ZSTD_createDCtx(), ZSTD_freeDCtx)
{
    if (!m_context)
        throw std::bad_alloc();
    ZSTD_DCtx_setParameter(m_context.get(), ZSTD_d_windowLogMax, maxWindowLog);
}

std::size_t ZstdStream::read(std::span<char> buffer)
{
    ZSTD_outBuffer output{buffer.data(), buffer.size(), 0};
    while (output.pos < output.size) {
        if (m_input.empty())
            m_input = {m_block.data(), m_source.read(m_block)};
        if (m_isBetweenFrames && (m_input.empty() || m_input.front() == 0)) {
            skipZeroPadding(std::exchange(m_input, {}), m_source, m_block);
            break;
        }
        ZSTD_inBuffer input{m_input.data(), m_input.size(), 0};
        const std::size_t initialPosition = output.pos;
        const std::size_t result = ZSTD_decompressStream(m_context.get(), &output, &input);
        if (ZSTD_isError(result) != 0)
            throwZstdError(result);
        m_isBetweenFrames = result == 0;
        if (m_input.empty() && output.pos == initialPosition && !m_isBetweenFrames)
            throwDecompressionError("the last zstd frame is incomplete");
        m_input = m_input.subspan(input.pos);
    }
    return output.pos;
}

} // namespace corehours
