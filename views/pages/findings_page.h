// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/latest_task_runner.h"
#include "views/pages/advice_list.h"
#include "views/pages/cards_page.h"

namespace corehours {

class OptionControls;

/// Shows the findings list, the ledger charts and the right-sizing list, in that order.
class FindingsPage : public CardsPage {
    Q_OBJECT

public:
    explicit FindingsPage(QWidget* parent = nullptr);

    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) override;

protected:
    bool hasPendingUpdate() const override { return m_task.isBusy(); }

private:
    void showProposalsDeferred(AdviceList::Content proposals);

    ViewState m_view;
    std::weak_ptr<const QueryEngine> m_engine;
    OptionControls* m_ruleSelector;
    AdviceList* m_findingList = nullptr;
    AdviceList* m_proposalList = nullptr;
    LatestTaskRunner m_task;
};

} // namespace corehours
