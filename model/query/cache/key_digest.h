// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"

#include <QByteArray>
#include <QHashFunctions>

#include <memory>
#include <ranges>
#include <tuple>
#include <utility>
#include <variant>

// Hashing of cache keys. A struct in a key has a defaulted operator==, and `tieMembers(value)` lists what is hashed.
namespace corehours {

inline auto tieMembers(const TimeRange& range)
{
    return std::tie(range.from, range.to);
}

inline auto tieMembers(const Filter& filter)
{
    return std::tie(filter.key, filter.values, filter.exclude);
}

inline auto tieMembers(const Brush& brush)
{
    return std::tie(brush.key, brush.low, brush.high);
}

template <class T>
class SharedKey;

/// The hash and the approximate memory use of the values added so far.
struct KeyDigest {
    std::size_t hash = 0;
    std::size_t byteCount = 0;

    template <class T>
    void add(const T& value)
    {
        if constexpr (std::is_enum_v<T>) {
            add(std::to_underlying(value));
        } else if constexpr (std::is_scalar_v<T>) {
            hash = qHashMulti(hash, value);
            byteCount += sizeof(std::uint64_t);
        } else if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, QByteArray>) {
            hash = qHashMulti(hash, value);
            byteCount += sizeof(T) + std::size_t(value.size()) * sizeof(typename T::value_type);
        } else if constexpr (std::ranges::range<T>) {
            add(value.size());
            for (const auto& element : value)
                add(element);
        } else if constexpr (!std::is_empty_v<T>) {
            std::apply([&](const auto&... members) { (this->add(members), ...); }, tieMembers(value));
        }
    }

    template <class... Alternatives>
    void add(const std::variant<Alternatives...>& value)
    {
        add(value.index());
        std::visit([&](const auto& alternative) { this->add(alternative); }, value);
    }

    template <class T>
    void add(const SharedKey<T>& key)
    {
        add(key.hash());
    }
};

/// An immutable part of many keys, which is stored and hashed once: a filter may list thousands of nodes.
template <class T>
class SharedKey {
public:
    SharedKey() = default;
    explicit SharedKey(T value) : m_value(std::make_shared<const T>(std::move(value)))
    {
        KeyDigest digest;
        digest.add(*m_value);
        m_hash = digest.hash;
    }

    std::size_t hash() const { return m_hash; }

    bool operator==(const SharedKey& other) const
    {
        return m_value == other.m_value ||
               (m_hash == other.m_hash && m_value && other.m_value && *m_value == *other.m_value);
    }

private:
    std::shared_ptr<const T> m_value;
    std::size_t m_hash = 0;
};

} // namespace corehours
