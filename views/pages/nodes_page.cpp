// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/nodes_page.h"

#include "model/analysis/capacity_estimate.h"
#include "model/query/capacity.h"
#include "model/query/value_format.h"
#include "views/dialogs/source_prompts.h"
#include "views/pages/node_list_panel.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>

namespace corehours {

NodesPage::NodesPage(SourcePrompts& prompts, QWidget* parent) : CardsPage(parent), m_nodeListPanel(new NodeListPanel)
{
    m_noticePanel = makeNoticePanel(prompts);
    setUpLayout(m_noticePanel, getChartPage("nodes"), m_nodeListPanel);
    m_noticePanel->hide();
    connect(&m_nodeListPanel->model(), &NodeListModel::editsRequested, this,
            [this](const std::vector<Node>& edits) { requestNodeUpdate(edits, false); });
    for (const LatestTaskRunner* task : {&m_nodeListTask, &m_estimateTask}) {
        connect(task, &LatestTaskRunner::failed, this, [this](const QString& message) {
            m_noticeLabel->setText(message);
            m_estimateButton->setEnabled(true);
            m_noticePanel->show();
            finishUpdateIfIdle();
        });
    }
}

QWidget* NodesPage::makeNoticePanel(SourcePrompts& prompts)
{
    m_noticeLabel = makeParagraph({}, TextRole::Muted);
    m_allUsersCheckBox = new QCheckBox(tr("This data holds everyone's jobs"));
    m_addNodeListButton = new QPushButton(tr("Add a node list…"));
    m_estimateButton = makePrimaryButton({});
    connect(m_addNodeListButton, &QPushButton::clicked, this,
            [&prompts] { prompts.promptForFiles(SourcePrompts::OpenMode::Add); });
    connect(m_estimateButton, &QPushButton::clicked, this, &NodesPage::estimateNodeSizes);
    connect(m_allUsersCheckBox, &QCheckBox::clicked, this, [this](bool isConfirmed) {
        Site site = m_engine->site();
        site.includesAllUsers = isConfirmed;
        emit siteChangeRequested(site);
    });

    auto* buttonLayout = new QHBoxLayout;
    buttonLayout->addWidget(m_allUsersCheckBox);
    buttonLayout->addStretch();
    buttonLayout->addWidget(m_addNodeListButton);
    buttonLayout->addWidget(m_estimateButton);
    QFrame* panel = makePanel();
    QVBoxLayout* column = makeColumnLayout(panel, 2, 1);
    column->addWidget(m_noticeLabel);
    column->addLayout(buttonLayout);
    return panel;
}

void NodesPage::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    if (std::exchange(m_engine, engine) != engine) {
        m_estimateTask.cancel();
        m_nodeListTask.run([engine](const std::stop_token&) { return engine->capacity().nodes(); },
                           [this](std::vector<Node> nodes) { showNodes(std::move(nodes)); });
    }
    CardsPage::displayView(engine, view);
}

void NodesPage::showNodes(std::vector<Node> nodes)
{
    const auto unknownSizeCount =
        std::ranges::count_if(nodes, [](const Node& node) { return !isKnown(node.cpuCount); });
    const auto estimatedCount = std::ranges::count(nodes, true, &Node::isEstimate);
    const bool includesAllUsers = m_engine->includesAllUsers();
    const bool canEstimate = unknownSizeCount > 0 && estimatedCount == 0;

    QStringList notices;
    if (estimatedCount > 0)
        notices += tr("The size of %1 is an estimate from the busiest moment, so it may be too small.")
                       .arg(formatCountWithNoun(estimatedCount, "node"));
    if (unknownSizeCount > 0)
        notices += tr("The size of %1 is unknown.").arg(formatCountWithNoun(unknownSizeCount, "node"));
    if (canEstimate)
        notices +=
            tr("Add slurm.conf or the output of “scontrol show node”, or estimate each from its busiest moment.");
    if (!includesAllUsers)
        notices += tr("An export may hold only one group's jobs, so nothing is called idle until you confirm that it "
                      "holds everyone's.");
    m_noticeLabel->setText(notices.join(u' '));
    m_noticeLabel->setVisible(!notices.isEmpty());
    m_allUsersCheckBox->setChecked(includesAllUsers);
    m_allUsersCheckBox->setVisible(!m_engine->data().includesAllUsers());
    m_addNodeListButton->setVisible(unknownSizeCount + estimatedCount > 0);
    m_estimateButton->setText(includesAllUsers ? tr("Estimate sizes") : tr("Confirm and estimate sizes"));
    m_estimateButton->setVisible(canEstimate);
    m_estimateButton->setEnabled(true);
    m_noticePanel->setVisible(!nodes.empty() && (!notices.isEmpty() || !m_allUsersCheckBox->isHidden()));

    m_nodeListPanel->setVisible(!nodes.empty());
    m_nodeListPanel->setClusterColumnVisible(m_engine->data().hasQualifiedNames());
    m_nodeListPanel->model().setNodes(std::move(nodes), m_engine->site().nodes);
    finishUpdateIfIdle();
}

void NodesPage::estimateNodeSizes()
{
    m_estimateButton->setEnabled(false);
    m_estimateButton->setText(tr("Estimating…"));
    m_estimateTask.run(
        [engine = m_engine](const std::stop_token& stopToken) { return estimateNodeCapacities(*engine, stopToken); },
        [this](const std::vector<Node>& nodes) { requestNodeUpdate(nodes, true); });
}

void NodesPage::requestNodeUpdate(const std::vector<Node>& nodes, bool confirmsAllUsers)
{
    Site site = m_engine->site();
    site.nodes = nodes;
    site.includesAllUsers |= confirmsAllUsers;
    emit siteChangeRequested(site);
}

} // namespace corehours
