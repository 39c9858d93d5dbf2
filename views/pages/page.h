// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"

#include <QWidget>

namespace corehours {

/// Base class of the window's pages. A page never modifies the view: it emits viewRequested(), and receives the new
/// view through displayView().
class Page : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Called on the visible page whenever the engine or the view changes. The old content stays visible until the new
    /// content is ready.
    virtual void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) = 0;

protected:
    /// Forwards the request signals of `child`, a page embedded in this one.
    void forwardRequests(const Page& child)
    {
        connect(&child, &Page::viewRequested, this, &Page::viewRequested);
        connect(&child, &Page::siteChangeRequested, this, &Page::siteChangeRequested);
        connect(&child, &Page::settingsRequested, this, &Page::settingsRequested);
        connect(&child, &Page::pinRequested, this, &Page::pinRequested);
    }

signals:
    void viewRequested(const corehours::ViewState& view);
    void siteChangeRequested(const corehours::Site& site);
    void settingsRequested();
    void pinRequested(const QString& chartId);

    /// Emitted when all results of the last displayView() call are displayed.
    void updateFinished();
};

} // namespace corehours
