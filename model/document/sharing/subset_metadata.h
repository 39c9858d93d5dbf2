// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"

namespace corehours {

std::vector<DimensionTuple> collectDistinctTuples(const Dataset& data, const std::vector<Row>& rows);

AccountCompleteness computeAccountCompleteness(const std::vector<Filter>& filters);

/// Whether `view` selects the runs of every user.
bool selectsAllUsers(const ViewState& view);

/// Returns the metadata for a subset of `rows`, which `context.view` selects. It names no other group. Its nodes are
/// those of the dataset; the caller removes unused partitions and excluded clusters.
ClusterMetadata selectSubsetMetadata(const QueryContext& context, const std::vector<Row>& rows);

} // namespace corehours
