// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/findings_page.h"

#include "model/analysis/findings/findings.h"
#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/presentation/charts/builders/chart_text.h"
#include "model/presentation/charts/builders/query_totals.h"
#include "model/query/value_format.h"
#include "views/widgets/controls.h"
#include "views/widgets/option_controls.h"

#include <QLocale>
#include <QPushButton>

namespace corehours {
namespace {

const std::vector<ChartOption>& getFindingsPageOptions()
{
    static const std::vector<ChartOption> options = [] {
        ChartOption ruleOption{"rule", "Rule", {{"all", "All rules"}}};
        for (const Rule& rule : getAllRules())
            ruleOption.choices.push_back({rule.name, rule.title});
        return std::vector{ruleOption};
    }();
    return options;
}

AdviceList::Content makeFindingListContent(const QueryContext& context, std::vector<Finding> findings)
{
    const QString selectedRuleName = getFindingsPageOptions().front().getValue(context.view);
    std::erase_if(findings, [&](const Finding& finding) {
        return selectedRuleName != u"all" && finding.rule->name != selectedRuleName;
    });
    const Site& site = context.engine.site();
    QHash<const Rule*, QString> ruleDescriptions;
    bool isAnyRuleEvaluated = false;
    for (const Rule& rule : getAllRules()) {
        ruleDescriptions[&rule] = describeRule(rule, site) + "\n\n" + describeCommonRuleConditions(site);
        isAnyRuleEvaluated |= (selectedRuleName == u"all" || rule.name == selectedRuleName) &&
                              findMissingInputs(context.engine, rule).isEmpty();
    }

    AdviceList::Content content{.footnote = describeUncheckedRules(context.engine),
                                .table = buildFindingsTable(findings)};
    content.emptyMessage = isAnyRuleEvaluated
                               ? FindingsPage::tr("No findings: no habit here is worth a word.")
                               : FindingsPage::tr("This data has too few fields for findings. The Data page gives "
                                                  "the export command that supplies them.");
    for (const Finding& finding : findings) {
        content.items.push_back({.metricValue = formatCompact(finding.hours, Unit::Hours),
                                 .metricLabel = finding.rule->hoursLabel,
                                 .heading = finding.rule->title + (finding.user.isEmpty() ? "" : " · ") + finding.user,
                                 .text = finding.description,
                                 .ruleDescription = ruleDescriptions[finding.rule],
                                 .drillDown = finding.drillDown});
    }
    return content;
}

AdviceItem makeProposalItem(const Proposal& proposal)
{
    const BackTestResult& backtest = proposal.backTest;
    AdviceItem item{.heading = proposal.application + " · " + proposal.user,
                    .details = proposal.reasons.join(u' '),
                    .code = proposal.request.toSbatchLines().join(u'\n'),
                    .drillDown = proposal.makeDrillDown()};
    QStringList savings, costs;
    const std::pair<double, QString> amounts[] = {{backtest.savedCpuHours, "CPU hours"},
                                                  {backtest.savedGibibyteHours, "GiB-hours"},
                                                  {backtest.savedLimitHours, "hours of limit"}};
    for (const auto& [hours, unitLabel] : amounts) {
        if (hours > 0 && savings.isEmpty())
            std::tie(item.metricValue, item.metricLabel) = std::pair(formatCompact(hours, Unit::Hours), unitLabel);
        if (hours != 0)
            (hours > 0 ? savings : costs) << formatCompact(std::abs(hours), Unit::Hours) + u' ' + unitLabel;
    }
    const QLocale englishLocale(QLocale::English);
    item.text = "Would have saved " + englishLocale.createSeparatedList(savings);
    item.text += QString(", and killed %1 of %2")
                     .arg(backtest.killedCount)
                     .arg(formatCountWithNoun(backtest.runCount - backtest.untestedCount, "past run"));
    if (backtest.untestedCount > 0)
        item.text += QString(" (%1 more had no memory figure to test)").arg(backtest.untestedCount);
    item.text += u'.';
    if (!costs.isEmpty())
        item.details += " In return it takes up to " + englishLocale.createSeparatedList(costs) + " more.";
    return item;
}

AdviceList::Content makeProposalListContent(const QueryContext& context, const std::vector<Proposal>& proposals)
{
    AdviceList::Content content{
        .emptyMessage =
            FindingsPage::tr("No recurring job here has one request that is safe for all its runs and saves much."),
        .table = buildProposalsTable(proposals)};
    if (const QString missingInputMessage = describeMissingInputs(context, rightSizingRequiredFields);
        !missingInputMessage.isEmpty())
        content.emptyMessage = missingInputMessage;
    const QString ruleDescription = describeRightSizing(context.engine.site());
    for (const Proposal& proposal : proposals)
        content.items.emplace_back(makeProposalItem(proposal)).ruleDescription = ruleDescription;
    return content;
}

std::array<AdviceList::Content, 2> makeAdviceListContents(const QueryContext& context)
{
    if (!(queryTotal(context, "runs") > 0)) {
        const AdviceList::Content emptyContent{.emptyMessage =
                                                   FindingsPage::tr("No jobs match this range and these filters.")};
        return {emptyContent, emptyContent};
    }
    Advice advice = computeAdvice(context);
    return {makeFindingListContent(context, std::move(advice.findings)),
            makeProposalListContent(context, advice.proposals)};
}

/// Returns `view` without the settings that affect only the charts, so that changing those does not reset the expanded
/// lists.
ViewState stripChartSettings(ViewState view)
{
    const ChartOption& ruleOption = getFindingsPageOptions().front();
    view.options = {{ruleOption.key, ruleOption.getValue(view)}};
    view.colorBy.clear();
    view.period = Period::Automatic;
    return view;
}

} // namespace

FindingsPage::FindingsPage(QWidget* parent)
    : CardsPage(parent), m_ruleSelector(new OptionControls(getFindingsPageOptions()))
{
    QPushButton* thresholdsButton = makeFlatButton(tr("Thresholds…"), "link");
    m_findingList = new AdviceList(tr("Findings"), tr("Habits worth a word, ranked by the hours at stake"), "findings",
                                   4, {m_ruleSelector, thresholdsButton});
    m_proposalList = new AdviceList(tr("Right-sizing"),
                                    tr("What each recurring job could ask for, tested on all its runs in the data"),
                                    "right-sizing", 5, {});
    setUpLayout(m_findingList, getChartPage("findings"), m_proposalList);

    connect(thresholdsButton, &QPushButton::clicked, this, &Page::settingsRequested);
    connect(m_ruleSelector, &OptionControls::optionChanged, this, [this](const QString& key, const QString& value) {
        ViewState view = m_view;
        view.options[key] = value;
        emit viewRequested(view);
    });
    for (AdviceList* list : {m_findingList, m_proposalList}) {
        connect(list, &AdviceList::jobsRequested, this, [this](const DrillDown& drillDown) {
            ViewState view = m_view.narrowedTo(drillDown);
            view.page = QStringLiteral("jobs");
            emit viewRequested(view);
        });
    }
    connect(&m_task, &LatestTaskRunner::failed, this, [this](const QString& message) {
        m_findingList->setContent({.emptyMessage = message});
        m_proposalList->setContent({.emptyMessage = message});
        finishUpdateIfIdle();
    });
}

void FindingsPage::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    const bool hasSameInputs = m_engine.lock() == engine && stripChartSettings(m_view) == stripChartSettings(view);
    m_engine = engine;
    m_view = view;
    m_ruleSelector->displayView(view);
    if (!hasSameInputs) {
        m_task.run([engine, view](
                       const std::stop_token& stopToken) { return makeAdviceListContents({*engine, view, stopToken}); },
                   [this](std::array<AdviceList::Content, 2> contents) {
                       m_findingList->setContent(std::move(contents[0]));
                       showProposalsDeferred(std::move(contents[1]));
                   });
    }
    CardsPage::displayView(engine, view);
}

/// Sets `proposals` in a later event loop iteration, because laying out both lists in one would block the UI thread.
void FindingsPage::showProposalsDeferred(AdviceList::Content proposals)
{
    m_task.run([proposals = std::move(proposals)](const std::stop_token&) { return proposals; },
               [this](AdviceList::Content content) {
                   m_proposalList->setContent(std::move(content));
                   finishUpdateIfIdle();
               });
}

} // namespace corehours
