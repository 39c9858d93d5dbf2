// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <QString>

// Parsers of a node's CPU, memory and GPU counts.
namespace corehours {

/// For an integer's `text`, in which a spreadsheet's `16.000` can only contain a thousands separator.
QString removeDigitGrouping(const QString& text);

/// Parses a number, optionally scaled as in `1K`. Returns unknown for other `text`, such as sinfo's `32+`.
Count parseNodeNumber(const QString& text);

/// Sets the GPUs, shards and MPS of `node` from GRES text such as `gpu:a100:4(S:0-1),shard:64`.
void setNodeGres(Node& node, const QString& gres);

/// Applies CfgTRES, which lists only the GPUs and types that accounting tracks, to a `node` that has its GRES.
void applyConfiguredGpus(Node& node, const Tres& configured);

/// Returns the number of Slurm CPUs per core: 1 if `cpuCount` counts only cores, otherwise `threadsPerCore`.
Count computeCpusPerCore(Count cpuCount, Count socketCount, Count coresPerSocket, Count threadsPerCore);

} // namespace corehours
