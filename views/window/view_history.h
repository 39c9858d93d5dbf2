// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"

#include <QObject>

#include <deque>

namespace corehours {

/// The current view, with its back and forward history.
class ViewHistory : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t maxViewCount = 500;

    using QObject::QObject;

    const ViewState& current() const { return m_views[m_currentIndex]; }
    bool canGoBack() const { return m_currentIndex > 0; }
    bool canGoForward() const { return m_currentIndex + 1 < m_views.size(); }

    /// Makes `view` current and discards the forward history. Does nothing if `view` is already current.
    void navigateTo(ViewState view);
    void goBack();
    void goForward();

    /// Replaces the entire history with `view`.
    void resetTo(ViewState view);

    /// Applies `transform` to every view, after the underlying data has changed.
    void transformViews(const std::function<ViewState(const ViewState&)>& transform);

signals:
    void changed();

private:
    std::deque<ViewState> m_views{1};
    std::size_t m_currentIndex = 0;
};

} // namespace corehours
