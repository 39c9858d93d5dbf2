// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/column.h"

#include <new>
#include <stdexcept>

namespace corehours {
namespace {

constexpr std::size_t wordSize = sizeof(std::uint64_t);

std::uint64_t makeWidthMask(unsigned width)
{
    return width == wordSize ? ~std::uint64_t(0) : (std::uint64_t(1) << 8 * width) - 1;
}

} // namespace

PackedIntegers::PackedIntegers(std::size_t size, unsigned width) : m_expectedSize(size)
{
    if (width > wordSize || size > unknown<Row>)
        throw std::invalid_argument("Column size " + std::to_string(size) + " or width " + std::to_string(width) +
                                    " is out of range");
    ensureCapacity(size, makeWidthMask(width));
    m_size = size;
}

PackedIntegers::PackedIntegers(std::size_t size, unsigned width, std::span<const char> bytes)
    : PackedIntegers(size, width)
{
    if (bytes.size() != size * width)
        throw std::invalid_argument("Column data has " + std::to_string(bytes.size()) +
                                    " bytes; expected size * width = " + std::to_string(size * width));
    std::ranges::copy(bytes, m_bytes);
}

PackedIntegers::PackedIntegers(const PackedIntegers& other) : PackedIntegers(other.m_size, other.m_width, other.bytes())
{
}

PackedIntegers& PackedIntegers::operator=(PackedIntegers other) noexcept
{
    swap(other);
    return *this;
}

PackedIntegers::~PackedIntegers()
{
    if (m_capacity > 0)
        std::free(m_bytes);
}

void PackedIntegers::swap(PackedIntegers& other) noexcept
{
    std::swap(m_bytes, other.m_bytes);
    std::swap(m_mask, other.m_mask);
    std::swap(m_size, other.m_size);
    std::swap(m_capacity, other.m_capacity);
    std::swap(m_expectedSize, other.m_expectedSize);
    std::swap(m_width, other.m_width);
}

void PackedIntegers::ensureCapacity(std::size_t size, std::uint64_t maxValue)
{
    const unsigned width = std::max(m_width, unsigned(std::bit_width(maxValue) + 7) / 8);
    if (width == 0 || (width == m_width && size * width + wordSize <= m_capacity))
        return;
    // realloc moves large blocks by remapping them, and the unused pages are never touched.
    const std::size_t capacity = (size <= m_expectedSize ? m_expectedSize : 2 * size) * width + wordSize;
    const bool isWider = width > m_width;
    auto* const bytes = static_cast<char*>(std::realloc(isWider ? nullptr : m_bytes, capacity));
    if (!bytes)
        throw std::bad_alloc();
    for (std::size_t index = 0; isWider && index < m_size; ++index) {
        const std::uint64_t value = (*this)[index];
        std::memcpy(bytes + index * width, &value, wordSize);
    }
    if (isWider && m_capacity > 0)
        std::free(m_bytes);
    m_bytes = bytes;
    m_capacity = capacity;
    m_width = width;
    m_mask = makeWidthMask(width);
}

void PackedIntegers::set(std::size_t index, std::uint64_t value)
{
    if (value == (*this)[index])
        return;
    if (value > m_mask)
        ensureCapacity(m_size, value);
    std::uint64_t word = 0;
    std::memcpy(&word, m_bytes + index * m_width, wordSize);
    word = (word & ~m_mask) | value;
    std::memcpy(m_bytes + index * m_width, &word, wordSize);
}

} // namespace corehours
