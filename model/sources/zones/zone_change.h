// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"

namespace corehours {

/// Converts the timestamps of the runs and steps in `span`, and of its `metadata`, to what they would be if their local
/// times had been read in `zone`.
void changeSourceZone(DatasetBuilder& builder, const SourceSpan& span, ClusterMetadata& metadata,
                      const QTimeZone& zone);

} // namespace corehours
