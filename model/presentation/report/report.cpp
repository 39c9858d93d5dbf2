// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/report/report.h"

#include "model/analysis/findings/findings.h"
#include "model/presentation/charts/context_labels.h"
#include "model/presentation/report/report_redaction.h"
#include "model/query/calendar.h"
#include "model/query/caveats.h"
#include "model/query/group_by.h"
#include "model/query/usage_sources.h"
#include "model/query/value_format.h"
#include "model/support/errors.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace corehours {
namespace {

constexpr char headlineChartId[] = "headline-figures";

std::vector<PinnedCard> makeDefaultReportCards(const ReportRequest& request, Period period)
{
    QStringList chartIds;
    if (request.cards.empty()) {
        chartIds = {"usage-over-time", "gpu-hours",    "allocation-gauges",        "reservations",
                    "top-accounts",    "job-outcomes", "cpu-efficiency-histogram", "mem-efficiency-histogram",
                    "wait-trend",      "cost"};
    }
    for (const char* chartId : {"ledger", "ledger-by-account", "what-changed"}) {
        if (request.hasFindings && !std::ranges::contains(request.cards, QString(chartId), &PinnedCard::chartId))
            chartIds << chartId;
    }
    std::vector<PinnedCard> cards;
    for (const QString& chartId : chartIds)
        cards.push_back({chartId, {.period = period, .colorBy = chartId == u"usage-over-time" ? "partition" : ""}});
    return cards;
}

ViewState mergeCardView(const ViewState& reportView, ViewState cardView)
{
    cardView.range = reportView.range;
    cardView.zone = reportView.zone;
    const auto addMissing = [](auto& conditions, const auto& additionalConditions) {
        for (const auto& condition : additionalConditions) {
            if (!std::ranges::contains(conditions, condition))
                conditions.push_back(condition);
        }
    };
    addMissing(cardView.filters, reportView.filters);
    addMissing(cardView.brushes, reportView.brushes);
    return cardView;
}

/// Returns the caption of a chart of `context`. A deck or a per-account report names people only in `cardFilters`,
/// which the user pinned with the card.
QStringList makeReportContextLabels(const QueryContext& context, const ReportRequest& request,
                                    const std::vector<Filter>& cardFilters)
{
    std::vector<Filter> filters = context.view.filters;
    const bool isPerAccount = !request.account.isEmpty();
    if (isPerAccount)
        filters = redactOtherAccounts(std::move(filters), context.data(), request.account);
    for (Filter& filter : filters) {
        if ((request.format == ReportFormat::Pptx || isPerAccount) && !std::ranges::contains(cardFilters, filter))
            filter = redactPersonalValues(filter);
    }
    return makeContextLabels(context, filters);
}

ChartSpec makeReportHeadlineChart(const QueryContext& context)
{
    ChartSpec spec = makeChart(getChartDefinition(headlineChartId), context, AxisFilterMode::Hide);
    const TimeRange range = context.boundedRange();
    if (std::ranges::any_of(spec.metrics, [](const ChartMetric& metric) { return isKnown(metric.previousValue); }))
        spec.subtitle =
            "Changes are against " + formatRange(getPreviousRange(range, context.view.zone), context.view.zone);
    else if (spec.unavailableReason.isEmpty())
        spec.subtitle = QStringLiteral("The data gives no full period before this one to compare with");
    return spec;
}

void addFindings(Report& report, const QueryContext& context)
{
    constexpr qsizetype maxFindingCount = 10;
    const QStringList sentences = buildFindingsTable(context)["sentence"].texts;
    report.findings = sentences.mid(0, maxFindingCount);
    const QString countNote = sentences.isEmpty() && context.isOutsideCoverage()
                                  ? QStringLiteral("The data does not cover this range.")
                              : sentences.isEmpty() ? QStringLiteral("No rule found anything to act on.")
                                                    : QString("%1 of %2, with the most hours at stake first.")
                                                          .arg(report.findings.size())
                                                          .arg(sentences.size());
    report.findingsNote = (countNote + u' ' + describeUncheckedRules(context.engine)).trimmed();
}

void addUserTable(Report& report, const QueryContext& context)
{
    const auto isAvailable = [&](const QString& key) {
        return findMissingInputs(context.engine, getField(key)).isEmpty();
    };
    if (!isAvailable("user"))
        return;
    QStringList measures = {"jobs",           "cpu_hours",   "gpu_hours", "cpu_efficiency",
                            "mem_efficiency", "wait_median", "cost"};
    measures.removeIf([&](const QString& key) { return !isAvailable(key); });
    if (measures.isEmpty())
        return;
    const QString sortKey = measures.contains("cpu_hours") ? "cpu_hours" : measures.first();
    report.users = groupBy(context, {{"user"}, measures}).sortedDescendingBy(sortKey);
    report.userCaveats = {"Hours are allocated time. Efficiencies rest on the measured runs; a dash is unknown."};
    report.userCaveats << getUsageSourceCaveats(context, measures) << getJobCountCaveat(context);
    report.userCaveats << getCoverageCaveat(context) << (context.data().isDemo ? QString(demoCaveat) : QString());
    report.userCaveats.removeAll(QString());
}

} // namespace

