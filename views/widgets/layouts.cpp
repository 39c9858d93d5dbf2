// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/layouts.h"

#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace corehours {

QVBoxLayout* makeColumnLayout(QWidget* parent, int margin, int spacing)
{
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(QMargins() + margin * gridStep);
    column->setSpacing(spacing * gridStep);
    return column;
}

QVBoxLayout* makeScrollableColumnLayout(QWidget& parent)
{
    auto* content = new QWidget;
    auto* scrollArea = new QScrollArea;
    setStyleRole(*content, "sheet");
    scrollArea->setWidget(content);
    scrollArea->setWidgetResizable(true);
    scrollArea->setFocusPolicy(Qt::ClickFocus);
    scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scrollArea->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    makeColumnLayout(&parent, 0, 0)->addWidget(scrollArea);
    return makeColumnLayout(content, 2, 2);
}

void moveToRowOrBelow(QWidget& widget, bool isInRow, QBoxLayout& row, int index)
{
    if (isInRow == (row.indexOf(&widget) >= 0))
        return;
    auto& column = *static_cast<QBoxLayout*>(widget.parentWidget()->layout());
    (isInRow ? column : row).removeWidget(&widget);
    (isInRow ? row : column).insertWidget(isInRow ? index : 1, &widget);
}

} // namespace corehours
