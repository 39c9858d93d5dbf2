// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/latest_task_runner.h"
#include "views/pages/page.h"

class QLabel;

namespace corehours {

struct AccountEntry;
struct AccountTable;
class AccountTreeView;
class CardGrid;
class OptionControls;

/// Shows the tree of accounts and their users, and the usage charts by user and account.
class UsersPage : public Page {
    Q_OBJECT

public:
    explicit UsersPage(QWidget* parent = nullptr);

    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) override;

private:
    QWidget* makeTreePanel();
    void showTree(AccountTable table, const QString& emptyMessage);
    void showContextMenu(const QPoint& position);
    void finishUpdateIfIdle();

    std::shared_ptr<const QueryEngine> m_engine;
    ViewState m_view;
    bool m_areCardsUpToDate = false;

    QLabel* m_captionLabel;
    QLabel* m_caveatLabel;
    QLabel* m_emptyLabel;
    OptionControls* m_optionControls;
    AccountTreeView* m_tree;
    CardGrid* m_cardGrid;
    LatestTaskRunner m_task;
};

} // namespace corehours
