// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

#include <array>

namespace corehours {

/// Classifies allocated hours. Every hour is in exactly one category.
enum class LedgerCategory { Productive, Unused, EndedEarly, Unmeasured };

inline constexpr std::array allLedgerCategories{LedgerCategory::Productive, LedgerCategory::Unused,
                                                LedgerCategory::EndedEarly, LedgerCategory::Unmeasured};

/// Returns the field key of one `category` of `totalKey`: `cpu_hours`, `gpu_hours`, `mem_gb_hours`, `cost` or `co2_kg`.
QString makeLedgerKey(const QString& totalKey, LedgerCategory category);

/// Returns the measure that divides `totalKey` by the capacity; null for `cost` and `co2_kg`.
const Field* findLedgerAllocationField(const QString& totalKey);

/// `Used`, `Held but unused`, `Ended early` or `Not measured`.
QString getLedgerCategoryName(LedgerCategory category);

/// Returns a field for each category of each total that makeLedgerKey() accepts. `measures` must contain those totals.
std::vector<Field> makeLedgerFields(const std::vector<Field>& measures);

} // namespace corehours
