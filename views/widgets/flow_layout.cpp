// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/flow_layout.h"

#include "views/widgets/style/grid_step.h"

#include <QWidget>

namespace corehours {

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent)
{
    setContentsMargins({});
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

int FlowLayout::heightForWidth(int width) const
{
    return computeSizeForWidth(width).height();
}

QSize FlowLayout::sizeHint() const
{
    return computeSizeForWidth(QWIDGETSIZE_MAX);
}

void FlowLayout::setGeometry(const QRect& rect)
{
    QLayout::setGeometry(rect);
    const std::vector<QRect> itemRects = computeItemRects(rect.width());
    const int topOffset = std::max(0, rect.height() - heightForWidth(rect.width())) / 2;
    for (int i = 0; i < count(); ++i)
        m_items[i]->setGeometry(itemRects[i].translated(rect.x(), rect.y() + topOffset));
}

std::vector<QRect> FlowLayout::computeItemRects(int width) const
{
    int lineHeight = 0;
    for (const QLayoutItem* item : m_items)
        lineHeight = std::max(lineHeight, item->sizeHint().height());

    std::vector<QRect> itemRects;
    QPoint nextPosition;
    for (const QLayoutItem* item : m_items) {
        const int itemWidth = std::min(item->sizeHint().width(), width);
        if (nextPosition.x() > 0 && nextPosition.x() + itemWidth > width)
            nextPosition = {0, nextPosition.y() + lineHeight + gridStep / 2};
        itemRects.emplace_back(nextPosition, QSize(itemWidth, lineHeight));
        nextPosition.rx() += itemWidth + gridStep;
    }
    return itemRects;
}

QSize FlowLayout::computeSizeForWidth(int width) const
{
    QRect bounds;
    for (const QRect& itemRect : computeItemRects(width))
        bounds |= itemRect;
    return bounds.size();
}

} // namespace corehours
