// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"
#include "model/query/result_table.h"

// Builds the tables of the Data page.
namespace corehours {

/// Returns one row for each entry of Dataset::sources.
ResultTable makeSourceTable(const Dataset& data, const QTimeZone& zone);

/// Returns one row for each import note of each source, highest severity first, with up to `maxLocationCount` locations
/// each.
ResultTable makeImportNoteTable(const Dataset& data, qsizetype maxLocationCount);

struct MetricSupport {
    QStringList supportedTitles;   ///< titles of the measures whose inputs are all present
    ResultTable missingInputTable; ///< the unsupported fields, grouped by missing input
};

MetricSupport computeMetricSupport(const QueryEngine& engine);

} // namespace corehours
