// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/capacity_split.h"
#include "model/query/fields/ledger_fields.h"

namespace corehours {

/// The breakdown of one resource's hours, or of cost or CO₂. NaN means unknown.
///
/// `capacity + excessAllocation = unallocated + allocated`, and the categories add up to `allocated`.
struct Ledger {
    double capacity = unknown<double>; ///< unknown for cost and CO₂
    CapacitySplit unallocated;
    double allocated = unknown<double>;
    double excessAllocation = 0; ///< allocated outside the coverage, on nodes of unknown size, or oversubscribed
    std::array<double, allLedgerCategories.size()> categories = {};

    double operator[](LedgerCategory category) const { return categories[std::size_t(category)]; }
};

/// `totalKey` is `cpu_hours`, `gpu_hours`, `mem_gb_hours`, `cost` or `co2_kg`.
Ledger computeLedger(const QueryContext& context, const QString& totalKey);

/// Like computeLedger(), without the capacity.
Ledger computeRunLedger(const QueryContext& context, const QString& totalKey);

/// Returns the field keys of the categories of `totalKey`, in LedgerCategory order.
QStringList makeLedgerKeys(const QString& totalKey);

} // namespace corehours
