// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/cache/key_digest.h"

#include <QCache>

#include <concepts>
#include <memory>
#include <mutex>
#include <typeinfo>

namespace corehours {

/// A key's type determines the type of its value, which reports its size through `byteCount()`.
template <class Key>
concept CacheKey = std::equality_comparable<Key> && requires(const typename Key::Value& value) {
    { value.byteCount() } -> std::convertible_to<std::size_t>;
};

/// A least-recently-used cache of intermediate query results. Thread-safe.
class QueryCache {
public:
    template <CacheKey Key>
    std::shared_ptr<const typename Key::Value> find(const Key& key)
    {
        // The pointer does not own `key`, so that a lookup allocates nothing.
        const ErasedKey erasedKey(std::shared_ptr<const Key>(std::shared_ptr<void>(), &key));
        const std::lock_guard lock(m_mutex);
        const auto* const entry = m_entries.object(erasedKey);
        return entry ? std::static_pointer_cast<const typename Key::Value>(*entry) : nullptr;
    }

    template <CacheKey Key>
    std::shared_ptr<const typename Key::Value> insert(const Key& key, typename Key::Value value)
    {
        auto shared = std::make_shared<const typename Key::Value>(std::move(value));
        const ErasedKey erasedKey(std::make_shared<const Key>(key));
        const std::lock_guard lock(m_mutex);
        m_entries.insert(erasedKey, new std::shared_ptr<const void>(shared),
                         qsizetype(shared->byteCount()) + qsizetype(erasedKey.byteCount()));
        return shared;
    }

    template <CacheKey Key, class Factory>
    std::shared_ptr<const typename Key::Value> getOrCreate(const Key& key, Factory createValue)
    {
        auto found = find(key);
        return found ? found : insert(key, createValue());
    }

    void setCapacity(qsizetype maxBytes) { m_entries.setMaxCost(maxBytes); }

private:
    /// A key of any type. Keys of different types are never equal.
    class ErasedKey {
    public:
        template <class Key>
        explicit ErasedKey(std::shared_ptr<const Key> key)
            : m_type(&typeid(Key)), m_isEqual([](const void* a, const void* b) {
                  return *static_cast<const Key*>(a) == *static_cast<const Key*>(b);
              })
        {
            m_digest.add(*key);
            m_key = std::move(key);
        }

        std::size_t byteCount() const { return sizeof(ErasedKey) + m_digest.byteCount; }

        /// Compares the addresses first: QCache must find a stored key to evict it, even one that contains NaN.
        bool operator==(const ErasedKey& other) const
        {
            return m_digest.hash == other.m_digest.hash && *m_type == *other.m_type &&
                   (m_key == other.m_key || m_isEqual(m_key.get(), other.m_key.get()));
        }

        friend std::size_t qHash(const ErasedKey& key, std::size_t seed = 0)
        {
            return qHashMulti(seed, key.m_digest.hash);
        }

    private:
        std::shared_ptr<const void> m_key;
        const std::type_info* m_type;
        bool (*m_isEqual)(const void*, const void*);
        KeyDigest m_digest;
    };

    std::mutex m_mutex;
    QCache<ErasedKey, std::shared_ptr<const void>> m_entries;
};

} // namespace corehours
