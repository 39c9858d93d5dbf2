// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

namespace corehours {

/// An index into the runs or the steps.
using Row = std::uint32_t;

/// Unsigned integers, each stored in the number of bytes that the maximum needs. An all-zero array allocates nothing.
class PackedIntegers {
public:
    PackedIntegers() = default;
    PackedIntegers(const PackedIntegers& other);
    PackedIntegers(PackedIntegers&& other) noexcept { swap(other); }
    PackedIntegers& operator=(PackedIntegers other) noexcept;
    ~PackedIntegers();

    /// Restores an array from the results of width() and bytes(). Throws std::invalid_argument if `size`, `width` and
    /// `bytes` are inconsistent.
    PackedIntegers(std::size_t size, unsigned width, std::span<const char> bytes);

    /// Allocates uninitialized storage, which the caller must fill through writableBytes().
    PackedIntegers(std::size_t size, unsigned width);
    std::span<char> writableBytes() { return {m_bytes, m_size * m_width}; }

    std::size_t size() const { return m_size; }
    unsigned width() const { return m_width; }
    std::span<const char> bytes() const { return {m_bytes, m_size * m_width}; }

    std::uint64_t operator[](std::size_t index) const
    {
        std::uint64_t word = 0;
        std::memcpy(&word, m_bytes + index * m_width, sizeof word);
        return word & m_mask;
    }

    void set(std::size_t index, std::uint64_t value);

    /// Limits the capacity to `size` values until more than that are appended.
    void setExpectedSize(std::size_t size) { m_expectedSize = size; }

    /// Appends `count` values. May call `getValue` twice for each index.
    template <class GetValue>
    void append(std::size_t count, GetValue getValue)
    {
        for (std::uint64_t allBits = 0;;) {
            if (allBits > m_mask || (m_width > 0 && (m_size + count) * m_width + sizeof m_mask > m_capacity))
                ensureCapacity(m_size + count, allBits);
            const std::size_t width = m_width;
            char* destination = m_bytes + m_size * width;
#pragma GCC unroll 8
            for (std::size_t index = 0, end = width == 0 ? count : 0; index < end; ++index)
                allBits |= getValue(index);
#pragma GCC unroll 4
            for (std::size_t index = 0, end = width == 0 ? 0 : count; index < end; ++index, destination += width) {
                const std::uint64_t value = getValue(index);
                std::memcpy(destination, &value, sizeof value);
                allBits |= value;
            }
            if (allBits <= m_mask)
                break;
        }
        m_size += count;
    }

private:
    static_assert(std::endian::native == std::endian::little);

    void swap(PackedIntegers& other) noexcept;
    void ensureCapacity(std::size_t size, std::uint64_t maxValue);

    // Every read loads eight bytes, so the buffer has eight bytes of padding, even when it is empty.
    static inline char emptyBuffer[sizeof(std::uint64_t)] = {};

    char* m_bytes = emptyBuffer;
    std::uint64_t m_mask = 0;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
    std::size_t m_expectedSize = 0;
    unsigned m_width = 0;
};

/// One field of every run or step. `unknown<T>` is stored as zero, so a field missing from the input uses no memory.
template <class T>
class Column {
public:
    using Value = T;

    Column() = default;
    explicit Column(PackedIntegers packed) : m_packed(std::move(packed)) {}

    /// Returns a column of `getValue(0)` to `getValue(size - 1)`.
    template <class GetValue>
    static Column generate(std::size_t size, GetValue getValue)
    {
        Column column;
        column.m_packed.setExpectedSize(size);
        column.append(size, getValue);
        return column;
    }

    std::size_t size() const { return m_packed.size(); }
    bool isAllUnknown() const { return m_packed.width() == 0; }
    const PackedIntegers& packed() const { return m_packed; }

    T operator[](std::size_t row) const { return T(Bits(m_packed[row] + offset)); }

    /// Must not run concurrently with any other access to this column.
    void set(std::size_t row, T value) { m_packed.set(row, encode(value)); }

    /// Calls `getValue` once for each index below `count`, in order.
    template <class GetValue>
    [[gnu::flatten]] void append(std::size_t count, GetValue getValue)
    {
        // Buffers the values first: a store into a column may alias, which makes the compiler reload all other columns.
        constexpr std::size_t batchSize = 256;
        T batch[batchSize];
        for (std::size_t first = 0; first < count; first += batchSize) {
            const std::size_t size = std::min(batchSize, count - first);
            for (std::size_t i = 0; i < size; ++i)
                batch[i] = getValue(first + i);
            appendUnbuffered(size, [&batch](std::size_t i) { return batch[i]; });
        }
    }

    /// Like append(), for a cheap `getValue` that may be called twice for each index.
    template <class GetValue>
    void appendUnbuffered(std::size_t count, GetValue getValue)
    {
        m_packed.append(count, [getValue](std::size_t index) { return encode(getValue(index)); });
    }

private:
    using Bits = std::make_unsigned_t<T>;
    static constexpr Bits offset = Bits(unknown<T>);

    static Bits encode(T value) { return Bits(Bits(value) - offset); }

    PackedIntegers m_packed;
};

} // namespace corehours
