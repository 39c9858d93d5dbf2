// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/analysis_screen.h"

#include "model/document/document_controller.h"
#include "model/document/site_edits.h"
#include "views/dialogs/job_details_dialog.h"
#include "views/widgets/layouts.h"
#include "views/window/page_header.h"
#include "views/window/sidebar.h"
#include "views/window/view_history.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace corehours {

AnalysisScreen::AnalysisScreen(const PageContext& context, ViewHistory& history, QWidget* parent)
    : QWidget(parent), m_context(context), m_history(history), m_sidebar(new Sidebar),
      m_header(new PageHeader(history)), m_pageStack(new QStackedWidget)
{
    // Ignore the pages' size hints: a page that needs more space scrolls.
    m_pageStack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* content = new QWidget;
    QVBoxLayout* column = makeColumnLayout(content, 0, 0);
    column->addWidget(m_header);
    column->addWidget(m_pageStack, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_sidebar);
    row->addWidget(content, 1);
    setFocusProxy(m_sidebar);

    connect(&history, &ViewHistory::changed, this, &AnalysisScreen::displayCurrentView);
    connect(&m_context.controller, &DocumentController::siteChanged, this, &AnalysisScreen::displayCurrentView);
    connect(m_sidebar, &Sidebar::viewRequested, &history, &ViewHistory::navigateTo);
    connect(m_header, &PageHeader::jobRequested, this, &AnalysisScreen::showJob);
    connect(m_header, &PageHeader::clearRequested, this, &AnalysisScreen::clearFilters);
    connect(m_header, &PageHeader::zoneSelected, &m_context.controller, &DocumentController::replaceGuessedTimeZone);
}

void AnalysisScreen::displayCurrentView()
{
    const std::shared_ptr<const QueryEngine> engine = m_context.controller.engine();
    const ViewState view = m_history.current();
    const TimeRange defaultRange = m_context.controller.document().defaultView().range;
    m_sidebar->displayView(engine, view, defaultRange);
    setUpToDate(!engine);
    if (!engine)
        return;
    m_header->displayCurrentView(engine->data(), defaultRange);
    Page& page = getOrCreatePage(getPageDefinition(view));
    m_pageStack->setCurrentWidget(&page);
    page.displayView(engine, view);
}

Page& AnalysisScreen::getOrCreatePage(const PageDefinition& definition)
{
    Page*& page = m_pages[definition.id];
    if (page)
        return *page;
    page = definition.createPage(m_context, m_pageStack);
    page->setAccessibleName(definition.title);
    m_pageStack->addWidget(page);
    connect(page, &Page::viewRequested, &m_history, &ViewHistory::navigateTo);
    connect(page, &Page::siteChangeRequested, this, [this](const Site& site) {
        m_context.controller.setSite(applyNodeEdits(m_context.controller.document(), site));
    });
    connect(page, &Page::pinRequested, this, &AnalysisScreen::pinRequested);
    connect(page, &Page::settingsRequested, this, &AnalysisScreen::settingsRequested);
    connect(page, &Page::updateFinished, this, [this, senderPage = page] {
        if (senderPage == m_pageStack->currentWidget())
            setUpToDate(true);
    });
    return *page;
}

void AnalysisScreen::destroyPages(bool keepCurrentPage)
{
    const QWidget* retainedPage = keepCurrentPage ? m_pageStack->currentWidget() : nullptr;
    std::erase_if(m_pages, [&](const auto& entry) {
        if (entry.second == retainedPage)
            return false;
        // Use deleteLater(), because one of the page's dialogs may be running the event loop.
        entry.second->blockSignals(true);
        m_pageStack->removeWidget(entry.second);
        entry.second->deleteLater();
        return true;
    });
    if (!keepCurrentPage) {
        for (JobDetailsDialog* dialog : findChildren<JobDetailsDialog*>())
            dialog->close();
    }
}

void AnalysisScreen::setUpToDate(bool isUpToDate)
{
    m_isUpToDate = isUpToDate;
    m_header->setUpdating(!isUpToDate);
}

void AnalysisScreen::showPage(const QString& id)
{
    ViewState view = m_history.current();
    view.page = id;
    m_history.navigateTo(view);
}

void AnalysisScreen::showJob(const QString& id)
{
    auto* dialog = new JobDetailsDialog(m_context.controller.engine(), m_history.current(), this);
    connect(dialog, &JobDetailsDialog::viewRequested, &m_history, &ViewHistory::navigateTo);
    dialog->showJob(id);
}

void AnalysisScreen::focusJobSearch()
{
    m_header->focusJobSearch();
}

void AnalysisScreen::clearFilters()
{
    ViewState view = m_history.current();
    view.filters.clear();
    view.brushes.clear();
    view.range = m_context.controller.document().defaultView().range;
    m_history.navigateTo(view);
}

} // namespace corehours
