// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/workspace.h"

namespace corehours {

/// Describes what a workspace with `previousState` holds and `replacement` lacks, as in `8,746 runs and 2 pinned
/// cards`; empty if nothing. `merged` is the data of both, in which a run that they share occurs once.
QString describeWorkspaceLoss(const WorkspaceState& previousState, const Workspace& replacement, const Dataset& merged);

} // namespace corehours
