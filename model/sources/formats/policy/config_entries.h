// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <QHash>

namespace corehours {

/// Adds those of `settings` that are on the allow-list to `metadata.config`. They are parameters of `partition` or, if
/// that is empty, of `cluster`. Keys may have any letter case.
void addConfigEntries(const QHash<QString, QString>& settings, const QString& cluster, const QString& partition,
                      ClusterMetadata& metadata);

} // namespace corehours
