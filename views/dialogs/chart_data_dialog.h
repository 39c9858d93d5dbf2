// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"

class QWidget;

namespace corehours {

/// Shows the data table of `spec`, to sort, copy or export. `fileName` is the suggested export file name.
void showChartDataDialog(QWidget* parent, const QString& fileName, const ChartSpec& spec, const QTimeZone& zone);

} // namespace corehours
