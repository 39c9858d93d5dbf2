// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/query_plan.h"

namespace corehours {

/// Maps cells to their groups.
class Fold {
public:
    /// Assigns `share` of one cell to the group `key`.
    struct Route {
        Count cellIndex = 0; ///< index into the `cells` argument of computeRoutes()
        GroupKey key = 0;
        double share = 1;
    };

    explicit Fold(const QueryPlan& plan) : m_plan(plan) {}

    /// Returns the routes in the order of `cells`. A cell outside the plan has no route. The result is valid until the
    /// next call.
    std::span<const Route> computeRoutes(std::span<const std::uint64_t> cells);

private:
    void applyAxis(const Axis& axis);

    const QueryPlan& m_plan;
    std::vector<std::uint64_t> m_quotients;
    std::vector<Count> m_codes;
    std::vector<Route> m_routes;
    std::vector<Route> m_nextRoutes;
};

} // namespace corehours
