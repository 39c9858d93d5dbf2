// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

#include <string>
#include <vector>

namespace corehours {

/// Slurm's own output is eight levels deep.
inline constexpr int maxJsonDepth = 64;
inline constexpr std::size_t maxJsonJobBytes = std::size_t(2) << 30;

/// The size limit for the part of a document outside its `jobs` array.
inline constexpr std::size_t maxJsonEnvelopeBytes = std::size_t(16) << 20;

/// Complete elements of a `jobs` array, not yet parsed.
struct JsonJobBatch {
    struct JobSpan {
        std::size_t offset, size;
        bool isParser37; ///< parser v0.0.37, whose version string precedes the jobs
    };

    std::vector<char> bytes; ///< extends at least 64 bytes past each job, as simdjson requires
    std::vector<JobSpan> jobs;
    std::uint64_t firstJobIndex = 0;
};

/// Splits `sacct --json` output into jobs by tracking brackets and strings. Accepts concatenated documents.
class JsonSplitter {
public:
    JsonSplitter(ByteStream& bytes, std::size_t chunkBytes);

    /// Fills `batch`; returns false at the end. Throws InputError if the text is truncated, unbalanced or exceeds a
    /// limit.
    bool readNextBatch(JsonJobBatch& batch);

    /// The finished documents, with their `jobs` emptied.
    const std::vector<std::string>& envelopes() const { return m_envelopes; }

private:
    void scanBlock(JsonJobBatch& batch, std::size_t offset);
    void handleOpeningBracket(JsonJobBatch& batch, std::size_t offset);
    void handleClosingBracket(JsonJobBatch& batch, std::size_t offset);
    std::string_view consumeUpTo(const JsonJobBatch& batch, std::size_t offset);
    void validateEnd(std::string_view remaining) const;

    ByteStream& m_bytes;
    std::size_t m_chunkBytes;
    std::string m_carry; ///< scanned, but part of the next batch
    std::size_t m_consumedOffset = 0;
    std::string m_envelope;
    std::vector<std::string> m_envelopes;
    std::uint64_t m_jobCount = 0;
    int m_depth = 0;
    bool m_isParser37 = false;
    bool m_isInJobs = false, m_isInString = false, m_isEscaped = false, m_hasEnded = false;
};

} // namespace corehours
