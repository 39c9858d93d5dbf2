// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/chart_pages.h"
#include "views/pages/page.h"

namespace corehours {

/// A scrolling page of cards.
class CardsPage : public Page {
public:
    explicit CardsPage(const ChartPage& page, QWidget* parent = nullptr);

    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) override;

protected:
    /// For subclasses that add widgets around the cards. They must call setUpLayout().
    explicit CardsPage(QWidget* parent) : Page(parent) {}
    void setUpLayout(QWidget* topWidget, const ChartPage& page, QWidget* bottomWidget);

    /// Emits updateFinished() if the cards are up to date and hasPendingUpdate() is false.
    void finishUpdateIfIdle();
    virtual bool hasPendingUpdate() const { return false; }

private:
    bool m_areCardsUpToDate = false;
    Page* m_grid = nullptr;
};

} // namespace corehours
