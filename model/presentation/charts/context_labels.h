// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"

namespace corehours {

/// Returns the labels of a caption: the clusters, range and zone of `context`, then `listedFilters`, then the brushes.
/// `listedFilters` is the filters of `context`, or a redacted copy.
QStringList makeContextLabels(const QueryContext& context, const std::vector<Filter>& listedFilters);

} // namespace corehours
