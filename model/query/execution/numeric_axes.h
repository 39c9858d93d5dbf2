// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/execution/query_plan.h"

// Axes that are derived from a column's values instead of a dimension.
namespace corehours {

Axis makeBrushAxis(const QueryEngine& engine, const Brush& brush);

/// Applies the view's filters on `column`, which is not a dimension.
Axis makeColumnFilterAxis(const QueryContext& context, const Field& column);

Axis makeBinAxis(const QueryEngine& engine, const Bins& bins, GroupKey stride);

/// Groups `column` by getMagnitudeBucket(), as the last output.
Axis makeMagnitudeAxis(const QueryEngine& engine, const Field& column);

/// Throws UsageError unless `key` is a numeric column.
const Field& getNumericColumn(const QString& key);

} // namespace corehours
