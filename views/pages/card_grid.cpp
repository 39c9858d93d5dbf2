// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/card_grid.h"

#include "model/presentation/charts/builders/chart_requirements.h"
#include "model/query/field.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/transient_dialog.h"

#include <QDialog>
#include <QGridLayout>

namespace corehours {
namespace {

constexpr int minTwoColumnWidth = 100 * gridStep;

std::vector<ChartSlot> makeHalfWidthSlots(const QStringList& chartIds)
{
    std::vector<ChartSlot> cards;
    for (const QString& id : chartIds)
        cards.push_back({id});
    return cards;
}

bool isMissingRates(const ChartDefinition& chart, const QueryEngine& engine)
{
    return std::ranges::contains(listMissingInputs(engine, chart.requiredFields), Input::Rates);
}

} // namespace

CardGrid::CardGrid(const std::vector<ChartSlot>& cards, QWidget* parent) : Page(parent)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2 * gridStep);
    for (const ChartSlot& slot : cards) {
        ChartCard* card = makeCard(getChartDefinition(slot.chartId), ChartCard::Size::Normal);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_items.push_back({card, slot});
    }
    layOutCards(2);
    connect(&m_task, &LatestTaskRunner::failed, this,
            [this](const QString& message) { showSpec({.unavailableReason = message}, false); });
}

CardGrid::CardGrid(const QStringList& chartIds, QWidget* parent) : CardGrid(makeHalfWidthSlots(chartIds), parent) {}

ChartCard* CardGrid::makeCard(const ChartDefinition& chart, ChartCard::Size size)
{
    auto* card = new ChartCard(chart, size, this);
    connect(card, &ChartCard::viewRequested, this, [this](const ViewState& view) {
        if (m_enlargedCard && view.page != m_view.page)
            m_enlargedCard->window()->close();
        emit viewRequested(view);
    });
    connect(card, &ChartCard::settingsRequested, this, &Page::settingsRequested);
    connect(card, &ChartCard::pinRequested, this, &Page::pinRequested);
    connect(card, &ChartCard::enlargeRequested, this, [this, card] { showEnlargedCard(*card); });
    return card;
}

void CardGrid::resizeEvent(QResizeEvent* event)
{
    Page::resizeEvent(event);
    if (const int columnCount = width() < minTwoColumnWidth ? 1 : 2; columnCount != m_columnCount)
        layOutCards(columnCount);
}

bool CardGrid::isShown(const GridItem& item) const
{
    return !m_engine || !item.slot.isApplicable || item.slot.isApplicable(*m_engine);
}

void CardGrid::layOutCards(int columnCount)
{
    m_columnCount = columnCount;
    auto* grid = static_cast<QGridLayout*>(layout());
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    int gridIndex = 0;
    for (const GridItem& item : m_items) {
        grid->removeWidget(item.card);
        if (!isShown(item))
            continue;
        const int span = columnCount == 1 || item.slot.width == ChartSlot::Width::Full ? 2 : 1;
        gridIndex += gridIndex % span;
        grid->addWidget(item.card, gridIndex / 2, gridIndex % 2, 1, span);
        gridIndex += span;
    }
}

void CardGrid::showEnlargedCard(const ChartCard& card)
{
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(card.chart().title);
    m_enlargedCard = makeCard(card.chart(), ChartCard::Size::Enlarged);
    m_enlargedCard->setView(m_engine, m_view);
    m_enlargedCard->setSpec(card.spec());
    makeColumnLayout(dialog, 2, 0)->addWidget(m_enlargedCard);
    dialog->resize(window()->size().shrunkBy(QMargins() + 4 * gridStep));
    openTransientDialog(dialog);
}

void CardGrid::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    if (std::exchange(m_engine, engine) != engine) {
        for (const GridItem& item : m_items)
            item.card->setVisible(isShown(item));
        layOutCards(m_columnCount);
    }
    m_view = view;
    if (m_enlargedCard)
        m_enlargedCard->setView(engine, view);
    m_pendingCards.clear();
    for (const GridItem& item : m_items) {
        item.card->setView(engine, view);
        if (isShown(item))
            m_pendingCards.push_back(item.card);
    }
    std::stable_partition(m_pendingCards.begin(), m_pendingCards.end(),
                          [](const ChartCard* card) { return !card->visibleRegion().isEmpty(); });
    computeNextSpec();
}

void CardGrid::computeNextSpec()
{
    if (m_pendingCards.empty()) {
        emit updateFinished();
        return;
    }
    const ChartDefinition* chart = &m_pendingCards.front()->chart();
    m_task.run([chart, engine = m_engine, view = m_view](
                   const std::stop_token& stopToken) { return makeChart(*chart, {*engine, view, stopToken}); },
               [this, chart](ChartSpec spec) { showSpec(std::move(spec), isMissingRates(*chart, *m_engine)); });
}

void CardGrid::showSpec(ChartSpec spec, bool needsRates)
{
    ChartCard* card = m_pendingCards.front();
    m_pendingCards.pop_front();
    if (m_enlargedCard && &m_enlargedCard->chart() == &card->chart())
        m_enlargedCard->setSpec(spec);
    card->setSpec(std::move(spec));
    card->setRatesButtonVisible(needsRates);
    computeNextSpec();
}

} // namespace corehours
