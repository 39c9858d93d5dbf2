// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"
#include "model/sources/loader.h"

// Each function prints lines of `page<TAB>operation<TAB>seconds`.
namespace corehours::bench {

/// Times a filter change and a range change until every card of a page has its data, for every page of charts.
void benchmarkRefresh(const Source& source, int repeatCount);

/// Opens `source` in a MainWindow and prints `ready` when the first page is idle. If `repeatCount` is positive, then
/// times the same changes on each of `pages` (all if empty), including painting, and the longest stall of the UI
/// thread.
void benchmarkWindow(const Source& source, int repeatCount, const QStringList& pages);

/// Times sorting the run table by each kind of column, and searching it.
void benchmarkRunTable(const Source& source);

} // namespace corehours::bench
