// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_json/json_splitter.h"

#include "model/support/errors.h"

#include <QtEndian>

#include <array>
#include <bit>
#include <utility>

namespace corehours {
namespace {

constexpr std::size_t jsonBlockBytes = 64;
constexpr std::string_view jsonWhitespace = " \t\r\n";

/// Bit masks with one bit for each byte of a block.
struct JsonBlockMasks {
    std::uint64_t quotes = 0, backslashes = 0, opens = 0, closes = 0;
};

JsonBlockMasks classifyJsonBlock(const char* block)
{
    // Compilers vectorize the first loop; the multiplication gathers one bit from each of eight bytes.
    std::array<std::uint8_t, jsonBlockBytes> kinds;
    for (std::size_t index = 0; index < jsonBlockBytes; ++index) {
        const char byte = block[index];
        const auto folded = char(byte | 0x20); // maps square brackets to braces
        kinds[index] = std::uint8_t((byte == '"') | (byte == '\\') << 1 | (folded == '{') << 2 | (folded == '}') << 3);
    }
    JsonBlockMasks masks;
    for (std::size_t index = 0; index < jsonBlockBytes; index += 8) {
        const auto word = qFromLittleEndian<quint64>(&kinds[index]);
        const auto gatherBits = [&](int kind) {
            return (word >> kind & 0x0101010101010101) * 0x0102040810204080 >> 56 << index;
        };
        masks.quotes |= gatherBits(0);
        masks.backslashes |= gatherBits(1);
        masks.opens |= gatherBits(2);
        masks.closes |= gatherBits(3);
    }
    return masks;
}

/// Returns the mask of bytes that follow an unescaped backslash. On entry, `carry` is that bit for this block's first
/// byte; on return, for the next block's.
std::uint64_t findEscapedJsonBytes(std::uint64_t backslashes, bool& carry)
{
    std::uint64_t escaped = carry ? 1 : 0;
    carry = false;
    for (backslashes &= ~escaped; backslashes != 0;) {
        const std::uint64_t lowestBit = backslashes & -backslashes;
        escaped |= lowestBit << 1;
        carry = lowestBit >> 63 != 0;
        backslashes &= ~(lowestBit | lowestBit << 1);
    }
    return escaped;
}

bool endsWithJobsKey(std::string_view text)
{
    return text.substr(0, text.find_last_not_of(" \t\r\n:") + 1).ends_with("\"jobs\"");
}

void requireOnlyCharacters(std::string_view allowed, std::string_view text, const char* location)
{
    if (text.find_first_not_of(allowed) != std::string_view::npos)
        throw InputError(QStringLiteral("the JSON is damaged: unexpected text %1.").arg(location));
}

} // namespace

JsonSplitter::JsonSplitter(ByteStream& bytes, std::size_t chunkBytes)
    : m_bytes(bytes), m_chunkBytes((chunkBytes / jsonBlockBytes + 1) * jsonBlockBytes)
{
}

bool JsonSplitter::readNextBatch(JsonJobBatch& batch)
{
    batch.jobs.clear();
    batch.firstJobIndex = m_jobCount;
    std::size_t size = m_carry.size();
    batch.bytes.resize(std::max(batch.bytes.size(), size));
    m_carry.copy(batch.bytes.data(), size);
    m_consumedOffset = 0;

    while (batch.jobs.empty() && !m_hasEnded) {
        batch.bytes.resize(std::max(batch.bytes.size(), size + m_chunkBytes + jsonBlockBytes));
        const std::size_t end = size + m_bytes.read({batch.bytes.data() + size, m_chunkBytes});
        m_hasEnded = end < size + m_chunkBytes;
        std::fill_n(batch.bytes.data() + end, jsonBlockBytes, ' ');
        for (; size < end; size += jsonBlockBytes)
            scanBlock(batch, size);
        size = end;

        if (m_isInJobs && size - m_consumedOffset > maxJsonJobBytes)
            throw InputError(QStringLiteral("one job in the JSON exceeds the size limit of 2 GiB."));
        if (!m_isInJobs && m_envelope.size() + size - m_consumedOffset > maxJsonEnvelopeBytes)
            throw InputError(QStringLiteral("the JSON outside the jobs array exceeds the size limit of 16 MiB."));
    }
    m_carry.assign(batch.bytes.data() + m_consumedOffset, size - m_consumedOffset);
    if (m_hasEnded)
        validateEnd(m_carry);
    return !batch.jobs.empty();
}

void JsonSplitter::scanBlock(JsonJobBatch& batch, std::size_t offset)
{
    const JsonBlockMasks masks = classifyJsonBlock(batch.bytes.data() + offset);
    std::uint64_t inString = masks.quotes & ~findEscapedJsonBytes(masks.backslashes, m_isEscaped);
    for (int shift = 1; shift < 64; shift *= 2)
        inString ^= inString << shift;
    inString = m_isInString ? ~inString : inString;
    m_isInString = inString >> 63 != 0;

    for (std::uint64_t brackets = (masks.opens | masks.closes) & ~inString; brackets != 0; brackets &= brackets - 1) {
        const int bit = std::countr_zero(brackets);
        const int isOpening = int(masks.opens >> bit & 1);
        m_depth += 2 * isOpening - 1;
        if (m_depth - isOpening < 3)
            isOpening != 0 ? handleOpeningBracket(batch, offset + bit) : handleClosingBracket(batch, offset + bit);
        else if (m_depth > maxJsonDepth)
            throw InputError(QStringLiteral("the JSON is nested more than %1 levels deep.").arg(maxJsonDepth));
    }
}

void JsonSplitter::handleOpeningBracket(JsonJobBatch& batch, std::size_t offset)
{
    if (m_depth == 1) {
        requireOnlyCharacters(jsonWhitespace, consumeUpTo(batch, offset), "outside the outermost braces");
        m_isParser37 = false;
    } else if (m_depth == 2 && batch.bytes[offset] == '[') {
        const std::string_view precedingText = consumeUpTo(batch, offset);
        m_isInJobs = endsWithJobsKey(precedingText);
        m_isParser37 = m_isParser37 || precedingText.contains("dbv0.0.37");
        m_envelope += precedingText;
        m_envelope += consumeUpTo(batch, offset + 1);
    } else if (m_depth == 3 && m_isInJobs) {
        requireOnlyCharacters(" \t\r\n,", consumeUpTo(batch, offset), "between two jobs");
    }
}

void JsonSplitter::handleClosingBracket(JsonJobBatch& batch, std::size_t offset)
{
    if (m_depth < 0)
        throw InputError(QStringLiteral("the JSON is damaged: unmatched closing bracket."));
    if (m_depth == 0) {
        m_envelope += consumeUpTo(batch, offset + 1);
        m_envelopes.push_back(std::exchange(m_envelope, {}));
    } else if (m_depth == 1 && m_isInJobs) {
        requireOnlyCharacters(jsonWhitespace, consumeUpTo(batch, offset), "after the last job");
        m_isInJobs = false;
    } else if (m_depth == 2 && m_isInJobs) {
        batch.jobs.push_back({m_consumedOffset, offset + 1 - m_consumedOffset, m_isParser37});
        m_consumedOffset = offset + 1;
        ++m_jobCount;
    }
}

std::string_view JsonSplitter::consumeUpTo(const JsonJobBatch& batch, std::size_t offset)
{
    const std::size_t from = std::exchange(m_consumedOffset, offset);
    return {batch.bytes.data() + from, offset - from};
}

void JsonSplitter::validateEnd(std::string_view remaining) const
{
    if (m_depth > 0) {
        throw InputError(
            QStringLiteral("the JSON is cut short after %1 complete jobs. Export or copy it again.").arg(m_jobCount));
    }
    requireOnlyCharacters(jsonWhitespace, remaining, "outside the outermost braces");
}

} // namespace corehours
