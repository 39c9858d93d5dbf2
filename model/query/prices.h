// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/data/site.h"

namespace corehours {

/// The site's rates, resolved for each partition and GPU type.
class Prices {
public:
    Prices(const Dataset& data, const Site& site);

    /// Returns the cost of the entire run. Unknown if no rate applies to `run`, or if the count of a priced resource is
    /// unknown.
    double computeCost(Row run) const;

private:
    struct PartitionPrices {
        Rate baseRate;                                        ///< also applies to GPU types without a specific rate
        std::map<std::string, double, std::less<>> byGpuType; ///< keys are lowercase, like parsed TRES names
    };

    double computeGpuPricePerHour(Row run, const PartitionPrices& prices) const;

    const Dataset& m_data;
    std::vector<PartitionPrices> m_byPartition;
};

} // namespace corehours
