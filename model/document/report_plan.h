// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/presentation/report/report.h"

namespace corehours {

/// The reports that one request produces.
struct ReportPlan {
    std::shared_ptr<const QueryEngine> engine;
    ViewState view;
    ReportRequest request;
    std::vector<AccountReportFile> files;
    QStringList omittedCardMessages; ///< one for each pinned card that anonymization removes

    /// Composes the report for one of `files`. Safe off the UI thread.
    Report composeReport(const AccountReportFile& file, const std::stop_token& stop = {}) const;
};

/// Plans reports on `view`, all of whose filters hold for every card; they may have real names or pseudonyms. If
/// `request` has no cards, it gets the pinned ones. Throws InputError if no run has one of the filters' values, and
/// UsageError if `path` has the wrong suffix.
ReportPlan planReports(const Document& document, const ViewState& view, ReportRequest request, const QString& path,
                       bool isPerAccount, const std::stop_token& stop = {});

} // namespace corehours
