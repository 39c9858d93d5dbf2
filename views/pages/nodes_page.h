// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/latest_task_runner.h"
#include "views/pages/cards_page.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace corehours {

class NodeListPanel;
class SourcePrompts;

/// Shows a notice about missing inputs, the node charts and the editable node list, in that order.
class NodesPage : public CardsPage {
    Q_OBJECT

public:
    explicit NodesPage(SourcePrompts& prompts, QWidget* parent = nullptr);

    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) override;

protected:
    bool hasPendingUpdate() const override { return m_nodeListTask.isBusy(); }

private:
    QWidget* makeNoticePanel(SourcePrompts& prompts);
    void showNodes(std::vector<Node> nodes);
    void estimateNodeSizes();
    void requestNodeUpdate(const std::vector<Node>& nodes, bool confirmsAllUsers);

    std::shared_ptr<const QueryEngine> m_engine;
    QWidget* m_noticePanel = nullptr;
    QLabel* m_noticeLabel = nullptr;
    QCheckBox* m_allUsersCheckBox = nullptr;
    QPushButton* m_addNodeListButton = nullptr;
    QPushButton* m_estimateButton = nullptr;
    NodeListPanel* m_nodeListPanel;
    LatestTaskRunner m_nodeListTask;
    LatestTaskRunner m_estimateTask;
};

} // namespace corehours
