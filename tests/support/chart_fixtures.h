// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/chart_catalogue.h"

namespace corehours::test {

/// Returns an engine with six jobs on nodes a and b (c stays idle) from 1 to 4 March 2026. Expected values can be
/// computed manually.
const QueryEngine& getSixJobEngine();

/// Returns an engine with the jobs, nodes and events of tests/data/slurm/season.
const QueryEngine& getSeasonEngine();

/// Returns sacct text with one job for each of the users u00, u01, ..., in four accounts. CPU hours increase with the
/// user's number.
QByteArray makeOneJobPerUserText(int userCount, const QByteArray& namePrefix = "u");

ChartSpec buildChartById(const QueryEngine& engine, const QString& id, const ViewState& view);
ChartSpec buildChartById(const QueryEngine& engine, const QString& id);

} // namespace corehours::test
