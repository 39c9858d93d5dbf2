// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

// Functions that keep a node's GPU count, types and shares consistent with each other.
namespace corehours {

Count countUntypedGpus(const std::vector<GpuCount>& gpuTypes);

/// Sets the GPU count. A single type is resized; several types become unknown unless they add up to `gpuCount`.
void setNodeGpuCount(Node& node, Count gpuCount);

/// Replaces the GPUs of `node` with those of `newerNode`, if it lists any count.
void updateNodeGpus(Node& node, const Node& newerNode);

/// Keeps the larger and then the more specific GPU list, regardless of the order of the two nodes.
void mergeNodeGpus(Node& node, const Node& other);

} // namespace corehours
