// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/view_history.h"

namespace corehours {

void ViewHistory::navigateTo(ViewState view)
{
    if (view == current())
        return;
    m_views.resize(m_currentIndex + 1);
    m_views.push_back(std::move(view));
    if (m_views.size() > maxViewCount)
        m_views.pop_front();
    m_currentIndex = m_views.size() - 1;
    emit changed();
}

void ViewHistory::goBack()
{
    if (!canGoBack())
        return;
    --m_currentIndex;
    emit changed();
}

void ViewHistory::goForward()
{
    if (!canGoForward())
        return;
    ++m_currentIndex;
    emit changed();
}

void ViewHistory::resetTo(ViewState view)
{
    m_views = {std::move(view)};
    m_currentIndex = 0;
    emit changed();
}

void ViewHistory::transformViews(const std::function<ViewState(const ViewState&)>& transform)
{
    for (ViewState& view : m_views)
        view = transform(view);
    emit changed();
}

} // namespace corehours
