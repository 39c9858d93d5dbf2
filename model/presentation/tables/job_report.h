// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/array_summary.h"
#include "model/presentation/tables/run_table_source.h"
#include "model/support/errors.h"

namespace corehours {

/// The data shown in the job details for one run of a job.
struct JobReport {
    Row run = 0;
    std::vector<Row> runsWithId; ///< the runs with this id, this one included
    QString seff;
    QStringList warnings;
    ResultTable properties; ///< one row with the catalogue columns that are known for the run
    ResultTable tres, disk, nodes, steps;
    SharedRows arrayRuns; ///< empty unless the run is an array task
    ArraySummary arraySummary;
};

class JobNotFoundError : public InputError {
    using InputError::InputError;
};

JobReport buildRunReport(const QueryContext& context, Row run);

/// Reports on the newest run with `id`, or on an array's first task. Throws JobNotFoundError if there is none.
JobReport buildJobReport(const QueryContext& context, const QString& id);

} // namespace corehours
