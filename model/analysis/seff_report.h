// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Returns the output of seff (Slurm 24.11 and later) for `run`, with the same rounding. Prints `unknown` where seff
/// prints zero for an unmeasured value.
QString formatSeffReport(const Dataset& data, Row run);

/// Returns one sentence for each reason why the metrics of `run` may be misleading.
QStringList getRunWarnings(const Dataset& data, Row run);

/// Returns the report, followed by one `WARNING:` line per warning.
QString formatSeffReportWithWarnings(const Dataset& data, Row run);

} // namespace corehours
