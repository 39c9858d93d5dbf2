// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

namespace corehours::test {

/// Prints `metadata` as sacctmgr would, and returns the rows that are in only one of that and the files
/// reservations.txt, qos.txt and assoc.txt of tests/data/slurm/`directory`.
QStringList diffAgainstSacctmgr(const ClusterMetadata& metadata, const QString& directory);

} // namespace corehours::test
