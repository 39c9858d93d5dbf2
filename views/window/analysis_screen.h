// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/pages/page_registry.h"

#include <map>

class QStackedWidget;

namespace corehours {

class DocumentController;
class PageHeader;
class Sidebar;
class ViewHistory;

/// The screen shown while data is open: the sidebar, the header, and the page selected by the view.
class AnalysisScreen : public QWidget {
    Q_OBJECT

public:
    AnalysisScreen(const PageContext& context, ViewHistory& history, QWidget* parent = nullptr);

    /// Returns true if the current page is up to date with the view.
    bool isUpToDate() const { return m_isUpToDate; }

    /// Deletes the pages, except the current one if `keepCurrentPage`, so that results of previous data are never
    /// displayed.
    void destroyPages(bool keepCurrentPage);

    void showPage(const QString& id);
    void showJob(const QString& id);
    void focusJobSearch();
    void clearFilters();

signals:
    void settingsRequested();
    void pinRequested(const QString& chartId);

private:
    void displayCurrentView();
    Page& getOrCreatePage(const PageDefinition& definition);
    void setUpToDate(bool isUpToDate);

    PageContext m_context;
    ViewHistory& m_history;
    Sidebar* m_sidebar;
    PageHeader* m_header;
    QStackedWidget* m_pageStack;
    std::map<QString, Page*> m_pages; ///< by id; created when first shown
    bool m_isUpToDate = true;
};

} // namespace corehours
