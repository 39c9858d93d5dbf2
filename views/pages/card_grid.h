// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/chart_pages.h"
#include "model/support/latest_task_runner.h"
#include "views/pages/chart_card.h"
#include "views/pages/page.h"

#include <QPointer>

#include <deque>

namespace corehours {

/// A grid of chart cards. It does not scroll, so a page can embed it next to other widgets; the page must forward
/// displayView() to it and forward its signals.
class CardGrid : public Page {
public:
    explicit CardGrid(const std::vector<ChartSlot>& cards, QWidget* parent = nullptr);

    /// Makes one half-width card for each of `chartIds`.
    explicit CardGrid(const QStringList& chartIds, QWidget* parent = nullptr);

    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) override;

    QSize minimumSizeHint() const override { return {0, Page::minimumSizeHint().height()}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct GridItem {
        ChartCard* card;
        ChartSlot slot;
    };

    ChartCard* makeCard(const ChartDefinition& chart, ChartCard::Size size);
    bool isShown(const GridItem& item) const;
    void layOutCards(int columnCount);
    void showEnlargedCard(const ChartCard& card);

    /// Computes the spec of the first pending card. Specs are computed sequentially, so that each card is painted in a
    /// separate event loop iteration.
    void computeNextSpec();
    void showSpec(ChartSpec spec, bool needsRates);

    std::vector<GridItem> m_items;
    int m_columnCount = 0;
    QPointer<ChartCard> m_enlargedCard;
    std::shared_ptr<const QueryEngine> m_engine;
    ViewState m_view;
    std::deque<ChartCard*> m_pendingCards; ///< the spec of the first is being computed
    LatestTaskRunner m_task;
};

} // namespace corehours
