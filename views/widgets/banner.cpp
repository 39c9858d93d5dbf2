// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/banner.h"

#include "views/widgets/controls.h"
#include "views/widgets/icon_label.h"
#include "views/widgets/labels.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"
#include "views/widgets/style/style_role.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace corehours {

Banner::Banner(QWidget* parent)
    : QFrame(parent), m_iconLabel(new IconLabel(2 * gridStep)), m_messageLabel(makeParagraph({})),
      m_actionButton(makeFlatButton({}, "link"))
{
    QToolButton* dismissButton = makeIconButton("close", tr("Dismiss"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2 * gridStep, gridStep, 2 * gridStep, gridStep);
    row->setSpacing(gridStep);
    row->addWidget(m_iconLabel);
    row->addWidget(m_messageLabel, 1);
    row->addWidget(m_actionButton);
    row->addWidget(dismissButton);
    connect(dismissButton, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_actionButton, &QPushButton::clicked, this, [this] { std::function(m_action.callback)(); });
    hide();
}

void Banner::showMessage(Severity severity, const QString& message, Action action)
{
    setStyleRole(*this, severity == Severity::Notice    ? "notice"
                        : severity == Severity::Warning ? "warning"
                                                        : "failure");
    m_iconLabel->setIcon(
        severity == Severity::Notice
            ? loadThemedIcon("info", &Theme::accent)
            : loadThemedIcon("warning", severity == Severity::Warning ? &Theme::warning : &Theme::error));
    m_messageLabel->setText(message);
    m_action = std::move(action);
    m_actionButton->setText(m_action.label);
    m_actionButton->setVisible(bool(m_action.callback));
    setAccessibleName(message);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

QString Banner::message() const
{
    return isHidden() ? QString() : m_messageLabel->text();
}

} // namespace corehours
