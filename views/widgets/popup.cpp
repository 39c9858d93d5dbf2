// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/popup.h"

#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"

#include <QLayout>
#include <QScreen>

namespace corehours {

Popup::Popup(QWidget* anchor) : QFrame(anchor, Qt::Popup)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);
    setStyleRole(*this, "popup");
}

void Popup::showAtAnchor()
{
    const QWidget* anchor = parentWidget();
    ensurePolished();
    adjustSize();
    if (layout()->hasHeightForWidth())
        resize(width(), layout()->totalHeightForWidth(width()));

    const QRect screenRect = anchor->screen()->availableGeometry().marginsRemoved(QMargins() + gridStep);
    QRect popupRect(anchor->mapToGlobal(QPoint(0, anchor->height())), size());
    if (popupRect.bottom() > screenRect.bottom()) {
        popupRect.translate(anchor->width(), 0);
        popupRect.moveBottom(screenRect.bottom());
    }
    popupRect.moveRight(std::min(popupRect.right(), screenRect.right()));
    move(popupRect.left(), std::max(popupRect.top(), screenRect.top()));
    show();
}

} // namespace corehours
