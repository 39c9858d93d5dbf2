// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/job_report.h"

class QVBoxLayout;

namespace corehours {

struct JobPanelActions {
    std::function<void(const QString& node)> showJobsOnNode;
    std::function<void(Row run)> showRun;
};

/// Adds the panels of the job details to `column`: warnings, efficiencies, the seff report, resources, nodes, steps and
/// the job array.
void addJobPanels(QVBoxLayout& column, const std::shared_ptr<const QueryEngine>& engine, const ViewState& view,
                  const JobReport& jobReport, const JobPanelActions& actions);

} // namespace corehours
