// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/fold.h"

#include <ranges>

namespace corehours {

std::span<const Fold::Route> Fold::computeRoutes(std::span<const std::uint64_t> cells)
{
    m_quotients.assign(cells.begin(), cells.end());
    m_codes.resize(cells.size());
    m_routes.clear();
    const std::uint64_t cellCount = m_plan.axes.back().size == 0 ? 0 : m_plan.cellCount();
    for (Count cellIndex = 0; cellIndex < cells.size(); ++cellIndex) {
        if (cells[cellIndex] < cellCount)
            m_routes.push_back({cellIndex});
    }
    for (const Axis& axis : m_plan.axes | std::views::reverse)
        applyAxis(axis);
    applyAxis(m_plan.timeAxis);
    return m_routes;
}

void Fold::applyAxis(const Axis& axis)
{
    const std::uint64_t radix = std::max<std::size_t>(axis.size, 1);
    for (std::size_t cellIndex = 0; cellIndex < m_quotients.size(); ++cellIndex) {
        const std::uint64_t dividend = m_quotients[cellIndex];
        m_quotients[cellIndex] = dividend < radix ? 0 : radix == 1 ? dividend : dividend / radix;
        m_codes[cellIndex] = Count(dividend - m_quotients[cellIndex] * radix);
    }
    m_nextRoutes.clear();
    for (const Route& route : m_routes) {
        for (const GroupMapping& mapping : (*axis.mappings)[m_codes[route.cellIndex]])
            m_nextRoutes.push_back({route.cellIndex, route.key + mapping.key, route.share * mapping.share});
    }
    std::swap(m_routes, m_nextRoutes);
}

} // namespace corehours
