// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/users_page.h"

#include "model/analysis/account_report.h"
#include "model/query/caveats.h"
#include "model/query/view_gestures.h"
#include "views/pages/account_tree_view.h"
#include "views/pages/card_grid.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/option_controls.h"
#include "views/widgets/panel.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/table_actions.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace corehours {
namespace {

const std::vector<ChartOption>& getAccountTreeOptions()
{
    static const std::vector<ChartOption> options = {
        {"tree-share",
         "Share of",
         {{"cpu_hours", "CPU"}, {"gpu_hours", "GPU"}, {"mem_gb_hours", "Memory"}, {"billing_hours", "Billing"}}},
        {"tree-scale", "Show in", {{"hours", "Hours"}, {"minutes", "Minutes"}, {"percent", "Percent"}}},
    };
    return options;
}

AccountReportOptions toAccountReportOptions(const ViewState& view)
{
    using Scale = AccountReportOptions::Scale;
    const QString scale = getAccountTreeOptions()[1].getValue(view);
    return {scale == "percent"   ? Scale::Percent
            : scale == "minutes" ? Scale::Minutes
                                 : Scale::Hours,
            getAccountTreeOptions()[0].getValue(view)};
}

QString formatAccountTreeCaption(const QueryEngine& engine, const ViewState& view, bool hasFairShare)
{
    const AccountReportOptions options = toAccountReportOptions(view);
    const Field& shareField = getField(options.shareMeasure);
    QStringList sentences = {options.scale == AccountReportOptions::Scale::Percent
                                 ? UsersPage::tr("Allocated time, as a percentage of all that is listed.")
                                 : UsersPage::tr("Allocated time; an account includes all below it.")};
    if (const QStringList missing = findMissingInputs(engine, shareField); !missing.isEmpty())
        sentences.append(UsersPage::tr("%1 need %2.").arg(shareField.title, missing.join(", ")));
    if (hasFairShare)
        sentences.append(UsersPage::tr("The tick marks the fair share."));
    if (engine.data().metadata.associations.empty())
        sentences.append(UsersPage::tr("Add sacctmgr's associations to see parent accounts and idle members."));
    else if (!engine.includesAllUsers())
        sentences.append(UsersPage::tr("Zero means no job in these exports."));
    return sentences.join(u' ');
}

} // namespace

UsersPage::UsersPage(QWidget* parent)
    : Page(parent), m_captionLabel(makeParagraph({}, TextRole::Caption)),
      m_caveatLabel(makeParagraph({}, TextRole::Caveat)), m_emptyLabel(makeParagraph({}, TextRole::Muted)),
      m_optionControls(new OptionControls(getAccountTreeOptions())), m_tree(new AccountTreeView),
      m_cardGrid(new CardGrid(getChartPage("users").cards))
{
    QVBoxLayout* column = makeScrollableColumnLayout(*this);
    column->addWidget(makeTreePanel());
    column->addWidget(m_cardGrid);
    column->addStretch(1);

    forwardRequests(*m_cardGrid);
    connect(m_cardGrid, &Page::updateFinished, this, [this] {
        m_areCardsUpToDate = true;
        finishUpdateIfIdle();
    });
    connect(m_optionControls, &OptionControls::optionChanged, this, [this](const QString& key, const QString& value) {
        ViewState view = m_view;
        view.options[key] = value;
        emit viewRequested(view);
    });
    connect(m_tree, &AccountTreeView::entryActivated, this, [this](const AccountEntry& entry) {
        emit viewRequested(m_view.narrowedTo(entry.makeDrillDown(m_engine->data())));
    });
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &UsersPage::showContextMenu);
    connect(&m_task, &LatestTaskRunner::failed, this, [this](const QString& message) { showTree({}, message); });
}

QWidget* UsersPage::makeTreePanel()
{
    QPushButton* exportButton = makeFlatButton(tr("Export…"), "link");
    connect(exportButton, &QPushButton::clicked, this, [this] {
        exportTable(this, TableSource::fromTable(m_tree->accountModel().getSortedTable(), m_view.zone), "accounts");
    });

    auto* toolbar = new QHBoxLayout;
    toolbar->addWidget(makeLabel(tr("Accounts and members"), TextRole::Heading), 1);
    toolbar->addWidget(makeLabel(tr("Share of"), TextRole::Caption));
    toolbar->addWidget(m_optionControls, 0, Qt::AlignVCenter);
    toolbar->addWidget(exportButton);

    m_emptyLabel->setAlignment(Qt::AlignCenter);
    m_emptyLabel->setMinimumHeight(12 * gridStep);
    m_emptyLabel->hide();
    m_caveatLabel->hide();
    QFrame* panel = makePanel();
    QVBoxLayout* column = makeColumnLayout(panel, 2, 1);
    column->addLayout(toolbar);
    column->addWidget(m_captionLabel);
    column->addWidget(m_caveatLabel);
    column->addWidget(m_tree);
    column->addWidget(m_emptyLabel);
    return panel;
}

void UsersPage::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    m_engine = engine;
    m_view = view;
    m_areCardsUpToDate = false;
    m_optionControls->displayView(view);
    m_task.run(
        [engine, view](const std::stop_token& stopToken) {
            return buildAccountReport({*engine, view, stopToken}, toAccountReportOptions(view));
        },
        [this](AccountTable table) {
            showTree(std::move(table), tr("No run lies in this date range and passes the filters."));
        });
    m_cardGrid->displayView(engine, view);
}

void UsersPage::showTree(AccountTable table, const QString& emptyMessage)
{
    const bool isEmpty = table.entries.empty();
    QStringList caveats = QStringList{getCoverageCaveat({*m_engine, m_view}), getJobCountCaveat({*m_engine, m_view})} +
                          table.usageCaveats;
    caveats.removeAll(QString());
    m_tree->setTable(std::move(table));
    m_tree->setVisible(!isEmpty);
    m_captionLabel->setVisible(!isEmpty);
    m_captionLabel->setText(
        formatAccountTreeCaption(*m_engine, m_view, m_tree->accountModel().findColumnIndex("fair_share") >= 0));
    m_caveatLabel->setText(caveats.join(" · "));
    m_caveatLabel->setVisible(!m_caveatLabel->text().isEmpty());
    m_emptyLabel->setVisible(isEmpty);
    m_emptyLabel->setText(emptyMessage);
    finishUpdateIfIdle();
}

void UsersPage::showContextMenu(const QPoint& position)
{
    const QModelIndex index = m_tree->indexAt(position);
    if (!index.isValid())
        return;
    const DrillDown drillDown = m_tree->accountModel().entryAt(index).makeDrillDown(m_engine->data());
    const ViewState filteredView = m_view.narrowedTo(drillDown);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto addViewAction = [&](const QString& label, const ViewState& view) {
        menu->addAction(label, this, [this, view] { emit viewRequested(view); });
    };
    ViewState jobsView = filteredView;
    jobsView.page = "jobs";
    addViewAction(tr("Show jobs"), jobsView);
    addViewAction(tr("Keep only"), filteredView);
    if (!drillDown.filters.empty())
        addViewAction(tr("Exclude"), excludeDrillDown(m_view, {{drillDown.filters.back()}}));
    menu->addSeparator();
    menu->addAction(tr("Copy the table"), this, [this] {
        copyTable(this, TableSource::fromTable(m_tree->accountModel().getSortedTable(), m_view.zone));
    });
    menu->popup(m_tree->viewport()->mapToGlobal(position));
}

void UsersPage::finishUpdateIfIdle()
{
    if (m_areCardsUpToDate && !m_task.isBusy())
        emit updateFinished();
}

} // namespace corehours
