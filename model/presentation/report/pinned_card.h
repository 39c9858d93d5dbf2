// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"

namespace corehours {

/// A card of the report. It keeps its own filters, colors and options, and uses the report's range and zone.
struct PinnedCard {
    QString chartId;
    ViewState view;
    bool operator==(const PinnedCard&) const = default;
};

} // namespace corehours
