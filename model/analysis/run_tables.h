// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

// The tables in the job details. A column whose values are all unknown is omitted.
namespace corehours {

ResultTable buildStepTable(const Dataset& data, Row run);

/// Tabulates computeNodeShares(), with the allocated hours and whether each value is exact. The first column is `node`.
ResultTable buildNodeShareTable(const Dataset& data, Row run);

/// One row per TRES, with the text columns `requested` and `allocated`.
ResultTable buildTresTable(const Dataset& data, Row run);

/// Bytes read and written: the total over all tasks of all steps, and the maximum of a single task.
ResultTable buildDiskTable(const Dataset& data, Row run);

} // namespace corehours
