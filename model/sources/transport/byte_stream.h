// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstddef>
#include <span>

namespace corehours {

/// A source's bytes, decompressed and as UTF-8.
class ByteStream {
public:
    virtual ~ByteStream() = default;

    /// Fills `buffer` and returns the byte count, which is smaller only at the end. Reports progress, and throws
    /// Cancelled or InputError.
    virtual std::size_t read(std::span<char> buffer) = 0;
};

} // namespace corehours
