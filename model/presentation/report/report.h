// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/chart_catalogue.h"
#include "model/presentation/report/pinned_card.h"

namespace corehours {

enum class ReportFormat { Pdf, Pptx };

/// Returns the format for the suffix of `path`. Throws UsageError unless it is .pdf or .pptx.
ReportFormat getReportFormat(const QString& path);

struct ReportRequest {
    ReportFormat format = ReportFormat::Pdf;
    QString title;                 ///< empty for the default title
    std::vector<PinnedCard> cards; ///< empty for the default cards
    bool hasFindings = false;
    QString account; ///< if set, restricts the report to this account and its subaccounts
};

/// A report as plain data.
struct Report {
    QString title;
    QStringList contextLabels;     ///< the cluster, the range, the zone and the filters
    std::vector<ChartSpec> charts; ///< the headline metrics come first
    QStringList findings;          ///< PDF only, since findings contain user names
    QString findingsNote;
    ResultTable users; ///< PDF only
    QStringList userCaveats;
};

/// Returns a card of `chartId` with the settings of `view`, except the range and zone, which the report sets.
PinnedCard makePinnedCard(const QString& chartId, const ViewState& view);

/// The filters of `context` apply to every card, in addition to the card's own. Safe to call off the UI thread.
Report buildReport(const QueryContext& context, const ReportRequest& request);

struct AccountReportFile {
    QString account;
    QString path;
};

/// Returns one file per account with runs in `context`, next to `path`: `usage-physics.pdf` for `usage.pdf`. Throws
/// InputError if there is no such account.
std::vector<AccountReportFile> listAccountReportFiles(const QueryContext& context, const QString& path);

} // namespace corehours
