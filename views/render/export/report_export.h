// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/report/report.h"

namespace corehours {

// These require the QApplication.
QByteArray renderReportPdf(const Report& report);
QByteArray renderReportPptx(const Report& report);

/// On failure, throws InputError and leaves an existing file intact. Safe to call off the UI thread.
void exportReport(const Report& report, const QString& path, const std::stop_token& stop = {});

} // namespace corehours
