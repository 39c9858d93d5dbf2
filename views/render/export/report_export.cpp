// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/export/report_export.h"

#include "model/support/errors.h"
#include "model/support/logging.h"
#include "model/support/save_file.h"
#include "views/render/plots/application_thread.h"

namespace corehours {

void exportReport(const Report& report, const QString& path, const std::stop_token& stop)
{
    const ScopedLogTimer logTimer(logRender(), [] { return QStringLiteral("exported a report"); });
    const PaintCancellationScope cancellationScope(stop);
    const QByteArray bytes =
        getReportFormat(path) == ReportFormat::Pdf ? renderReportPdf(report) : renderReportPptx(report);
    throwIfStopped(stop);
    saveFile(path, [&](QIODevice& file) { file.write(bytes); });
}

} // namespace corehours
