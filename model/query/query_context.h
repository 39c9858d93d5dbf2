// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"
#include "model/query/view_state.h"

#include <stop_token>

namespace corehours {

/// The input of every query. Queries throw Cancelled once `stop` is requested, and UsageError for an invalid key.
struct QueryContext {
    const QueryEngine& engine;
    ViewState view;
    std::stop_token stop = {};

    const Dataset& data() const { return engine.data(); }
    QueryContext withView(ViewState otherView) const { return {engine, std::move(otherView), stop}; }

    /// The view's range, with open ends clamped to the data's extent and coverage. Unbounded if no run has a timestamp.
    TimeRange boundedRange() const;

    /// The view's period, with Automatic resolved.
    Period period() const;

    /// The union of the coverage of the clusters that pass the filters.
    Coverage coverage() const;

    /// True if the data has timestamps but its coverage does not overlap the range. An empty result then does not imply
    /// that no job ran.
    bool isOutsideCoverage() const;

    /// True if unallocated capacity can be reported as idle: the data includes all users' jobs, and no filter excludes
    /// any load.
    bool includesFullLoad() const;
};

/// Returns the initial view of the window, `chart` and `report`: the covered range, in the time zone chosen at load
/// time.
ViewState makeInitialView(const Dataset& data);

} // namespace corehours
