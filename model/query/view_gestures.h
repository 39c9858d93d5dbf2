// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"

// View transformations for the gestures on chart elements.
namespace corehours {

/// Returns `view` narrowed to `drillDown`. If it is already narrowed to it, removes the filters and brushes of
/// `drillDown` instead.
ViewState toggleDrillDown(const ViewState& view, const DrillDown& drillDown);

/// Returns `view` extended to include `drillDown`. Its values are added to the included values, or removed if already
/// present; brushes and the range are widened.
ViewState extendSelection(const ViewState& view, const DrillDown& drillDown);

/// Returns true if `drillDown` is a single inclusion filter, which excludeDrillDown() requires.
bool canExcludeDrillDown(const DrillDown& drillDown);
ViewState excludeDrillDown(const ViewState& view, const DrillDown& drillDown);

} // namespace corehours
