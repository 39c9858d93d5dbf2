// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <absl/container/flat_hash_map.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <string_view>
#include <vector>

namespace corehours {

/// The index of a string in its dictionary. Zero is the empty string, which also means "unknown". Threads assign codes
/// in nondeterministic order while loading, so no result may depend on that order.
enum class Code : std::uint32_t { None };

constexpr std::size_t toIndex(Code code)
{
    return std::size_t(code);
}

/// The distinct strings of one field, as UTF-8.
class Dictionary {
public:
    struct Entry {
        std::string_view text; ///< valid for the dictionary's lifetime
        Code code = Code::None;
    };

    Dictionary();

    /// Thread-safe with other insertions, but not with the const member functions.
    Entry insert(std::string_view text);
    Code intern(std::string_view text) { return insert(text).code; }

    /// Returns Code::None if `text` is not in the dictionary.
    Code find(std::string_view text) const;

    std::size_t size() const { return m_strings.size(); }
    std::string_view operator[](Code code) const { return m_strings[toIndex(code)]; }
    QString text(Code code) const;

private:
    std::mutex m_mutex;
    std::pmr::monotonic_buffer_resource m_storage;
    std::vector<std::string_view> m_strings;
    absl::flat_hash_map<std::string_view, Code, std::hash<std::string_view>, std::equal_to<>> m_codes;
};

/// A 128-bit digest of a string. For short field values, std::hash and memcmp spend more time on calls and length
/// branches than on the bytes.
struct TextDigest {
    /// Up to this size, different strings of equal size have different digests.
    static constexpr std::size_t maxExactSize = 16;

    TextDigest() = default;

    [[gnu::always_inline]] explicit TextDigest(std::string_view text)
    {
        const std::size_t size = text.size();
        if (size >= 4 && size <= 8) [[likely]] {
            low = readInteger<std::uint32_t>(text, 0) << 32 | readInteger<std::uint32_t>(text, size - 4);
        } else if (size > 8) {
            low = readInteger<Word>(text, 0);
            high = readInteger<Word>(text, size - 8);
            for (std::size_t offset = 8; offset + 8 < size; offset += 8)
                high = std::rotl(high * hashMultiplier, 32) + readInteger<Word>(text, offset);
        } else if (size > 0) {
            low = readInteger<std::uint8_t>(text, 0) << 16 | readInteger<std::uint8_t>(text, size / 2) << 8 |
                  readInteger<std::uint8_t>(text, size - 1);
        }
    }

    std::size_t hash(std::size_t size) const
    {
        return std::rotl((std::rotl(high * hashMultiplier, 32) + low + size) * hashMultiplier, 20);
    }
    bool operator==(const TextDigest&) const = default;

    std::uint64_t low = 0;
    std::uint64_t high = 0;

private:
    using Word = std::uint64_t;
    static constexpr Word hashMultiplier = 0x9e3779b97f4a7c15;

    template <class Integer>
    static Word readInteger(std::string_view text, std::size_t offset)
    {
        Integer value = 0;
        std::memcpy(&value, text.data() + offset, sizeof value);
        return value;
    }
};

inline std::size_t computeFastHash(std::string_view text)
{
    return TextDigest(text).hash(text.size());
}

/// A per-thread cache for a dictionary: recently used strings are found without locking it.
class Interner {
public:
    explicit Interner(Dictionary& dictionary) : m_dictionary(&dictionary), m_cache(m_slotMask + 1) {}

    Code operator()(std::string_view text)
    {
        return (*this)(text, [](std::string_view unchanged) { return unchanged; });
    }

    /// Returns the code of `normalize(text)`. Skips `normalize` if `text` is cached, since cached strings are
    /// normalized.
    template <class Normalize>
    Code operator()(std::string_view text, Normalize normalize)
    {
        const TextDigest digest(text);
        const Slot& slot = m_cache[digest.hash(text.size()) & m_slotMask];
        if (slot.digest == digest && slot.size == text.size() &&
            (text.size() <= TextDigest::maxExactSize || std::memcmp(slot.text, text.data(), text.size()) == 0))
            [[likely]]
            return slot.code;
        return internAndCache(normalize(text));
    }

private:
    struct alignas(32) Slot {
        TextDigest digest;
        const char* text = nullptr;
        std::uint32_t size = 0;
        Code code = Code::None;
    };

    [[gnu::noinline]] Code internAndCache(std::string_view text);

    Dictionary* m_dictionary;
    std::size_t m_slotMask = 255;
    std::vector<Slot> m_cache;
    std::size_t m_missCount = 0;
};

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

} // namespace corehours
