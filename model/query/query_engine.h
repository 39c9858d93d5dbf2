// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/data/site.h"

#include <memory>

namespace corehours {

class ApplicationIndex;
class Capacity;
class Prices;
class QueryCache;

/// A dataset, the site settings, and the state that queries on them share. Thread-safe. Construct a new instance when
/// the settings change.
class QueryEngine {
public:
    explicit QueryEngine(std::shared_ptr<const Dataset> data, Site site = {});
    ~QueryEngine();

    const Dataset& data() const { return *m_data; }
    const std::shared_ptr<const Dataset>& sharedData() const { return m_data; }
    const Site& site() const { return m_site; }

    /// True if either the sources or the site settings declare that the data includes all users' jobs.
    bool includesAllUsers() const { return m_site.includesAllUsers || m_data->includesAllUsers(); }

    // Each is initialized lazily.
    const Capacity& capacity() const;
    const ApplicationIndex& applications() const;
    const Prices& prices() const;
    QueryCache& cache() const;

private:
    struct SharedState;

    std::shared_ptr<const Dataset> m_data;
    Site m_site;
    std::unique_ptr<SharedState> m_sharedState;
};

} // namespace corehours
