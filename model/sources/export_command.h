// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QDate>
#include <QString>

// The commands that users paste into a login shell to export their data. Neither needs any privilege.
namespace corehours {

struct ExportRequest {
    QDate firstDay;
    QDate lastDay;   ///< included
    QString account; ///< empty for all; several are separated by commas. Sub-accounts are included
};

/// Returns a request for the twelve full months before `today` and the current month up to `today`.
ExportRequest makeDefaultExportRequest(QDate today = QDate::currentDate());

/// Returns one command that writes `jobs.sacct` with every field that Corehours uses. Throws UsageError if `request`
/// is invalid.
QString buildSacctCommand(const ExportRequest& request = makeDefaultExportRequest());

/// Returns one command that writes one archive: the jobs, every list that describes the cluster, and a manifest. Throws
/// like buildSacctCommand().
QString buildArchiveCommand(const ExportRequest& request);

/// The file that buildArchiveCommand() writes.
QString makeArchiveName(const ExportRequest& request);

} // namespace corehours
