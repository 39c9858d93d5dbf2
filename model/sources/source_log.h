// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/source_info.h"
#include "model/support/logging.h"

namespace corehours {

/// Returns a timer that logs the format and the record counts that `source` has at the end of the timer's scope.
[[nodiscard]] inline auto makeSourceLogTimer(const SourceInfo& source)
{
    return ScopedLogTimer(logSources(), [&source] {
        return QStringLiteral("read %1: format=\"%2\" ").arg(redactForLog(source.name), source.format) +
               QStringLiteral("runs=%1 steps=%2 nodes=%3 skipped_rows=%4")
                   .arg(source.runCount)
                   .arg(source.stepCount)
                   .arg(source.nodeCount)
                   .arg(source.countSkippedRows());
    });
}

} // namespace corehours
