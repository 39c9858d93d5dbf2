// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/utc_converter.h"
#include "model/sources/formats/sacct_text/row_batch.h"

// Decoding of numeric columns. It adds nothing to a dictionary, so an invalid row has no side effects.
namespace corehours::sacct {

struct TimeParseContext {
    UtcConverter& zone;
    DateOrder dateOrder;
    ParsedRecords& output; ///< receives `diagnostics` and `hasLocalTimes`
};

void parseNumericColumns(const RowBatch<Run>& runs, const TimeParseContext& timeContext);
void parseNumericColumns(const RowBatch<Step>& steps, const TimeParseContext& timeContext);

} // namespace corehours::sacct