ReportFormat getReportFormat(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != u"pdf" && suffix != u"pptx")
        throw UsageError(path + ": unsupported report file suffix; expected .pdf or .pptx.");
    return suffix == u"pdf" ? ReportFormat::Pdf : ReportFormat::Pptx;
}

PinnedCard makePinnedCard(const QString& chartId, const ViewState& view)
{
    PinnedCard card{chartId,
                    {.period = view.period, .filters = view.filters, .brushes = view.brushes, .colorBy = view.colorBy}};
    for (const ChartOption& option : getChartDefinition(chartId).options)
        card.view.options[option.key] = option.getValue(view);
    return card;
}

Report buildReport(const QueryContext& baseContext, const ReportRequest& request)
{
    QueryContext context = baseContext;
    Report report{request.title.isEmpty() ? QStringLiteral("Cluster usage") : request.title};
    if (!request.account.isEmpty()) {
        context.view.filters.push_back({"account", {request.account}});
        report.title += ": " + request.account;
    }
    report.contextLabels = makeReportContextLabels(context, request, {});
    report.charts.push_back(makeReportHeadlineChart(context));
    report.charts.front().contextLabels = report.contextLabels;

    const auto makeCardChart = [&](const PinnedCard& card) {
        const QueryContext cardContext = context.withView(mergeCardView(context.view, card.view));
        ChartSpec spec = makeChart(getChartDefinition(card.chartId), cardContext, AxisFilterMode::Hide);
        spec.contextLabels = makeReportContextLabels(cardContext, request, card.view.filters);
        return spec;
    };
    for (PinnedCard card : request.cards) {
        if (card.chartId == QLatin1String(headlineChartId) && card.view.filters.empty() && card.view.brushes.empty())
            continue;
        if (!context.view.filters.empty() && !removeOutOfScopeValues(card.view.filters, context))
            continue;
        // A selected card is kept with its `unavailableReason`, except in a per-account report, where it may concern
        // another account.
        if (ChartSpec spec = makeCardChart(card); spec.unavailableReason.isEmpty() || request.account.isEmpty())
            report.charts.push_back(std::move(spec));
    }
    for (const PinnedCard& card : makeDefaultReportCards(request, context.view.period)) {
        ChartSpec spec = makeCardChart(card);
        const bool isSingleBar = spec.kind == ChartSpec::Kind::Bars && spec.categories.size() < 2;
        const bool exposesUserName = request.format == ReportFormat::Pptx && containsUserName(spec, context.data());
        if (spec.unavailableReason.isEmpty() && !isSingleBar && !exposesUserName)
            report.charts.push_back(std::move(spec));
    }
    if (request.format == ReportFormat::Pdf && request.hasFindings)
        addFindings(report, context);
    if (request.format == ReportFormat::Pdf)
        addUserTable(report, context);
    return report;
}

std::vector<AccountReportFile> listAccountReportFiles(const QueryContext& context, const QString& path)
{
    constexpr qsizetype maxNameLength = 80;
    static const QRegularExpression unsafeCharacters("[^\\w.-]", QRegularExpression::UseUnicodePropertiesOption);
    const QString suffix = u'.' + QFileInfo(path).suffix();
    const ResultTable accounts = groupBy(context, {{"account"}, {"runs"}});
    std::vector<AccountReportFile> files;
    QSet<QString> usedNames;
    for (const QString& account : accounts["account"].texts) {
        if (account.isEmpty())
            continue;
        const QString stem = account.left(maxNameLength).replace(unsafeCharacters, "_");
        QString name = stem;
        for (int number = 2; usedNames.contains(name.toLower()); ++number)
            name = stem + u'-' + QString::number(number);
        usedNames.insert(name.toLower());
        files.push_back({account, path.chopped(suffix.size()) + u'-' + name + suffix});
    }
    if (files.empty())
        throw InputError("Cannot create per-account reports: no run in this range has an account.");
    return files;
}

} // namespace corehours
