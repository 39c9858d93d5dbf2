// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

// What happens when a load meets a source for the second time.
namespace corehours {

/// For a source that a workspace already holds and that was read again. Its nodes, which start at `updateStart`,
/// overwrite the known values of their counterparts before `savedEnd`.
void updateSavedNodes(std::vector<Node>& nodes, std::size_t savedEnd, std::size_t updateStart);

/// Keeps one entry of each source that several workspaces hold, so that its notes are counted once.
void removeRepeatedSources(Dataset& data);

} // namespace corehours
