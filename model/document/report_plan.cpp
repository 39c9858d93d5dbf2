// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/report_plan.h"

#include "model/document/filter_resolution.h"

namespace corehours {

Report ReportPlan::composeReport(const AccountReportFile& file, const std::stop_token& stop) const
{
    ReportRequest fileRequest = request;
    fileRequest.account = file.account;
    return buildReport({*engine, view, stop}, fileRequest);
}

ReportPlan planReports(const Document& document, const ViewState& view, ReportRequest request, const QString& path,
                       bool isPerAccount, const std::stop_token& stop)
{
    const NameMapping& names = document.names();
    ReportPlan plan{document.engine(), names.toDisplay(resolveFiltersStrictly(document, view)), std::move(request)};
    plan.request.format = getReportFormat(path);
    if (plan.request.cards.empty()) {
        plan.request.cards = names.toDisplay(WorkspaceState{.cards = document.state().cards}).cards;
        for (const PinnedCard& card : document.state().cards) {
            if (const QString note = names.describeRemovedFilters(card.view); !note.isEmpty())
                plan.omittedCardMessages << QString("%1, so the pinned card %2 is left out.").arg(note, card.chartId);
        }
    }
    if (isPerAccount)
        plan.files = listAccountReportFiles({*plan.engine, plan.view, stop}, path);
    else
        plan.files.push_back({.path = path});
    return plan;
}

} // namespace corehours
