// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

#include <array>

namespace corehours {

/// The parts of the capacity that the selected jobs did not hold, as sreport splits it.
enum class CapacityPart { UnusedReservations, Down, PlannedDown, Planned, Idle };

inline constexpr std::array allCapacityParts{CapacityPart::UnusedReservations, CapacityPart::Down,
                                             CapacityPart::PlannedDown, CapacityPart::Planned, CapacityPart::Idle};

/// A value for each CapacityPart. Idle includes the parts that are unknown and any jobs that are not selected.
struct CapacitySplit {
    std::array<double, allCapacityParts.size()> values = {unknown<double>, unknown<double>, unknown<double>,
                                                          unknown<double>, unknown<double>};

    double operator[](CapacityPart part) const { return values[std::size_t(part)]; }
    double& operator[](CapacityPart part) { return values[std::size_t(part)]; }
};

/// Returns the shares of the capacity in each of `ranges`. With its element of `jobShares`, they add up to 1 or more.
/// Unused reservations and Planned are known only if `context` includes the full load.
std::vector<CapacitySplit> splitCapacity(const QueryContext& context, Resource resource,
                                         std::span<const TimeRange> ranges, std::span<const double> jobShares);

} // namespace corehours
