// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/query_engine.h"

#include "model/query/applications.h"
#include "model/query/cache/query_cache.h"
#include "model/query/capacity.h"
#include "model/query/prices.h"

namespace corehours {
namespace {

template <class T>
class LazyValue {
public:
    const T& get(const Dataset& data, const Site& site)
    {
        const std::lock_guard lock(m_mutex);
        if (!m_value)
            m_value.emplace(data, site);
        return *m_value;
    }

private:
    std::mutex m_mutex;
    std::optional<T> m_value;
};

} // namespace

struct QueryEngine::SharedState {
    LazyValue<Capacity> capacity;
    LazyValue<ApplicationIndex> applications;
    LazyValue<Prices> prices;
    QueryCache cache;
};

QueryEngine::QueryEngine(std::shared_ptr<const Dataset> data, Site site)
    : m_data(std::move(data)), m_site(std::move(site)), m_sharedState(std::make_unique<SharedState>())
{
    constexpr qsizetype minCacheBytes = 32 << 20;
    constexpr qsizetype cacheBytesPerRun = 64;
    m_sharedState->cache.setCapacity(minCacheBytes + cacheBytesPerRun * m_data->size());
}

QueryEngine::~QueryEngine() = default;

const Capacity& QueryEngine::capacity() const
{
    return m_sharedState->capacity.get(*m_data, m_site);
}

const ApplicationIndex& QueryEngine::applications() const
{
    return m_sharedState->applications.get(*m_data, m_site);
}

const Prices& QueryEngine::prices() const
{
    return m_sharedState->prices.get(*m_data, m_site);
}

QueryCache& QueryEngine::cache() const
{
    return m_sharedState->cache;
}

} // namespace corehours
