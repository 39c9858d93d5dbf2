// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/cards_page.h"

#include "views/pages/card_grid.h"
#include "views/widgets/layouts.h"

#include <QBoxLayout>

namespace corehours {

CardsPage::CardsPage(const ChartPage& page, QWidget* parent) : Page(parent)
{
    setUpLayout(nullptr, page, nullptr);
}

void CardsPage::setUpLayout(QWidget* topWidget, const ChartPage& page, QWidget* bottomWidget)
{
    // The tab order is the order in which widgets are added to their parent.
    QVBoxLayout* column = makeScrollableColumnLayout(*this);
    if (topWidget)
        column->addWidget(topWidget);
    column->addWidget(m_grid = new CardGrid(page.cards, column->parentWidget()));
    if (bottomWidget)
        column->addWidget(bottomWidget);
    column->addStretch(1);
    forwardRequests(*m_grid);
    connect(m_grid, &Page::updateFinished, this, [this] {
        m_areCardsUpToDate = true;
        finishUpdateIfIdle();
    });
}

void CardsPage::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    m_areCardsUpToDate = false;
    m_grid->displayView(engine, view);
}

void CardsPage::finishUpdateIfIdle()
{
    if (m_areCardsUpToDate && !hasPendingUpdate())
        emit updateFinished();
}

} // namespace corehours
