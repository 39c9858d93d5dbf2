// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/views/window/dialog_actions.h"

#include "views/pages/chart_card.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>

namespace corehours::test {

void triggerMenuAction(WindowDriver& driver, const QString& actionText)
{
    for (QMenu* menu : driver.window().findChildren<QMenu*>())
        emit menu->aboutToShow();
    for (const QMenu* menu : driver.window().findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (action->text().remove(u'&') == actionText && action->isEnabled()) {
                action->trigger();
                return driver.waitUntilIdle();
            }
        }
    }
    throw std::runtime_error("No menu has an enabled action with the text: " + actionText.toStdString());
}

void chooseFile(WindowDriver& driver, const QString& path)
{
    auto& dialog = driver.findWidget<QFileDialog>();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    static_cast<QDialog&>(dialog).accept();
    driver.waitUntilIdle();
}

void clickMessageBoxButton(WindowDriver& driver, QMessageBox::StandardButton button)
{
    driver.findWidget<QMessageBox>().button(button)->click();
    driver.waitUntilIdle();
}

void pinCard(WindowDriver& driver, const QString& chartId)
{
    for (QAbstractButton* button : driver.findCard(chartId).findChildren<QAbstractButton*>()) {
        if (button->accessibleName() == u"Chart menu")
            button->click();
    }
    driver.chooseFromMenu("Pin to the report");
}

} // namespace corehours::test
