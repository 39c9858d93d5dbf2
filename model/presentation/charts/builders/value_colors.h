// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/series_color.h"
#include "model/query/query_context.h"

namespace corehours {

/// Returns a distinct colour for each of the first eight `values` of dimension `key`, and Other for the remainder. A
/// colour derives from the value's rank in the whole dataset, so it is stable across charts and filters. If two values
/// in one chart collide, the later one gets an unused colour.
std::vector<SeriesColor> assignSeriesColors(const QueryContext& context, const QString& key, const QStringList& values);

} // namespace corehours
