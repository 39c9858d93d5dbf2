// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>
#include <array>

namespace corehours {

/// The trackable resources that have a capacity.
enum class TresKind { Cpu, Memory, Billing, Gpu };

inline constexpr std::array allTresKinds{TresKind::Cpu, TresKind::Memory, TresKind::Billing, TresKind::Gpu};

/// A count, or a count × seconds, for each TresKind. Memory is in MiB. Never NaN.
struct TresAmounts {
    std::array<double, allTresKinds.size()> values = {};

    double operator[](TresKind kind) const { return values[std::size_t(kind)]; }
    double& operator[](TresKind kind) { return values[std::size_t(kind)]; }

    TresAmounts& operator+=(const TresAmounts& other)
    {
        std::ranges::transform(values, other.values, values.begin(), std::plus());
        return *this;
    }

    TresAmounts operator*(double factor) const
    {
        TresAmounts product = *this;
        for (double& value : product.values)
            value *= factor;
        return product;
    }

    /// Subtracts `other`, stopping at zero.
    void subtractSaturating(const TresAmounts& other)
    {
        std::ranges::transform(values, other.values, values.begin(),
                               [](double value, double subtrahend) { return std::max(0.0, value - subtrahend); });
    }
};

} // namespace corehours
