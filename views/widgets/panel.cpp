// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/panel.h"

#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>

namespace corehours {

QFrame* makePanel(QWidget* parent)
{
    auto* panel = new QFrame(parent);
    panel->setProperty("role", "panel");
    return panel;
}

QVBoxLayout* makePanelLayout(QFrame& panel, const QString& title, const QString& caption,
                             const QList<QWidget*>& headerWidgets)
{
    auto* titleLayout = new QVBoxLayout;
    titleLayout->setSpacing(gridStep / 2);
    titleLayout->addWidget(makeLabel(title, TextRole::Heading));
    titleLayout->addWidget(makeParagraph(caption, TextRole::Caption));
    auto* headingLayout = new QHBoxLayout;
    headingLayout->addLayout(titleLayout, 1);
    for (QWidget* widget : headerWidgets)
        headingLayout->addWidget(widget, 0, Qt::AlignTop);
    QVBoxLayout* column = makeColumnLayout(&panel, 2, 1);
    column->addLayout(headingLayout);
    return column;
}

} // namespace corehours
