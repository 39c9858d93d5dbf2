// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/model/query/random_cluster.h"

namespace corehours::test {

using ReferenceValues = std::map<QString, double>;

/// Reference implementation of every measure for every group. Applies the definitions directly, to one run and one day
/// at a time. `view.range` must be bounded.
std::map<QStringList, ReferenceValues> computeReferenceMeasures(const RandomCluster& cluster, const ViewState& view,
                                                                const QStringList& dimensions);

} // namespace corehours::test
