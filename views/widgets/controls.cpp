// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/controls.h"

#include "model/presentation/tables/plain_tool_tip.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"

#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace corehours {

QPushButton* makePrimaryButton(const QString& text, QWidget* parent)
{
    auto* button = new QPushButton(text, parent);
    button->setProperty("role", "primary");
    return button;
}

QPushButton* makeFlatButton(const QString& text, const char* role, QWidget* parent)
{
    auto* button = new QPushButton(escapeMnemonics(text), parent);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    return button;
}

QToolButton* makeIconButton(const QString& iconName, const QString& name, QWidget* parent)
{
    auto* button = new QToolButton(parent);
    button->setIcon(loadThemedIcon(iconName));
    button->setIconSize({16, 16});
    button->setFixedSize(3 * gridStep, 3 * gridStep);
    button->setToolTip(makePlainToolTip(name));
    button->setAccessibleName(name);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QLineEdit* makeSearchBox(const QString& placeholder, QWidget* parent)
{
    auto* searchEdit = new QLineEdit(parent);
    searchEdit->setPlaceholderText(placeholder);
    searchEdit->setAccessibleName(placeholder);
    searchEdit->addAction(loadThemedIcon("search"), QLineEdit::LeadingPosition);
    searchEdit->setClearButtonEnabled(true);
    return searchEdit;
}

QString escapeMnemonics(QString text)
{
    return text.replace(u'&', QLatin1String("&&")).replace(u'\n', u' ').replace(u'\t', u' ');
}

} // namespace corehours
