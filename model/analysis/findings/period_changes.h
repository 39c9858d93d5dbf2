// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

namespace corehours {

/// Returns true if the per-group values of `field` sum to its total.
bool isAdditive(const Field& field);

/// Returns the range that precedes the view's range, if the data covers both.
std::optional<TimeRange> findComparablePreviousRange(const QueryContext& context);

/// Compares `measure` for each value of `dimension`, in the columns `before`, `now` and `change`, largest absolute
/// change first. A value without runs in a period counts as zero there. Throws UsageError if `measure` is not additive.
ResultTable computeChangesSince(TimeRange previous, const QueryContext& context, const QString& measure,
                                const QString& dimension);

} // namespace corehours
